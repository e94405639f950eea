import { DEFAULT_TIMEOUT_SECONDS, type Gateway, type GatewayChange } from '../../api/gateway/gateways.ts';
import { audit } from '../account/audit.ts';
import { conflict, missing } from '../errors.ts';
import type { ScopedStore } from '../store.ts';
import { liveTask } from './tasks.ts';

interface StoredGateway extends Omit<Gateway, 'has_key'> {
  /** The upstream's key, as the vault sealed it. */
  readonly sealed: string | null;
}

const ofLiveTasks = ({ db, project }: ScopedStore) =>
  db
    .selectFrom('gateways')
    .innerJoin('tasks', 'tasks.id', 'gateways.task_id')
    .selectAll('gateways')
    .select('tasks.name as task_name')
    .where('tasks.project', '=', project)
    .where('tasks.archived', '=', 0);

const shown = ({ sealed, ...gateway }: StoredGateway): Gateway => ({ ...gateway, has_key: sealed !== null });

function audited(gateway: StoredGateway | undefined): object | null {
  if (!gateway) return null;
  const { upstream, stream, timeout_seconds, has_key } = shown(gateway);
  return { upstream, stream, timeout_seconds, has_key };
}

export async function findGateways(store: ScopedStore): Promise<Gateway[]> {
  return (await ofLiveTasks(store).orderBy('tasks.name').orderBy('tasks.id').execute()).map(shown);
}

export const findGateway = (store: ScopedStore, taskId: string): Promise<StoredGateway | undefined> =>
  ofLiveTasks(store).where('task_id', '=', taskId).executeTakeFirst();

// The rest is called inside a write.

export async function saveGateway(
  store: ScopedStore,
  taskId: string,
  change: Omit<GatewayChange, 'key'> & { sealed: string | null | undefined },
): Promise<Gateway> {
  const task = await liveTask(store, taskId);
  const before = await findGateway(store, taskId);
  const upstream = change.upstream ?? before?.upstream;
  if (!upstream) throw conflict('This task has no gateway yet, so it needs an upstream.');
  const isSameServer = before && new URL(before.upstream).origin === new URL(upstream).origin;
  const keptKey = isSameServer ? before.sealed : null;
  const row = {
    task_id: taskId,
    upstream,
    stream: change.stream ?? before?.stream ?? 'checked',
    timeout_seconds: change.timeout_seconds ?? before?.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS,
    sealed: change.sealed === undefined ? keptKey : change.sealed,
    updated_at: Date.now(),
  };
  await store.db
    .insertInto('gateways')
    .values(row)
    .onConflict((clash) => clash.column('task_id').doUpdateSet(row))
    .execute();
  const after = { ...row, task_name: task.name };
  const replacesKey = before?.sealed && change.sealed;
  await audit(store, 'gateway', task, audited(before), { ...audited(after), ...(replacesKey && { key: 'replaced' }) });
  return shown(after);
}

export async function deleteGateway(store: ScopedStore, taskId: string): Promise<void> {
  const before = await findGateway(store, taskId);
  if (!before) throw missing('Gateway', taskId);
  await store.db.deleteFrom('gateways').where('task_id', '=', taskId).execute();
  await audit(store, 'gateway', { id: taskId, name: before.task_name }, audited(before), null);
}
