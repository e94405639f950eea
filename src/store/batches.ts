import type { BatchKind, BatchOutcome } from '../api/batches.ts';
import type { Db } from './database.ts';
import { conflict, missing } from './errors.ts';
import { newId } from './ids.ts';
import { type LongWrite, publishingToo, runLongWrite, type Writing } from './long-writes/long-write.ts';
import type { ScopedStore } from './store.ts';
import { rest } from './writer.ts';

const ABANDONED_AFTER_MS = 24 * 3_600_000;

/** A batch belongs to the caller who opened it. */
interface BatchRef {
  readonly id: string;
  readonly owner: string;
}

export async function batchOf(
  db: Db,
  project: number,
  { id, owner }: BatchRef,
): Promise<{ kind: BatchKind; outcome: string | null; touched_at: number }> {
  const found = db.selectFrom('batches').select(['kind', 'outcome', 'touched_at']).where('id', '=', id);
  const batch = await found.where('project', '=', project).where('owner', '=', owner).executeTakeFirst();
  if (!batch) throw missing('Batch', id);
  return { ...batch, kind: batch.kind as BatchKind };
}

export async function addBatch(store: ScopedStore, kind: BatchKind, owner: string): Promise<string> {
  const { write, project } = store;
  await removeSpentChunks(store);
  return write(async ({ db }) => {
    const now = Date.now();
    const id = newId();
    await db
      .deleteFrom('batches')
      .where('touched_at', '<', now - ABANDONED_AFTER_MS)
      .execute();
    await db.insertInto('batches').values({ id, project, kind, owner, touched_at: now, outcome: null }).execute();
    return id;
  });
}

export function saveChunk(
  { write, project }: ScopedStore,
  batch: BatchRef,
  number: number,
  rows: readonly unknown[],
): Promise<void> {
  const content = JSON.stringify(rows);
  return write(async ({ db }) => {
    const { outcome, touched_at } = await batchOf(db, project, batch);
    if (outcome !== null) throw conflict(`Batch ${batch.id} is already committed.`);
    await db
      .insertInto('batch_chunks')
      .values({ batch_id: batch.id, number, content })
      .onConflict((row) =>
        row.columns(['batch_id', 'number']).doUpdateSet((update) => ({ content: update.ref('excluded.content') })),
      )
      .execute();
    // It rises with every chunk, so that a commit can tell when one has come meanwhile.
    await db
      .updateTable('batches')
      .set({ touched_at: Math.max(Date.now(), touched_at + 1) })
      .where('id', '=', batch.id)
      .execute();
  });
}

async function* chunksIn({ scans }: ScopedStore, id: string, count: number): AsyncGenerator<unknown[]> {
  const saved = scans.selectFrom('batch_chunks').select('content').where('batch_id', '=', id);
  for (let number = 0; number < count; number++) {
    const chunk = await saved.where('number', '=', number).executeTakeFirst();
    if (!chunk) throw missing('Batch', id);
    yield JSON.parse(chunk.content);
    // The addon frees its statements only when the event loop turns.
    await new Promise(setImmediate);
  }
}

async function requireChunks({ db }: ScopedStore, id: string, count: number): Promise<void> {
  const saved = db.selectFrom('batch_chunks').select('number').where('batch_id', '=', id);
  const numbers = await saved.orderBy('number').execute();
  if (numbers.length !== count || numbers.some(({ number }, index) => number !== index)) {
    throw conflict(`The batch does not hold exactly the ${count} chunks numbered from 0, so nothing was stored.`);
  }
}

/** Stores the rows of every chunk, or none. Repeating it gives the first outcome again. */
export async function commitChunks(
  store: ScopedStore,
  batch: BatchRef,
  count: number,
  storing: (chunks: AsyncIterable<unknown[]>) => LongWrite<BatchOutcome>,
  write?: Writing,
): Promise<BatchOutcome> {
  const before = await batchOf(store.db, store.project, batch);
  if (before.outcome !== null) return JSON.parse(before.outcome) as BatchOutcome;

  async function noteOutcome({ db, project }: ScopedStore, outcome: BatchOutcome): Promise<void> {
    const now = await batchOf(db, project, batch);
    if (now.outcome !== null || now.touched_at !== before.touched_at)
      throw conflict('The batch was changed during its commit, so nothing was stored.');
    await db
      .updateTable('batches')
      .set({ outcome: JSON.stringify(outcome) })
      .where('id', '=', batch.id)
      .execute();
  }

  let outcome: BatchOutcome;
  try {
    await requireChunks(store, batch.id, count);
    const chunks = { [Symbol.asyncIterator]: () => chunksIn(store, batch.id, count) };
    outcome = await runLongWrite(store, publishingToo(storing(chunks), noteOutcome), write);
  } catch (error) {
    // A repeat of this commit may have got there first.
    const now = await batchOf(store.db, store.project, batch);
    if (now.outcome === null) throw error;
    return JSON.parse(now.outcome) as BatchOutcome;
  }
  // The rows are stored, and the next upload or prune removes what this leaves.
  await removeSpentChunks(store).catch(() => undefined);
  return outcome;
}

/** Removes the chunks of batches that are committed, dropped or forgotten, one in each write. */
export async function removeSpentChunks({ db, write }: ScopedStore): Promise<void> {
  const spent = await db
    .selectFrom('batches')
    .innerJoin('batch_chunks', 'batch_id', 'id')
    .select(['batch_id', 'number'])
    .where((row) => row.or([row('outcome', 'is not', null), row('touched_at', '<', Date.now() - ABANDONED_AFTER_MS)]))
    .execute();
  for (const chunk of spent) {
    await write((within) =>
      within.db
        .deleteFrom('batch_chunks')
        .where((row) => row.and(chunk))
        .execute(),
    );
    await rest();
  }
}

/** It counts as forgotten at once, so that its chunks can go one by one. */
export async function removeBatch(store: ScopedStore, { id, owner }: BatchRef): Promise<void> {
  const ours = { id, owner, project: store.project };
  await store.write(({ db }) =>
    db
      .updateTable('batches')
      .set({ touched_at: 0 })
      .where((row) => row.and(ours))
      .execute(),
  );
  await removeSpentChunks(store);
  await store.write(({ db }) =>
    db
      .deleteFrom('batches')
      .where((row) => row.and(ours))
      .execute(),
  );
}

/** Forgets an owner's batches. The next that is opened removes their chunks. */
export async function forgetBatchesOf({ db, project }: ScopedStore, owner: string): Promise<void> {
  await db
    .updateTable('batches')
    .set({ touched_at: 0 })
    .where((row) => row.and({ project, owner }))
    .execute();
}
