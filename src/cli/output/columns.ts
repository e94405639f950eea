export interface Column<T> {
  /** The CSV header; a table shows it in capitals. */
  readonly name: string;
  /** A table shortens an id, shows a time in the local zone, and marks a verdict. */
  readonly kind?: 'id' | 'time' | 'verdict';
  /** Left out of a terminal's table, which has no room for it. */
  readonly dataOnly?: boolean;
  value(item: T): string | number | boolean | null | undefined;
  /** What a terminal's table shows in place of the value. */
  shown?(item: T): string;
}

/** One labelled line of a `view` command. The value is foreign text and may have several lines. */
export interface Fact {
  readonly label: string;
  readonly value: string | number | null | undefined;
  readonly kind?: 'time';
  /** Shown before the value, with its symbol and colour. */
  readonly verdict?: string;
}

/** A value as pipes and CSV get it: whole ids, and times in ISO form and UTC. */
export function dataText(value: ReturnType<Column<never>['value']>, kind?: Column<never>['kind']): string {
  return (kind === 'time' && typeof value === 'number' && new Date(value).toJSON()) || String(value ?? '');
}
