import { sql } from 'kysely';
import type { Database, Db } from '../database.ts';
import { StoreError } from '../errors.ts';
import { counterValue, indexSome } from '../inferences/search-index.ts';
import { refuseNewerSchema } from '../migrate.ts';
import { BEGIN_EXCLUSIVE, BUSY, resultCodeOf } from '../sqlite/connection.ts';
import { replaceContents } from './copy.ts';

/** The first fault of an SQLite file as a backup, if it has one. */
export async function faultIn(backup: Database): Promise<string | undefined> {
  if ((await refuseNewerSchema(backup)) === 0) return 'it is no Handrail store';
  const verdict = (await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(backup.db)).rows[0]
    ?.integrity_check;
  if (verdict !== 'ok') return verdict;
  return (await sql`pragma foreign_key_check`.execute(backup.db)).rows.length > 0
    ? 'some of its rows refer to others that are gone'
    : undefined;
}

/** With SQLite it also keeps others out until `letOthersIn`. */
export async function requireAlone({ db, kind }: Pick<Database, 'db' | 'kind'>): Promise<void> {
  const inUse = new StoreError(
    'Another process has the store open. Stop the service and every console first. Nothing was changed.',
  );
  if (kind === 'postgres') {
    const others =
      await sql`select 1 from pg_stat_activity where datname = current_database() and application_name = 'handrail' and pid <> pg_backend_pid()`.execute(
        db,
      );
    if (others.rows.length > 0) throw inUse;
    return;
  }
  try {
    // A log that is first read under an exclusive lock can never be shared again.
    await sql`select 1 from sqlite_schema`.execute(db);
    for (const statement of ['pragma locking_mode = exclusive', BEGIN_EXCLUSIVE, 'commit'])
      await sql.raw(statement).execute(db);
  } catch (error) {
    throw resultCodeOf((error as Error).cause) === BUSY ? inUse : error;
  }
}

/** Closing is not enough: the driver keeps a file's locks until its statements are collected. */
export async function letOthersIn({ db, kind }: Database): Promise<void> {
  if (kind !== 'sqlite') return;
  // The lock goes with the next transaction.
  for (const statement of ['pragma locking_mode = normal', 'begin immediate', 'commit'])
    await sql.raw(statement).execute(db);
}

export async function isUnused(db: Db): Promise<boolean> {
  const tables = [
    'tasks',
    'rules',
    'inferences',
    'suites',
    'models',
    'users',
    'api_keys',
    'documents',
    'connectors',
    'channels',
    'data_planes',
    'audit_entries',
  ] as const;
  for (const table of tables) if (await db.selectFrom(table).select('id').limit(1).executeTakeFirst()) return false;
  return true;
}

const firstOrganisation = async (db: Db) =>
  (await db.selectFrom('projects').select('organisation_id').orderBy('key').executeTakeFirst())?.organisation_id;

export interface Restored {
  readonly rows: number;
  /** Keys that were active in the backup and have been revoked since. Undefined where the store that could tell is gone. */
  readonly revokedSince: number | undefined;
}

/** One transaction. What the store has revoked since the backup stays revoked: keys, old passwords and secrets, and every sign-in. */
export function restoreInto(
  store: Database,
  backup: Database,
  revokeAll: boolean,
  onRows: (count: number) => void,
): Promise<Restored> {
  return store.db.transaction().execute(async (db) => {
    if (store.kind === 'postgres') await requireAlone({ db, kind: store.kind });
    const related = (await firstOrganisation(db)) === (await firstOrganisation(backup.db));
    const activeKeys = async () =>
      (await db.selectFrom('api_keys').select('id').where('deactivated_at', 'is', null).execute()).map(({ id }) => id);
    const [active, users, change] = [
      new Set(await activeKeys()),
      await db.selectFrom('users').select(['id', 'password', 'temporary']).execute(),
      await counterValue(db, 'change'),
    ];
    const planes = await db.selectFrom('data_planes').select(['id', 'secret_hash']).execute();
    const rows = await replaceContents(backup, { db, kind: store.kind }, onRows);
    const revoked = (await activeKeys()).filter((id) => revokeAll || (related && !active.has(id)));
    for (const id of revoked)
      await db.updateTable('api_keys').set({ deactivated_at: Date.now() }).where('id', '=', id).execute();
    for (const { id, ...secret } of users) await db.updateTable('users').set(secret).where('id', '=', id).execute();
    // No secret's hash is an id, so these data planes wait for `regenerate`.
    if (related || revokeAll)
      await db
        .updateTable('data_planes')
        .set(({ ref }) => ({ secret_hash: ref('id') }))
        .execute();
    for (const { id, ...secret } of revokeAll ? [] : planes)
      await db.updateTable('data_planes').set(secret).where('id', '=', id).execute();
    for (const table of ['sign_in_records', 'codes'] as const) await db.deleteFrom(table).execute();
    for (let done = store.kind !== 'sqlite'; !done; ) done = (await indexSome(db)).done;
    // Whoever follows the log keeps their place.
    await db
      .updateTable('counters')
      .set({ value: change })
      .where('name', '=', 'change')
      .where('value', '<', change)
      .execute();
    return { rows, revokedSince: related || revokeAll ? revoked.length : undefined };
  });
}

export const snapshotInto = async ({ db }: Database, path: string): Promise<void> =>
  void (await sql`vacuum into ${path}`.execute(db));

/** The driver lets go of a file only when its statements are collected, so the log is folded in by hand before the file moves. */
export const foldLog = async ({ db }: Database): Promise<void> =>
  void (await sql`pragma journal_mode = delete`.execute(db));
