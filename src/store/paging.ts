import { type SelectQueryBuilder, sql } from 'kysely';

export interface PageRequest {
  readonly sort: 'asc' | 'desc';
  readonly page: number;
  readonly page_size: number;
}

export interface Page<T> {
  readonly count: number;
  readonly rows: T[];
}

/** One page of a table that has `created_at` and `id`, in a stable order, with the count of all matching rows. */
export async function pageOf<DB, TB extends keyof DB, Row>(
  query: SelectQueryBuilder<DB, TB, Row>,
  table: TB & string,
  { sort, page, page_size }: PageRequest,
): Promise<Page<Row>> {
  const counting = query.clearSelect().select((row) => row.fn.countAll().as('count'));
  const { count } = (await counting.executeTakeFirstOrThrow()) as { count: number };
  const rows = await query
    .orderBy(sql.ref(`${table}.created_at`), sort)
    .orderBy(sql.ref(`${table}.id`), sort)
    .limit(page_size)
    .offset(page * page_size)
    .execute();
  return { count, rows };
}

export function* chunksOf<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
