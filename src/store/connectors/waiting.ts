import { sql } from 'kysely';
import { keyOf } from '../monitoring/segments.ts';
import { chunksOf } from '../paging.ts';
import type { ScopedStore } from '../store.ts';
import type { Tables } from '../tables.ts';

// The rows of a join that wait for their other half. All of this is called inside a write.

type Side = Tables['dataset_waiting']['side'];

/** Keeps rows until their other half comes. Of two with one id, the later stays. */
export async function keepWaiting(
  { db }: ScopedStore,
  dataset_id: string,
  side: Side,
  rows: ReadonlyMap<string, object>,
): Promise<void> {
  for (const some of chunksOf([...rows], 200))
    await db
      .insertInto('dataset_waiting')
      .values(some.map(([id, row]) => ({ dataset_id, side, key: keyOf(id), content: JSON.stringify(row) })))
      .onConflict((clash) =>
        clash.columns(['dataset_id', 'side', 'key']).doUpdateSet(({ ref }) => ({ content: ref('excluded.content') })),
      )
      .execute();
}

/** Takes away some predictions whose truth is here, or some truths whose inference the model has. */
export async function takeMatched<T>(
  { db }: ScopedStore,
  dataset_id: string,
  model_id: string,
  side: Side,
): Promise<T[]> {
  const partner =
    side === 'truth'
      ? sql`model_ids other where other.model_id = ${model_id}`
      : sql`dataset_waiting other where other.dataset_id = ${dataset_id} and other.side = 'truth'`;
  const rows = await db
    .selectFrom('dataset_waiting')
    .select(['key', 'content'])
    .where((row) => row.and({ dataset_id, side }))
    .where(sql<boolean>`exists (select 1 from ${partner} and other.key = dataset_waiting.key)`)
    .limit(1000)
    .execute();
  if (rows.length > 0)
    await db
      .deleteFrom('dataset_waiting')
      .where((row) => row.and({ dataset_id, side }))
      .where(
        'key',
        'in',
        rows.map(({ key }) => key),
      )
      .execute();
  return rows.map(({ content }) => JSON.parse(content));
}
