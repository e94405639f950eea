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
