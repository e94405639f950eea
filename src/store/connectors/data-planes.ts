import type { DataPlane } from '../../api/connectors/data-planes.ts';
import { quoted } from '../../text/clean.ts';
import { audit } from '../account/audit.ts';
import type { Db } from '../database.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { LEASE_MS, ONLINE_MS } from '../jobs.ts';
import type { ScopedStore, Writable } from '../store.ts';

export async function findDataPlanes({ db }: ScopedStore, workspace_id: string, id?: string): Promise<DataPlane[]> {
  const planes = await db
    .selectFrom('data_planes')
    .select(['id', 'name', 'workspace_id', 'seen_at', 'created_at'])
    .where((row) => row.and({ workspace_id, id }))
    .orderBy('id')
    .execute();
  const associations = await db
    .selectFrom('data_plane_projects')
    .innerJoin('projects', 'projects.key', 'project')
    .select(['data_plane_id', 'id', 'name'])
    .where('workspace_id', '=', workspace_id)
    .orderBy('project')
    .execute();
  return planes.map((plane) => ({
    ...plane,
    online: Date.now() - (plane.seen_at ?? 0) < ONLINE_MS,
    projects: associations.flatMap(({ data_plane_id, ...project }) => (data_plane_id === plane.id ? project : [])),
  }));
}

export async function requireDataPlane(store: ScopedStore, workspaceId: string, id: string): Promise<DataPlane> {
  const [found] = await findDataPlanes(store, workspaceId, id);
  if (!found) throw missing('Data plane', id);
  return found;
}

export async function requireAssociated({ db, project }: ScopedStore, data_plane_id: string): Promise<void> {
  const association = db.selectFrom('data_plane_projects').select('project');
  if (!(await association.where((row) => row.and({ project, data_plane_id })).executeTakeFirst()))
    throw conflict('The data plane is not associated with this project. See: handrail data-plane associate');
}

export async function dataPlaneWith(db: Db, secretHash: string): Promise<string | undefined> {
  return (await db.selectFrom('data_planes').select('id').where('secret_hash', '=', secretHash).executeTakeFirst())?.id;
}

/** Notes that a worker has called, though not at each call. Gives the data plane's name. */
export async function noteSeen(store: Writable, id: string): Promise<string> {
  const plane = await store.db.selectFrom('data_planes').selectAll().where('id', '=', id).executeTakeFirst();
  if (!plane) throw missing('Data plane', id);
  if (Math.abs(Date.now() - (plane.seen_at ?? 0)) > LEASE_MS / 3)
    await store.write(({ db }) =>
      db.updateTable('data_planes').set({ seen_at: Date.now() }).where('id', '=', id).execute(),
    );
  return plane.name;
}

// The rest is called inside a write.

const described = ({ name, projects }: DataPlane) => ({ name, projects: projects.map((project) => project.name) });

async function refuseIfUsed({ db }: ScopedStore, data_plane_id: string, project?: number): Promise<void> {
  const user = await db
    .selectFrom('connectors')
    .select('name')
    .where((row) => row.and({ data_plane_id, project }))
    .executeTakeFirst();
  if (user) throw conflict(`The connector ${quoted(user.name)} uses it. Remove that first.`);
}

export async function addDataPlane(
  store: ScopedStore,
  workspace_id: string,
  name: string,
  secret_hash: string,
): Promise<DataPlane> {
  const { db, project } = store;
  if ((await findDataPlanes(store, workspace_id)).some((other) => other.name === name))
    throw conflict(`A data plane named ${quoted(name)} already exists.`);
  const id = newId();
  await db.insertInto('data_planes').values({ id, workspace_id, name, secret_hash, created_at: Date.now() }).execute();
  await db.insertInto('data_plane_projects').values({ data_plane_id: id, project }).execute();
  const plane = await requireDataPlane(store, workspace_id, id);
  await audit(store, 'data_plane', plane, null, described(plane));
  return plane;
}

export async function replaceCredential(store: ScopedStore, plane: DataPlane, secret_hash: string): Promise<void> {
  await store.db.updateTable('data_planes').set({ secret_hash, seen_at: null }).where('id', '=', plane.id).execute();
  await audit(store, 'data_plane', plane, { credential: 'old' }, { credential: 'new' });
}

export async function setAssociation(
  store: ScopedStore,
  plane: DataPlane,
  project: number,
  wanted: boolean,
): Promise<DataPlane> {
  const association = { data_plane_id: plane.id, project };
  if (!wanted) await refuseIfUsed(store, plane.id, project);
  await store.db
    .deleteFrom('data_plane_projects')
    .where((row) => row.and(association))
    .execute();
  if (wanted) await store.db.insertInto('data_plane_projects').values(association).execute();
  const changed = await requireDataPlane(store, plane.workspace_id, plane.id);
  await audit(store, 'data_plane', plane, described(plane), described(changed));
  return changed;
}

export async function removeDataPlane(store: ScopedStore, plane: DataPlane): Promise<void> {
  await refuseIfUsed(store, plane.id);
  await store.db.deleteFrom('data_planes').where('id', '=', plane.id).execute();
  await audit(store, 'data_plane', plane, described(plane), null);
}
