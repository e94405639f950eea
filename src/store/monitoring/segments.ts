import { createHash } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { Column } from '../../api/monitoring/columns.ts';
import { newId } from '../ids.ts';
import { insertRows } from '../insert-rows.ts';
import { packed, unpacked } from '../packed.ts';
import { chunksOf } from '../paging.ts';
import type { ScopedStore } from '../store.ts';
import type { Tables } from '../tables.ts';

// A model's rows lie in segments, and each column of a segment is one value. The caller has found the model in its scope.

export type Segment = Selectable<Tables['model_segments']>;

/** Readers ask for the first two only. */
export const SEGMENT_KINDS = { production: 0, reference: 1, stagedProduction: 2, stagedReference: 3, replaced: 4 };

/** Triples of a UTC day's number, a bin or a code of the dictionary, and a count. */
interface DayCounts {
  readonly triples: Float64Array;
  readonly dictionary: readonly string[] | undefined;
}

const dictionaryIn = (json: string | null): string[] | undefined => (json === null ? undefined : JSON.parse(json));

export const rowAfter = (last: Segment | undefined): number => (last ? last.first_row + last.length : 0);

/** In the order of their rows. */
export function segmentsOf({ db }: ScopedStore, modelId: string, reference: boolean): Promise<Segment[]> {
  return db
    .selectFrom('model_segments')
    .selectAll()
    .where('model_id', '=', modelId)
    .where('reference', '=', Number(reference))
    .orderBy('first_row')
    .execute();
}

/** A column's part in each segment, with as many rows as the segment had when it was listed. A part that is not there is all missing. */
export async function partsOf(
  { scans: db }: ScopedStore,
  segments: readonly Segment[],
  name: string,
): Promise<Column[]> {
  const parts: Column[] = [];
  for (const some of chunksOf(segments, 8)) {
    const found = db.selectFrom('model_columns').select(['segment_id', 'dictionary', 'data']).where('name', '=', name);
    const rows = await found
      .where(
        'segment_id',
        'in',
        some.map(({ id }) => id),
      )
      .execute();
    for (const { id, length } of some) {
      const row = rows.find(({ segment_id }) => segment_id === id);
      const stored = row ? unpacked(row.data) : new Float64Array();
      const values = stored.length >= length ? stored.subarray(0, length) : new Float64Array(length).fill(Number.NaN);
      if (stored.length < length) values.set(stored);
      parts.push({ values, dictionary: dictionaryIn(row?.dictionary ?? null) });
    }
  }
  return parts;
}

export async function dayCountsOf(
  { scans: db }: ScopedStore,
  modelId: string,
  name: string,
  since = 0,
): Promise<DayCounts[]> {
  const rows = await db
    .selectFrom('model_segments')
    .innerJoin('model_columns', 'segment_id', 'id')
    .select(['day_counts', 'dictionary'])
    .where('model_id', '=', modelId)
    .where('reference', '=', 0)
    .where('last_at', '>=', since)
    .where('name', '=', name)
    .execute();
  return rows.flatMap(({ day_counts, dictionary }) =>
    day_counts ? [{ triples: unpacked(day_counts), dictionary: dictionaryIn(dictionary) }] : [],
  );
}

// The rest is called inside a write.

export async function saveSegment(
  { db }: ScopedStore,
  segment: Omit<Segment, 'id'> & { id?: string | undefined },
): Promise<Segment> {
  const row = { ...segment, id: segment.id ?? newId() };
  await db
    .insertInto('model_segments')
    .values(row)
    .onConflict((clash) => clash.column('id').doUpdateSet(row))
    .execute();
  return row;
}

export async function saveColumn(
  { db }: ScopedStore,
  segment_id: string,
  name: string,
  { values, dictionary }: Column,
  dayCounts?: Float64Array,
): Promise<void> {
  await db.deleteFrom('model_columns').where('segment_id', '=', segment_id).where('name', '=', name).execute();
  const summary = dayCounts?.length ? packed(dayCounts) : null;
  await db
    .insertInto('model_columns')
    .values({
      segment_id,
      name,
      dictionary: dictionary ? JSON.stringify(dictionary) : null,
      day_counts: summary,
      data: packed(values),
    })
    .execute();
}

export async function saveDayCounts(
  { db }: ScopedStore,
  segmentId: string,
  name: string,
  dayCounts: Float64Array | undefined,
): Promise<void> {
  await db
    .updateTable('model_columns')
    .set({ day_counts: dayCounts?.length ? packed(dayCounts) : null })
    .where('segment_id', '=', segmentId)
    .where('name', '=', name)
    .execute();
}

type SegmentKind = keyof typeof SEGMENT_KINDS;

export async function changeKind(
  { db }: ScopedStore,
  modelId: string,
  from: SegmentKind,
  to: SegmentKind,
): Promise<void> {
  await db
    .updateTable('model_segments')
    .set({ reference: SEGMENT_KINDS[to] })
    .where('model_id', '=', modelId)
    .where('reference', '=', SEGMENT_KINDS[from])
    .execute();
}

/** An id of any length, as something that every database can index. */
export const keyOf = (text: string): string =>
  text.length <= 100 ? `=${text}` : createHash('sha256').update(text, 'utf16le').digest('base64');

export async function digestOfBatch({ db }: ScopedStore, model_id: string, id: string): Promise<string | undefined> {
  return (
    await db
      .selectFrom('model_batches')
      .select('digest')
      .where('model_id', '=', model_id)
      .where('key', '=', keyOf(id))
      .executeTakeFirst()
  )?.digest;
}

export async function noteBatch({ db }: ScopedStore, model_id: string, id: string, digest: string): Promise<void> {
  await db
    .insertInto('model_batches')
    .values({ model_id, key: keyOf(id), digest })
    .execute();
}

/** The row of each of these partner ids that is known. */
export async function rowsWithIds(
  { scans: db }: ScopedStore,
  modelId: string,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const known = new Map<string, number>();
  for (const some of chunksOf(ids, 1000)) {
    const rows = await db
      .selectFrom('model_ids')
      .select(['key', 'number'])
      .where('model_id', '=', modelId)
      .where('key', 'in', some.map(keyOf))
      .execute();
    const numbers = new Map(rows.map(({ key, number }) => [key, number]));
    for (const id of some) if (numbers.has(keyOf(id))) known.set(id, numbers.get(keyOf(id)) as number);
  }
  return known;
}

export function noteIds(
  { db }: ScopedStore,
  model_id: string,
  rows: readonly (readonly [id: string, number: number])[],
): Promise<void> {
  return insertRows(
    db,
    'model_ids',
    rows.map(([id, number]) => ({ model_id, key: keyOf(id), number })),
  );
}
