import { sql } from 'kysely';
import type { Level } from '../../api/permissions.ts';
import { quoted } from '../../text/clean.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import type { ScopedStore } from '../store.ts';
import { audit } from './audit.ts';

export interface StoredPlace {
  readonly id: string;
  readonly name: string;
  readonly created_at: number;
  readonly level: Level;
  /** Its id, and those of the places above it. */
  readonly chain: readonly string[];
  readonly key?: number;
}

const TABLES = { organization: 'organisations', workspace: 'workspaces', project: 'projects' } as const;
const KINDS = { organization: 'organisation', workspace: 'workspace', project: 'project' } as const;

/** The organisation, its workspaces and its projects. */
export async function placesIn({ db, organisation }: ScopedStore): Promise<StoredPlace[]> {
  const own = await db.selectFrom('organisations').selectAll().where('id', '=', organisation).execute();
  const workspaces = await db
    .selectFrom('workspaces')
    .selectAll()
    .where('organisation_id', '=', organisation)
    .orderBy('id')
    .execute();
  const projects = await db
    .selectFrom('projects')
    .selectAll()
    .where('organisation_id', '=', organisation)
    .orderBy('key')
    .execute();
  return [
    ...own.map((row) => ({ ...row, level: 'organization' as const, chain: [row.id] })),
    ...workspaces.map((row) => ({ ...row, level: 'workspace' as const, chain: [row.id, organisation] })),
    ...projects.map((row) => ({ ...row, level: 'project' as const, chain: [row.id, row.workspace_id, organisation] })),
  ];
}

export async function requirePlace(store: ScopedStore, id: string): Promise<StoredPlace> {
  const place = (await placesIn(store)).find((each) => each.id === id);
  if (!place) throw missing('Place', id);
  return place;
}

// The rest is called inside `changingAccess`.

const noted = (
  store: ScopedStore,
  level: Level,
  place: { id: string; name: string },
  before: string | null,
  after: string | null,
) =>
  audit(
    { ...store, project: 0 },
    KINDS[level],
    place,
    before === null ? null : { name: before },
    after === null ? null : { name: after },
  );

async function refuseNamesake(
  store: ScopedStore,
  level: Level,
  parent: string | undefined,
  name: string,
  id?: string,
): Promise<void> {
  const siblings =
    level === 'organization'
      ? await store.db.selectFrom('organisations').selectAll().execute()
      : (await placesIn(store)).filter(({ chain }) => chain[1] === parent);
  if (siblings.some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase()))
    throw conflict(`The ${KINDS[level]} ${quoted(name)} already exists.`);
}

export async function addPlace(
  store: ScopedStore,
  name: string,
  workspace_id?: string,
): Promise<{ id: string; name: string }> {
  const { db, organisation } = store;
  const level = workspace_id ? 'project' : 'workspace';
  await refuseNamesake(store, level, workspace_id ?? organisation, name);
  const row = { id: newId(), organisation_id: organisation, name, created_at: Date.now() };
  if (workspace_id) {
    // The audit log remembers deleted projects, so that no key is used twice.
    const key = sql<number>`(select max(key) + 1 from (select key from projects union all select max(project) from audit_entries) used)`;
    await db
      .insertInto('projects')
      .values({ ...row, workspace_id, key })
      .execute();
  } else await db.insertInto('workspaces').values(row).execute();
  await noted(store, level, row, null, name);
  return { id: row.id, name };
}

/** With a default workspace and project. Gives the store as seen from there. */
export async function addOrganisation(store: ScopedStore, name: string): Promise<ScopedStore> {
  await refuseNamesake(store, 'organization', undefined, name);
  const within = { ...store, organisation: newId(), project: 0 };
  await store.db
    .insertInto('organisations')
    .values({ id: within.organisation, name, created_at: Date.now() })
    .execute();
  await noted(within, 'organization', { id: within.organisation, name }, null, name);
  await addPlace(within, 'Default', (await addPlace(within, 'Default')).id);
  return within;
}

export async function renamePlace(
  store: ScopedStore,
  { id, level, chain, name: before }: StoredPlace,
  name: string,
): Promise<void> {
  await refuseNamesake(store, level, chain[1], name, id);
  await store.db.updateTable(TABLES[level]).set({ name }).where('id', '=', id).execute();
  await noted(store, level, { id, name }, before, name);
}

const DATA = {
  inferences: 'inferences',
  models: 'models',
  suites: 'test suites',
  connectors: 'connectors',
  documents: 'documents',
};
const LEFTOVERS = [
  'alerts',
  'alert_rules',
  'alert_checks',
  'channels',
  'jobs',
  'batches',
  'conversations',
  'rule_revisions',
  'rules',
  'tasks',
  'api_keys',
];

async function emptyProject({ db }: ScopedStore, { key, name }: StoredPlace): Promise<void> {
  const holds = async (table: string, more = sql``) =>
    (await sql`select 1 from ${sql.table(table)} where project = ${key} ${more} limit 1`.execute(db)).rows.length > 0;
  for (const [table, what] of Object.entries({ ...DATA, tasks: 'tasks' }))
    if (await holds(table, table === 'tasks' ? sql`and archived = 0` : undefined))
      throw conflict(`The project ${quoted(name)} still has ${what}. Delete those first.`);
  await sql`update projects set chat_task_id = null where key = ${key}`.execute(db);
  for (const table of LEFTOVERS) await sql`delete from ${sql.table(table)} where project = ${key}`.execute(db);
}

export async function removePlace(store: ScopedStore, place: StoredPlace): Promise<void> {
  const { db, organisation } = store;
  const all = await placesIn(store);
  const going = all.filter(({ chain }) => chain.includes(place.id)).reverse();
  const first = await db.selectFrom('projects').selectAll().orderBy('key').limit(1).executeTakeFirstOrThrow();
  if (going.some(({ id }) => id === first.id))
    throw conflict("The service's default project stays, with its workspace and organisation.");
  if (place.level !== 'organization' && !all.some((other) => other.level === 'project' && !going.includes(other)))
    throw conflict('An organisation keeps at least one project.');
  for (const each of going) {
    if (each.level === 'project') await emptyProject(store, each);
    await audit({ ...store, project: each.key ?? 0 }, KINDS[each.level], each, { name: each.name }, null);
    await db.deleteFrom('role_bindings').where('place_id', '=', each.id).execute();
    if (each.level === 'organization') {
      await db
        .updateTable('users')
        .set({ organisation_id: first.organisation_id })
        .where('organisation_id', '=', organisation)
        .execute();
      for (const table of ['api_keys', 'audit_entries'] as const)
        await db.deleteFrom(table).where('organisation_id', '=', organisation).execute();
    }
    await db.deleteFrom(TABLES[each.level]).where('id', '=', each.id).execute();
  }
}
