export interface Row {
  /** The line of a text file, or the row of a Parquet file. */
  readonly number: number;
  readonly cells: readonly unknown[];
}

/** A data file of any size, as it is read. */
export interface Table {
  readonly source: string;
  readonly unit: 'line' | 'row';
  readonly header: readonly string[];
  readonly decimalComma?: boolean;
  readonly rows: AsyncIterable<readonly Row[]>;
}

export const ROWS_AT_ONCE = 2000;

export const cellText = (cell: unknown): string =>
  cell instanceof Date
    ? (cell.toJSON() ?? '')
    : typeof cell === 'object' && cell !== null
      ? JSON.stringify(cell, (_, part) => (typeof part === 'bigint' ? String(part) : part))
      : String(cell ?? '');
