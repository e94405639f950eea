import { cellWidth, fitTo } from './cells.ts';
import { AXIS_CELLS, axisText } from './charts.ts';
import { theme } from './theme.ts';

type Paint = (text: string) => string;

export interface Threshold {
  readonly value: number;
  readonly paint: Paint;
}

interface Series {
  /** Null is a step with no data, where the line breaks. */
  readonly values: readonly (number | null)[];
  /** Under the first and the last point. */
  readonly ends: readonly [string, string];
  readonly cursor: number;
  readonly thresholds?: readonly Threshold[] | undefined;
}

const STROKES = {
  flat: '─',
  steep: '│',
  riseFrom: '╯',
  riseTo: '╭',
  fallFrom: '╮',
  fallTo: '╰',
  point: '●',
  dash: '╌',
};
const PLAIN_STROKES: typeof STROKES = {
  flat: '-',
  steep: '|',
  riseFrom: "'",
  riseTo: '.',
  fallFrom: '.',
  fallTo: "'",
  point: 'O',
  dash: '.',
};

/** From zero, unless all values are so far above it that the line would look flat. */
function rangeOf(values: readonly number[]): { low: number; high: number } {
  const lowest = Math.min(...values);
  const high = Math.max(0, ...values);
  const low = lowest > high / 2 && lowest < high ? lowest : Math.min(0, lowest);
  return { low, high: high > low ? high : low + 1 };
}

/** The value under each cell, on the straight line between the points on its two sides. */
function stretched(values: Series['values'], cellOf: (at: number) => number): (number | undefined)[] {
  const cells: (number | undefined)[] = [];
  for (const [at, value] of values.entries()) {
    if (value === null) continue;
    cells[cellOf(at)] = value;
    const next = values[at + 1];
    if (typeof next !== 'number') continue;
    const span = cellOf(at + 1) - cellOf(at);
    for (let step = 1; step < span; step++) cells[cellOf(at) + step] = value + ((next - value) * step) / span;
  }
  return cells;
}

/** The strokes of one cell's column by level, where the line comes in at `from` and goes on at `to`. */
function strokesBetween(from: number, to: number, strokes: typeof STROKES): [number, string][] {
  if (from === to) return [[to, strokes.flat]];
  const rises = to > from;
  const between = Array.from({ length: Math.abs(to - from) - 1 }, (_, at) => Math.min(from, to) + 1 + at);
  return [
    [from, rises ? strokes.riseFrom : strokes.fallFrom],
    ...between.map((level): [number, string] => [level, strokes.steep]),
    [to, rises ? strokes.riseTo : strokes.fallTo],
  ];
}

/** A line through at most one point a cell, with its axes and thresholds. It takes two lines more than `height`. */
export function lineChart({ values, ends, cursor, thresholds = [] }: Series, width: number, height: number): string[] {
  const { vertical, horizontal, frame, up } = theme.glyphs;
  const strokes = theme.unicode ? STROKES : PLAIN_STROKES;
  const span = Math.max(1, width - AXIS_CELLS);
  const levels = Math.max(1, height);
  const { low, high } = rangeOf([...values.filter((value) => value !== null), ...thresholds.map(({ value }) => value)]);
  const levelOf = (value: number) => Math.round(((value - low) / (high - low)) * (levels - 1));
  const cellOf = (at: number) => Math.round((at * (span - 1)) / Math.max(1, values.length - 1));

  const cells = Array.from({ length: levels }, () => Array.from({ length: span }, () => ' '));
  const labels = new Map([
    [0, theme.muted(axisText(low).padStart(AXIS_CELLS - 2))],
    [levels - 1, theme.muted(axisText(high).padStart(AXIS_CELLS - 2))],
  ]);
  const draw = (level: number, cell: number, mark: string) => cells[level]?.splice(cell, 1, mark);
  for (const { value, paint } of thresholds) {
    cells[levelOf(value)]?.fill(paint(strokes.dash));
    labels.set(levelOf(value), paint(axisText(value).padStart(AXIS_CELLS - 2)));
  }
  const line = stretched(values, cellOf);
  for (const [cell, value] of line.entries()) {
    if (value === undefined) continue;
    for (const [level, mark] of strokesBetween(levelOf(line[cell - 1] ?? value), levelOf(value), strokes))
      draw(level, cell, theme.secondary(mark));
  }
  const pointed = values[cursor];
  if (typeof pointed === 'number') draw(levelOf(pointed), cellOf(cursor), theme.primary(strokes.point));

  const blank = ' '.repeat(AXIS_CELLS - 2);
  const rule = (length: number) => theme.muted(horizontal.repeat(Math.max(0, length)));
  const marked = Math.max(0, cellOf(cursor));
  return [
    ...cells.map((row, level) => `${labels.get(level) ?? blank} ${theme.muted(vertical)}${row.join('')}`).reverse(),
    `${blank} ${theme.muted(frame.charAt(3))}${rule(marked)}${theme.primary(up)}${rule(span - marked - 1)}`,
    ' '.repeat(AXIS_CELLS) + theme.muted(fitTo(ends[0], Math.max(0, span - cellWidth(ends[1]))) + ends[1]),
  ];
}
