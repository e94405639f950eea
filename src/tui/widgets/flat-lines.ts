import { cellWidth, fitTo, truncate, wrap } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import type { Cell, PlainRow } from '../../sheets/sheet.ts';
import { cleanField } from '../../text/clean.ts';

const WIDEST_CELL = 32;
const NARROWEST_WRAP = 20;

export const cellText = (value: Cell): string =>
  typeof value === 'number' && !Number.isInteger(value) ? String(Number(value.toPrecision(4))) : String(value ?? '');

/** The field names, and then each row, as clean text. */
export function cellsOf(rows: readonly PlainRow[]): string[][] {
  const names = Object.keys(rows[0] ?? {});
  return [names, ...rows.map((row) => names.map((name) => cellText(row[name])))].map((cells) => cells.map(cleanField));
}

/** Rows under their field names. The last column is not cut, and within a `width` it goes on in further lines. */
export function flatLines(rows: readonly PlainRow[], width = 0): string[] {
  const table = cellsOf(rows);
  const [names = []] = table;
  const widths = names.map((_, at) =>
    Math.min(WIDEST_CELL, Math.max(...table.map((cells) => cellWidth(cells[at] ?? '')))),
  );
  const lines = table.flatMap((cells) => {
    const start = cells
      .slice(0, -1)
      .map((cell, at) => `${fitTo(truncate(cell, WIDEST_CELL), widths[at] ?? 0)}  `)
      .join('');
    const last = cells.at(-1) ?? '';
    const room = width - cellWidth(start);
    const parts = room >= NARROWEST_WRAP && cellWidth(last) > room ? wrap(last, room) : [last];
    return parts.map((part, at) => (at === 0 ? start : ' '.repeat(cellWidth(start))) + part);
  });
  return rows.length > 0 ? lines.with(0, theme.muted(lines[0] ?? '')) : [];
}
