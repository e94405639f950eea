import { cellWidth, fitTo, truncate } from './cells.ts';
import { theme } from './theme.ts';

const EIGHTHS = ' ▁▂▃▄▅▆▇█';
const PLAIN_EIGHTHS = ' ..::==##';

interface Columns {
  /** Null is a step with no data. */
  readonly values: readonly (number | null)[];
  /** For the vertical axis. */
  label(value: number): string;
  /** Under the first and the last column. */
  readonly ends: readonly [string, string];
  readonly cursor?: number | undefined;
  readonly paint: (text: string) => string;
}

export const AXIS_CELLS = 7;

/** A number in the five cells of an axis. */
export function axisText(value: number): string {
  const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 }).format(value);
  return compact.length > AXIS_CELLS - 2 ? value.toExponential(0) : compact;
}

/** A column chart from zero, or from its lowest value below that, with its axes. It takes two lines more than `height`. */
export function columnChart({ values, label, ends, cursor, paint }: Columns, width: number, height: number): string[] {
  const { vertical, horizontal, frame, up } = theme.glyphs;
  const marks = theme.unicode ? EIGHTHS : PLAIN_EIGHTHS;
  const cells = Math.max(1, Math.floor((width - AXIS_CELLS) / Math.max(1, values.length)));
  const floor = Math.min(0, ...values.map((value) => value ?? 0));
  const top = Math.max(0, ...values.map((value) => value ?? 0)) - floor || 1;
  const axis = (text: string, mark: string) =>
    theme.muted(`${truncate(text, AXIS_CELLS - 2).padStart(AXIS_CELLS - 2)} ${mark}`);
  const areCounts = top > 1 && values.every((value) => Number.isInteger(value ?? 0));
  const tick = (value: number) => label(areCounts ? Math.round(value) : value);
  const rows = Array.from({ length: height }, (_, row) => {
    const columns = values.map((value, at) => {
      const eighths = Math.ceil((((value ?? floor) - floor) / top) * height * 8) - (height - 1 - row) * 8;
      const mark = value === floor && row === height - 1 ? '_' : marks.charAt(Math.max(0, Math.min(8, eighths)));
      const column = cells > 2 ? `${mark.repeat(cells - 1)} ` : mark.repeat(cells);
      return at === cursor ? `\0${column}\0` : column;
    });
    const painted = columns
      .join('')
      .split('\0')
      .map((part, at) => (at === 1 ? theme.primary(part) : paint(part)));
    const halfway = height > 4 && row === Math.floor(height / 2);
    return (
      axis(row === 0 ? label(floor + top) : halfway ? tick(floor + (top * (height - row)) / height) : '', vertical) +
      painted.join('')
    );
  });
  const span = cells * values.length;
  const pointed = cursor === undefined ? undefined : cursor * cells + Math.floor((cells - 1) / 2);
  const line = (length: number) => theme.muted(horizontal.repeat(Math.max(0, length)));
  return [
    ...rows,
    axis(label(floor), frame.charAt(3)) +
      (pointed === undefined ? line(span) : line(pointed) + theme.primary(up) + line(span - pointed - 1)),
    ' '.repeat(AXIS_CELLS) +
      theme.muted(fitTo(ends[0], Math.max(cellWidth(ends[0]) + 2, span - cellWidth(ends[1]))) + ends[1]),
  ];
}

/** A share from 0 to 1 as a bar. Anything above nothing shows. */
export function bar(share: number, width: number, paint: (text: string) => string): string {
  const filled = Math.min(width, Math.ceil(share * width));
  return paint(theme.glyphs.full.repeat(filled)) + theme.muted(theme.glyphs.empty.repeat(width - filled));
}

/** One cell for each value, from zero up to the largest. */
export function sparkline(values: readonly number[]): string {
  const marks = theme.unicode ? EIGHTHS : PLAIN_EIGHTHS;
  const top = Math.max(1, ...values);
  return values.map((value) => marks.charAt(1 + Math.ceil((value / top) * 7))).join('');
}
