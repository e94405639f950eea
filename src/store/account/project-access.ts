import { sql } from 'kysely';
import type { Project } from '../../api/account/organisations.ts';
import { covers, type Level } from '../../api/permissions.ts';
import type { Db } from '../database.ts';
import { conflict } from '../errors.ts';
import { groupBy } from '../paging.ts';
import { atomically, type ScopedStore } from '../store.ts';
import { raiseRevision } from './audit.ts';

/** Who is asking. The operator is whoever runs the service. A provider's own roles hold in `organisation`. */
export type Who =
  | { readonly kind: 'operator' }
  | { readonly kind: 'key' | 'user' | 'data-plane'; readonly id: string }
  | {
      readonly kind: 'sso';
      readonly email: string | null;
      readonly organisation: string;
      readonly roles: readonly string[];
    };

/** Roles by the id of the place that they are bound at. */
export type Grants = ReadonlyMap<string, readonly string[]>;

/** Someone's roles in one project, and the grants that those come from. */
export interface ProjectAccess {
  readonly project: Project & { readonly key: number };
  readonly member: string | undefined;
  readonly grants: Grants;
}

export const rolesAt = (grants: Grants, ...places: readonly string[]): string[] => [
  ...new Set(places.flatMap((place) => grants.get(place) ?? [])),
];

async function grantsOf(db: Db, members: readonly string[]): Promise<Map<string, string[]>> {
  if (members.length === 0) return new Map();
  const groups = db.selectFrom('group_members').select('group_id').where('member_id', 'in', members);
  const rows = await db
    .selectFrom('role_bindings')
    .select(['place_id', 'role'])
    .where((row) => row('principal_id', 'in', members).or('principal_id', 'in', groups))
    .orderBy('id')
    .execute();
  return new Map(
    [...groupBy(rows, (row) => row.place_id)].map(([place, some]) => [place, some.map(({ role }) => role)]),
  );
}

async function projectsIn(db: Db, organisations: readonly string[] | undefined) {
  if (organisations?.length === 0) return [];
  return db
    .selectFrom('projects as p')
    .innerJoin('workspaces as w', 'w.id', 'p.workspace_id')
    .innerJoin('organisations as o', 'o.id', 'p.organisation_id')
    .select([
      'p.key',
      'p.id',
      'p.name',
      'p.created_at',
      'p.workspace_id',
      'w.name as workspace_name',
      'p.organisation_id',
      'o.name as organisation_name',
    ])
    .$if(organisations !== undefined, (projects) => projects.where('p.organisation_id', 'in', organisations ?? []))
    .orderBy('p.key')
    .execute();
}

type Found = Awaited<ReturnType<typeof projectsIn>>[number];

const accessIn = (project: Found, grants: Grants, member?: string): ProjectAccess => ({
  project: { ...project, roles: rolesAt(grants, project.organisation_id, project.workspace_id, project.id) },
  grants,
  member,
});

/** A key works in the project that it was made in, and with no role that its owner has lost since. */
async function projectAccessOfKey(db: Db, id: string): Promise<ProjectAccess[]> {
  const {
    organisation_id,
    project: own,
    owner_id,
    bounded,
    ...key
  } = await db.selectFrom('api_keys').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const projects = await projectsIn(db, [organisation_id]);
  const owners = await grantsOf(db, owner_id ? [owner_id] : []);
  if (own === 0) return projects.map((project) => accessIn(project, owners, owner_id ?? undefined));
  const roles: string[] = JSON.parse(key.roles);
  return projects
    .filter((project) => project.key === own)
    .map((project) => {
      const kept = (level: Level, held: readonly string[]) =>
        roles.filter((role) => !bounded || covers(held, role, level));
      // Only an admin's key reaches past its project.
      const above = kept('organization', rolesAt(owners, organisation_id)).filter((role) => role === 'ORG-ADMIN');
      const here = kept('project', accessIn(project, owners).project.roles).filter((role) => role !== 'ORG-ADMIN');
      return accessIn(
        project,
        new Map([
          [organisation_id, above],
          [project.id, here],
        ]),
      );
    });
}

/** Every project of every organisation that they belong to, the one that opens first at the head. */
export async function projectAccessOf(db: Db, who: Who): Promise<ProjectAccess[]> {
  if (who.kind === 'operator') {
    const projects = await projectsIn(db, undefined);
    const grants = new Map(projects.map(({ organisation_id }) => [organisation_id, ['ORG-ADMIN']]));
    return projects.map((project) => accessIn(project, grants));
  }
  if (who.kind === 'data-plane') return [];
  if (who.kind === 'key') return projectAccessOfKey(db, who.id);
  const members = await db
    .selectFrom('members')
    .select(['id', 'organisation_id'])
    .where((row) => row.and(who.kind === 'sso' ? { kind: 'sso', name: who.email ?? '' } : { user_id: who.id }))
    .orderBy('id')
    .execute();
  const grants = await grantsOf(
    db,
    members.map(({ id }) => id),
  );
  const organisations = members.map(({ organisation_id }) => organisation_id);
  if (who.kind === 'sso' && who.roles.length > 0) {
    grants.set(who.organisation, [...who.roles, ...rolesAt(grants, who.organisation)]);
    organisations.push(who.organisation);
  }
  return (await projectsIn(db, organisations))
    .sort((a, b) => organisations.indexOf(a.organisation_id) - organisations.indexOf(b.organisation_id))
    .map((project) =>
      accessIn(project, grants, members.find(({ organisation_id }) => organisation_id === project.organisation_id)?.id),
    );
}

/** The addresses of the people who are admins of the whole organisation. */
export async function adminsOf({ db, organisation }: ScopedStore): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select name from members m where organisation_id = ${organisation} and kind in ('user', 'sso') and exists (
      select 1 from role_bindings b where b.place_id = ${organisation} and b.role = 'ORG-ADMIN'
        and (b.principal_id = m.id or b.principal_id in (select group_id from group_members where member_id = m.id)))`.execute(
    db,
  );
  return rows.map(({ name }) => name);
}

/** Every change to who may do what goes through here. It makes each replica forget what it knew, and keeps the last admin. */
export function changingAccess<T>(
  store: ScopedStore,
  change: (within: ScopedStore) => Promise<T>,
  { mayLoseAdmins = false } = {},
): Promise<T> {
  return atomically(store, async (within) => {
    const had = !mayLoseAdmins && (await adminsOf(within)).length > 0;
    const result = await change(within);
    if (had && (await adminsOf(within)).length === 0)
      throw conflict("The organisation's last admin must stay. Make someone else an admin first.");
    await raiseRevision(within.db);
    return result;
  });
}
