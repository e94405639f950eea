/** A table's name, from the outermost part that is given to its own. Each is spelled as the warehouse stores it. */
export type TableName = readonly string[];

export interface QueryResult {
  readonly columns: readonly { readonly name: string; readonly isTime: boolean }[];
  /** A page at a time. A time is in ISO 8601. */
  readonly pages: AsyncIterable<readonly (readonly unknown[])[]>;
}

/** How a warehouse writes the little SQL that is needed. */
export interface Dialect {
  quote(name: string): string;
  /** What a name without quotes stands for. */
  fold(name: string): string;
  /** The type of a moment in time. */
  readonly timeType: string;
  secondsOf(time: string): string;
  /** The time that the value with this number, from 0, gives in seconds since 1970. */
  boundTime(number: number): string;
}

/** A place that holds tables. */
export interface Warehouse {
  readonly dialect: Dialect;
  listTables(): AsyncIterable<TableName>;
  query(statement: string, values?: readonly number[]): Promise<QueryResult>;
  /** Where there is a cheaper way to a table's first rows than a query. */
  firstRows?(table: TableName, count: number): Promise<QueryResult | undefined>;
}
