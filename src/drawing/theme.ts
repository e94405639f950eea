import { Chalk, type ColorSupportLevel } from 'chalk';

const UNICODE_GLYPHS = {
  pass: '✓',
  masked: '◐',
  fail: '✗',
  skipped: '○',
  unknown: '?',
  ellipsis: '…',
  dot: '·',
  pointer: '›',
  bar: '▌',
  bullet: '•',
  left: '‹',
  right: '›',
  open: '▾',
  closed: '▸',
  down: '▼',
  up: '▲',
  horizontal: '─',
  vertical: '│',
  /** Corners and tees of a frame: top left, top, top right, bottom left, bottom, bottom right. */
  frame: '┌┬┐└┴┘',
  full: '█',
  empty: '░',
};

const ASCII_GLYPHS: typeof UNICODE_GLYPHS = {
  pass: '+',
  masked: '*',
  fail: 'x',
  skipped: 'o',
  unknown: '?',
  ellipsis: '~',
  dot: '|',
  pointer: '>',
  bar: '>',
  bullet: '*',
  left: '<',
  right: '>',
  open: 'v',
  closed: '>',
  down: 'v',
  up: '^',
  horizontal: '-',
  vertical: '|',
  frame: '++++++',
  full: '#',
  empty: '.',
};

type Paint = (text: string) => string;
type Role =
  | 'primary'
  | 'secondary'
  | 'good'
  | 'bad'
  | 'warning'
  | 'muted'
  | 'strong'
  | 'emphasis'
  | 'inverse'
  | 'marked'
  | 'whiteOnBlack';

interface Theme extends Record<Role, Paint> {
  glyphs: typeof UNICODE_GLYPHS;
  unicode: boolean;
}

type Environment = Readonly<Record<string, string | undefined>>;

export interface Screen {
  readonly isTTY?: boolean;
  getColorDepth?(env: object): number;
}

const LEVELS: Record<number, ColorSupportLevel> = { 4: 1, 8: 2, 24: 3 };

function themeFor(env: Environment, screen: Screen): Theme {
  const level = screen.isTTY && !env.NO_COLOR ? (LEVELS[screen.getColorDepth?.(env) ?? 1] ?? 0) : 0;
  const colour = new Chalk({ level });
  // Without colour a terminal still has bold and inverse, which the cursor and the selection need.
  const style = new Chalk({ level: screen.isTTY && env.TERM !== 'dumb' ? 1 : 0 });
  const unicode = process.platform === 'win32' || /utf-?8/i.test(env.LC_ALL || env.LC_CTYPE || env.LANG || '');
  return {
    primary: level > 1 ? colour.hex('#2196F3') : colour.blueBright,
    secondary: level > 1 ? colour.hex('#A600F8') : colour.magenta,
    good: colour.green,
    bad: colour.red,
    warning: colour.yellow,
    muted: style.dim,
    strong: style.bold,
    emphasis: style.italic,
    inverse: style.inverse,
    marked: (text) => colour.red(style.inverse(text)),
    whiteOnBlack: colour.whiteBright.bgBlack,
    glyphs: unicode ? UNICODE_GLYPHS : ASCII_GLYPHS,
    unicode,
  };
}

/** The colours and symbols of this process's terminal. Plain until `adoptTheme` is called. */
export const theme: Theme = themeFor({ LANG: 'UTF-8' }, {});

export function adoptTheme(env: Environment, screen: Screen): void {
  Object.assign(theme, themeFor(env, screen));
}

/** A verdict's symbol and colour before some text, so that colour is never the only sign. */
export function withVerdict(verdict: string, text: string): string {
  const { glyphs } = theme;
  if (verdict === 'Pass') return theme.good(`${glyphs.pass} ${text}`);
  if (verdict === 'Masked') return theme.primary(`${glyphs.masked} ${text}`);
  if (verdict === 'Fail') return theme.bad(`${glyphs.fail} ${text}`);
  return verdict === 'Skipped' ? theme.muted(`${glyphs.skipped} ${text}`) : theme.warning(`${glyphs.unknown} ${text}`);
}
