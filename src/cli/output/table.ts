import { shortId } from '../../api/ids.ts';
import { cellWidth, enoughFor, fitTo, shareWidth, wrap } from '../../drawing/cells.ts';
import { theme, withVerdict } from '../../drawing/theme.ts';
import { cleanBlock, cleanLine } from '../../text/clean.ts';
import { formatTime } from '../../time/time-format.ts';
import type { Column, Fact } from './columns.ts';

const GAP = '  ';

function cellOf<T>(column: Column<T>, item: T, width: number): string {
  const value = column.shown?.(item) ?? column.value(item) ?? '';
  if (column.kind === 'time' && typeof value === 'number') return theme.muted(formatTime(value, 'grid'));
  const text = cleanLine(enoughFor(String(value), width));
  if (column.kind === 'id') return theme.primary(shortId(text));
  return column.kind === 'verdict' ? withVerdict(text, text) : text;
}

/** Aligned rows for a terminal. Ids, times and verdicts are never cut; the other columns share what is left. */
export function tableLines<T>(items: readonly T[], all: readonly Column<T>[], width: number): string[] {
  const columns = all.filter((column) => !column.dataOnly);
  const rows = [
    columns.map(({ name }) => theme.strong(name.replace(/_at$/, '').replaceAll('_', ' ').toUpperCase())),
    ...items.map((item) => columns.map((column) => cellOf(column, item, width))),
  ];
  const wanted = columns.map((_, index) => rows.reduce((most, row) => Math.max(most, cellWidth(row[index] ?? '')), 0));
  const fixed = wanted.reduce(
    (sum, want, index) => sum + (columns[index]?.kind ? want : 0),
    GAP.length * (columns.length - 1),
  );
  const shares = shareWidth(
    wanted.filter((_, index) => !columns[index]?.kind),
    width - fixed,
  );
  const widths = wanted.map((want, index) => (columns[index]?.kind ? want : (shares.shift() ?? 1)));
  return rows.map((row) =>
    row
      .map((cell, index) => fitTo(cell, widths[index] ?? 1))
      .join(GAP)
      .trimEnd(),
  );
}

export function factLines(facts: readonly Fact[], width: number): string[] {
  const indent = Math.min(24, Math.max(...facts.map(({ label }) => cellWidth(cleanLine(label)))));
  return facts.flatMap(({ label, value, kind, verdict }) => {
    const text =
      kind === 'time' && typeof value === 'number' ? formatTime(value, 'stamp') : cleanBlock(String(value ?? ''));
    const badge = verdict === undefined ? '' : `${withVerdict(verdict, cleanLine(verdict))}${GAP}`;
    const lines = wrap(text, Math.max(20, width - indent - GAP.length - cellWidth(badge)));
    return lines.map((line, index) => {
      const lead =
        index === 0
          ? theme.strong(fitTo(cleanLine(label), indent)) + GAP + badge
          : ' '.repeat(indent + GAP.length + cellWidth(badge));
      return (lead + line).trimEnd();
    });
  });
}
