// Plays a short tour of the built console on a pseudo-terminal with the demo data, and records it as docs/console.svg.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { IBufferCell } from '@xterm/headless';
import { KEY } from '../tests/support/emulator.ts';
import { PROGRAM, programEnv, ROOT, runProgram } from '../tests/support/program.ts';
import { inTerminal } from '../tests/support/pty.ts';

// GitHub shows a README about 830 pixels wide, and shrinks a picture that is wider.
const [COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT, MARGIN, CAPTION_HEIGHT] = [90, 24, 9, 18, 10, 40];
const [BACKGROUND, FOREGROUND, CAPTION_BACKGROUND] = ['#14171c', '#d7dce2', '#2d333b'];
const PALETTE = [BACKGROUND, '#f47067', '#57ab5a', '#daaa3f'];
const BARS = '▁▂▃▄▅▆▇█';
const SECONDS_A_FRAME = 4;

/** A step is recorded once the screen shows what it waits for. One without a caption only leads to the next. */
const TOUR: { keys: string; shows: (string | RegExp)[]; caption?: string }[] = [
  {
    keys: '',
    shows: [/1-\d+ of \d+ +[▁-█]/, '▲', 'A allow'],
    caption: 'The log has every prompt and response, with its verdict',
  },
  {
    keys: '/task:support-bot response:fail\r',
    shows: ['Entity: EMAIL_ADDRESS', /1-\d+ of \d+ +[▁-█]/, 'A allow'],
    caption: 'Press / to search, here for the responses that failed',
  },
  { keys: 'd', shows: ['Rule then:', 'J next inference'], caption: 'Press d to see what each rule found' },
  { keys: KEY.esc, shows: ['Failed rules', 'd tests'] },
  { keys: 'A', shows: ['Type a word', 'enter choose'] },
  {
    keys: KEY.enter,
    shows: ['this one', 'enter open'],
    caption: 'Press A to see what a looser rule would have let through',
  },
  { keys: KEY.esc, shows: ['Failed rules', 'd tests'] },
  { keys: 'Co', shows: ['code-helper', 'b by'], caption: 'Press o to chart the fail rate, by task and by rule' },
  { keys: '3', shows: ['4 tasks', '7 days'] },
  { keys: 'G', shows: [/Rivals.*hits/, /Inferences +Fail rate/], caption: "Press 3 for each application's rules" },
];

const escaped = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function colourOf(cell: IBufferCell): string {
  if (cell.isFgRGB()) return `#${cell.getFgColor().toString(16).padStart(6, '0')}`;
  return cell.isFgPalette() ? (PALETTE[cell.getFgColor()] ?? FOREGROUND) : FOREGROUND;
}

/** Neighbouring cells of one style become one element, with each character placed on its cell. */
function drawRow(cells: IBufferCell[], row: number): string {
  const runs: { colour: string; inverse: boolean; style: string; start: number; cells: IBufferCell[] }[] = [];
  cells.forEach((cell, start) => {
    const look = {
      colour: colourOf(cell),
      inverse: cell.isInverse() !== 0,
      style: `${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".65"' : ''}`,
    };
    const last = runs.at(-1);
    if (last?.colour === look.colour && last.inverse === look.inverse && last.style === look.style)
      last.cells.push(cell);
    else runs.push({ ...look, start, cells: [cell] });
  });
  const x = (column: number) => MARGIN + column * CELL_WIDTH;
  const y = MARGIN + row * CELL_HEIGHT;
  return runs
    .map(({ colour, inverse, style, start, cells: run }) => {
      const inked = run.flatMap((cell, at) =>
        cell.getChars().trim() ? [{ at: x(start + at), text: cell.getChars() }] : [],
      );
      const paint = `fill="${inverse ? BACKGROUND : colour}"${style}`;
      const letters = inked.filter(({ text }) => !BARS.includes(text));
      // A font's blocks do not fill their cells, which would cut a chart into stripes.
      const bars = inked
        .filter(({ text }) => BARS.includes(text))
        .map(({ at, text }) => {
          const height = Math.round((CELL_HEIGHT * (BARS.indexOf(text) + 1)) / BARS.length);
          return `M${at} ${y + CELL_HEIGHT}v-${height}h${CELL_WIDTH}v${height}z`;
        });
      return [
        inverse &&
          `<rect x="${x(start)}" y="${y}" width="${run.length * CELL_WIDTH}" height="${CELL_HEIGHT}" fill="${colour}"/>`,
        bars.length > 0 && `<path d="${bars.join('')}" ${paint}/>`,
        letters.length > 0 &&
          `<text x="${letters.map(({ at }) => at).join(' ')}" y="${y + 14}" ${paint}>${escaped(letters.map(({ text }) => text).join(''))}</text>`,
      ]
        .filter(Boolean)
        .join('');
    })
    .join('');
}

async function record(home: string) {
  const env = programEnv(home, { COLORTERM: 'truecolor' });
  await runProgram(['demo'], env);
  const screen = inTerminal(process.execPath, [PROGRAM, '--profile', 'demo'], env, { columns: COLUMNS, rows: ROWS });
  const frames: { caption: string; rows: string[] }[] = [];
  try {
    for (const { keys, shows, caption } of TOUR) {
      screen.press(keys);
      await screen.shows(...shows);
      if (!caption) continue;
      const buffer = screen.terminal.buffer.active;
      const cellsOf = (row: number) =>
        Array.from({ length: COLUMNS }, (_, column) => buffer.getLine(row).getCell(column));
      frames.push({ caption, rows: screen.lines.map((_, row) => drawRow(cellsOf(row), row)) });
    }
  } finally {
    screen.child.kill();
    await screen.exited;
  }
  return frames;
}

const home = mkdtempSync(join(tmpdir(), 'handrail-screenshot-'));
const frames = await record(home).finally(() => rmSync(home, { recursive: true }));

const [width, screenHeight] = [COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN];
const height = screenHeight + CAPTION_HEIGHT;
const drawn = frames.map(
  ({ caption, rows }, at) => `<g style="animation-delay:${at * SECONDS_A_FRAME}s">
${rows.filter(Boolean).join('\n')}
<text x="${MARGIN + CELL_WIDTH}" y="${screenHeight + 25}" fill="#fff" font-size="16">${at + 1}/${frames.length} · ${escaped(caption)}</text>
</g>`,
);
// Where nothing is animated, the first frame stays.
writeFileSync(
  `${ROOT}docs/console.svg`,
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15">
<title>A tour of the Handrail console</title>
<style>
g + g { visibility: hidden }
@media (prefers-reduced-motion: no-preference) { g { animation: turn ${frames.length * SECONDS_A_FRAME}s step-end infinite } }
@keyframes turn { 0% { visibility: visible } ${(100 / frames.length).toFixed(3)}%, 100% { visibility: hidden } }
</style>
<rect width="${width}" height="${height}" rx="8" fill="${CAPTION_BACKGROUND}"/>
<rect width="${width}" height="${screenHeight}" rx="8" fill="${BACKGROUND}"/>
${drawn.join('\n')}
</svg>
`,
);
