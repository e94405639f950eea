import { sql, type Updateable } from 'kysely';
import type { Connector, NewConnector } from '../../api/connectors/connectors.ts';
import type { ConnectorJobName } from '../../api/connectors/worker.ts';
import type { Job } from '../../api/jobs.ts';
import { quoted } from '../../text/clean.ts';
import { conflict, missing } from '../errors.ts';
import { enqueue } from '../jobs.ts';
import { newlyOwned, refuseNamesake } from '../names.ts';
import type { ScopedStore } from '../store.ts';
import type { Tables } from '../tables.ts';

export interface StoredConnector {
  readonly connector: Connector;
  readonly sealed: string | null;
}

export async function findConnectors({ db, project }: ScopedStore, id?: string): Promise<StoredConnector[]> {
  const rows = await db
    .selectFrom('connectors')
    .selectAll()
    .select(
      sql<string | null>`(select name from data_planes where data_planes.id = data_plane_id)`.as('data_plane_name'),
    )
    .where((row) => row.and({ project, id }))
    .orderBy('id')
    .execute();
  return rows.map(({ project: _, sealed, settings, last_check, available, ...row }) => ({
    sealed,
    connector: {
      ...row,
      settings: JSON.parse(settings),
      has_secret: sealed !== null,
      last_check: JSON.parse(last_check ?? 'null'),
      available: JSON.parse(available),
    },
  }));
}

export async function requireConnector(store: ScopedStore, id: string): Promise<StoredConnector> {
  const [found] = await findConnectors(store, id);
  if (!found) throw missing('Connector', id);
  return found;
}

// The rest is called inside a write.

export async function addConnector(
  store: ScopedStore,
  { name, settings, data_plane_id }: NewConnector,
  sealed: string | undefined,
): Promise<Connector> {
  await refuseNamesake(store, 'connectors', name);
  const row = {
    ...newlyOwned(store),
    name,
    settings: JSON.stringify(settings),
    sealed,
    available: '[]',
    data_plane_id,
  };
  await store.db.insertInto('connectors').values(row).execute();
  return (await requireConnector(store, row.id)).connector;
}

export async function changeConnector(
  store: ScopedStore,
  id: string,
  changes: Updateable<Tables['connectors']>,
): Promise<void> {
  await requireConnector(store, id);
  await store.db.updateTable('connectors').set(changes).where('id', '=', id).execute();
}

export async function removeConnector(store: ScopedStore, id: string): Promise<void> {
  await requireConnector(store, id);
  const user = await store.db.selectFrom('datasets').select('name').where('connector_id', '=', id).executeTakeFirst();
  if (user) throw conflict(`The dataset ${quoted(user.name)} uses it. Remove that first.`);
  await store.db.deleteFrom('connectors').where('id', '=', id).execute();
  await store.db.deleteFrom('jobs').where('subject', '=', id).execute();
}

/** Queues a job of a connector, or of one of its datasets, for whoever reads that connector. Gives the job's id. */
export async function queueConnectorWork(
  store: ScopedStore,
  name: ConnectorJobName,
  { id: subject, connector_id = subject }: { readonly id: string; readonly connector_id?: string },
  trigger: Job['trigger'],
): Promise<string> {
  const { data_plane_id } = (await requireConnector(store, connector_id)).connector;
  return enqueue(store, {
    kind: name === 'preview' ? 'schema_inspection' : name,
    name,
    subject,
    trigger,
    data_plane_id,
  });
}
