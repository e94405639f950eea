import { useMemo } from 'react';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { type GridColumn, layOutGrid, listLine } from './grid.ts';
import { padded, type Size } from './lines.tsx';
import { useSelection, useWindowTop } from './use-list.ts';

interface TableProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly GridColumn<Row>[];
  /** With its heading. */
  readonly size: Size;
  idOf(row: Row): string;
  /** When this changes, the columns are laid out afresh and the selection starts again. */
  readonly content?: string;
  readonly startAt?: string | undefined;
  markOf?(row: Row): string;
}

/** The grid with a selection, as lines: a heading, and the rows in view. */
export function useTable<Row extends object>({
  rows,
  columns,
  size,
  idOf,
  content = '',
  startAt,
  markOf,
}: TableProps<Row>): { lines: string[]; row: Row | undefined; select(id: string): void } {
  const { width } = size;
  const height = size.height - 1;
  const titles = columns.map(({ title }) => title).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the columns are made anew each time, and their titles tell when they differ
  const grid = useMemo(() => layOutGrid(columns, width - 2), [width, titles, content]);
  const { index, select } = useSelection(rows.map(idOf), height, { name: titles, content, startAt });
  const top = useWindowTop(index, index + 1, height, rows.length, titles);
  const lines = rows.slice(top, top + height).map((row, at) => {
    const mark = markOf?.(row);
    return listLine(
      mark === undefined ? grid.line(row) : `${mark} ${truncate(grid.line(row), width - 3 - mark.length)}`,
      top + at === index,
      width,
    );
  });
  const indent = rows[0] && markOf ? markOf(rows[0]).length + 3 : 2;
  return {
    lines: [truncate(' '.repeat(indent) + grid.heading, width), ...padded(lines, height)],
    row: rows[index],
    select,
  };
}

/** A row of tabs, the current one in brackets. */
export const tabsLine = (tabs: Readonly<Record<string, string>>, current: string): string =>
  Object.entries(tabs)
    .map(([id, title]) => (id === current ? theme.strong(`[${title}]`) : theme.muted(` ${title} `)))
    .join('');
