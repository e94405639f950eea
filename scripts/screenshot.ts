// Runs the built console on a pseudo-terminal with the demo data, and draws what it shows as docs/console.svg.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { IBufferCell } from '@xterm/headless';
import { PROGRAM, programEnv, ROOT, runProgram } from '../tests/support/program.ts';
import { inTerminal } from '../tests/support/pty.ts';

const [COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT, MARGIN] = [100, 26, 8.4, 18, 12];
const [BACKGROUND, FOREGROUND] = ['#14171c', '#d7dce2'];
const PALETTE = [BACKGROUND, '#f47067', '#57ab5a', '#daaa3f'];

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
      style: `${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".55"' : ''}`,
    };
    const last = runs.at(-1);
    if (last?.colour === look.colour && last.inverse === look.inverse && last.style === look.style)
      last.cells.push(cell);
    else runs.push({ ...look, start, cells: [cell] });
  });
  const x = (column: number) => (MARGIN + column * CELL_WIDTH).toFixed(1);
  const y = MARGIN + row * CELL_HEIGHT;
  return runs
    .map(({ colour, inverse, style, start, cells: run }) => {
      const inked = run.flatMap((cell, at) =>
        cell.getChars().trim() ? [{ at: x(start + at), text: cell.getChars() }] : [],
      );
      const text = inked.map((each) => each.text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)).join('');
      const box = inverse
        ? `<rect x="${x(start)}" y="${y}" width="${(run.length * CELL_WIDTH).toFixed(1)}" height="${CELL_HEIGHT}" fill="${colour}"/>`
        : '';
      return (
        box +
        (text &&
          `<text x="${inked.map(({ at }) => at).join(' ')}" y="${y + 14}" fill="${inverse ? BACKGROUND : colour}"${style}>${text}</text>`)
      );
    })
    .join('');
}

const home = mkdtempSync(join(tmpdir(), 'handrail-screenshot-'));
const env = programEnv(home, { COLORTERM: 'truecolor' });
await runProgram(['demo'], env);
const location = '/admin/inference-deep-dive?pageSize=20&rule_statuses=Fail';
const screen = inTerminal(process.execPath, [PROGRAM, 'open', location, '--profile', 'demo'], env, {
  columns: COLUMNS,
  rows: ROWS,
});
await screen.shows(/1-20 of/);
screen.press('j\r');
await screen.shows('Inference Summary');
const buffer = screen.terminal.buffer.active;
const rows = screen.lines.map((_, row) =>
  drawRow(
    Array.from({ length: COLUMNS }, (_, column) => buffer.getLine(row).getCell(column)),
    row,
  ),
);
screen.press('q');
await screen.exited;
rmSync(home, { recursive: true });

const [width, height] = [COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN];
writeFileSync(
  `${ROOT}docs/console.svg`,
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="ui-monospace, Menlo, 'DejaVu Sans Mono', monospace" font-size="14">
<rect width="100%" height="100%" rx="8" fill="${BACKGROUND}"/>
${rows.join('\n')}
</svg>
`,
);
