import { sql, type Updateable } from 'kysely';
import type { Dataset, NewDataset } from '../../api/connectors/connectors.ts';
import { isOver } from '../clock.ts';
import type { Db } from '../database.ts';
import { missing } from '../errors.ts';
import { newlyOwned, refuseNamesake } from '../names.ts';
import type { ScopedStore } from '../store.ts';
import type { Tables } from '../tables.ts';

/** A dataset has expired once it has missed two syncs, or with no schedule after a day. */
function loadStateOf(synced_at: number | null, every = 720): Dataset['load_state'] {
  if (synced_at === null) return 'pending_load';
  return Date.now() > synced_at + 2 * every * 60_000 ? 'expired' : 'loaded';
}

export async function findDatasets({ db, project }: ScopedStore, id?: string): Promise<Dataset[]> {
  const rows = await db
    .selectFrom('datasets')
    .select(['id', 'definition', 'columns', 'synced_at', 'synced_rows', 'left_out', 'created_at'])
    .select(sql<string>`(select name from connectors where connectors.id = connector_id)`.as('connector_name'))
    .where((row) => row.and({ project, id }))
    .orderBy('id')
    .execute();
  return rows.map(({ definition, columns, ...row }) => {
    const given: NewDataset = JSON.parse(definition);
    return {
      ...given,
      ...row,
      columns: JSON.parse(columns),
      load_state: loadStateOf(row.synced_at, given.every_minutes ?? undefined),
    };
  });
}

export async function requireDataset(store: ScopedStore, id: string): Promise<Dataset> {
  const [found] = await findDatasets(store, id);
  if (!found) throw missing('Dataset', id);
  return found;
}

export async function placeIn({ db }: ScopedStore, id: string): Promise<number> {
  return (await db.selectFrom('datasets').select('place').where('id', '=', id).executeTakeFirstOrThrow()).place;
}

// The rest is called inside a write.

export async function addDataset(store: ScopedStore, dataset: NewDataset): Promise<Dataset> {
  const { name, connector_id, every_minutes } = dataset;
  await refuseNamesake(store, 'datasets', name);
  const row = {
    ...newlyOwned(store),
    name,
    connector_id,
    definition: JSON.stringify(dataset),
    columns: '[]',
    place: 0,
    due_at: every_minutes ? 0 : null,
  };
  await store.db.insertInto('datasets').values(row).execute();
  return requireDataset(store, row.id);
}

export async function changeDataset(
  { db }: ScopedStore,
  id: string,
  changes: Updateable<Tables['datasets']>,
): Promise<void> {
  await db.updateTable('datasets').set(changes).where('id', '=', id).execute();
}

export async function setSchedule(store: ScopedStore, id: string, every_minutes: number | null): Promise<void> {
  const { definition } = await store.db
    .selectFrom('datasets')
    .select('definition')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  await changeDataset(store, id, {
    definition: JSON.stringify({ ...JSON.parse(definition), every_minutes }),
    due_at: every_minutes ? 0 : null,
  });
}

export async function removeDataset(store: ScopedStore, id: string): Promise<void> {
  await requireDataset(store, id);
  await store.db.deleteFrom('datasets').where('id', '=', id).execute();
  await store.db.deleteFrom('jobs').where('subject', '=', id).execute();
}

/** The datasets whose time has come, in one project or in all. */
export async function dueDatasets(
  db: Db,
  project?: number,
): Promise<{ id: string; project: number; everyMs: number }[]> {
  const scheduled = await db
    .selectFrom('datasets')
    .select(['id', 'project', 'definition', 'due_at'])
    .where('due_at', 'is not', null)
    .where((row) => row.and({ project }))
    .execute();
  return scheduled.flatMap(({ definition, due_at, ...dataset }) => {
    const everyMs = JSON.parse(definition).every_minutes * 60_000;
    return isOver(due_at ?? 0, everyMs, Date.now()) ? { ...dataset, everyMs } : [];
  });
}

/** The ids of the datasets whose time has come, each given its next time. */
export async function takeDueDatasets(store: ScopedStore): Promise<string[]> {
  const due = await dueDatasets(store.db, store.project);
  for (const { id, everyMs } of due) await changeDataset(store, id, { due_at: Date.now() + everyMs });
  return due.map(({ id }) => id);
}

export async function takePreview(
  store: ScopedStore,
  id: string,
): Promise<Record<string, string | null>[] | undefined> {
  const row = await store.db.selectFrom('datasets').select('preview').where('id', '=', id).executeTakeFirst();
  await changeDataset(store, id, { preview: null });
  return row?.preview ? JSON.parse(row.preview) : undefined;
}
