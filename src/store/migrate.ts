import { sql } from 'kysely';
import type { Database, Db } from './database.ts';
import { StoreError } from './errors.ts';
import type { Migration } from './migrations/migrate.ts';

// A released migration is never edited: add the next one.
const MIGRATIONS: readonly (() => Promise<{ migrate: Migration }>)[] = [
  () => import('./migrations/001-guardrails.ts'),
  () => import('./migrations/002-sign-in.ts'),
  () => import('./migrations/003-judge-tokens.ts'),
  () => import('./migrations/004-chat.ts'),
  () => import('./migrations/005-observe.ts'),
  () => import('./migrations/006-bench.ts'),
  () => import('./migrations/007-monitoring.ts'),
  () => import('./migrations/008-alerts.ts'),
  () => import('./migrations/009-organisations.ts'),
  () => import('./migrations/010-guard.ts'),
  () => import('./migrations/011-long-writes.ts'),
  () => import('./migrations/012-gateways.ts'),
  () => import('./migrations/013-revisions.ts'),
  () => import('./migrations/014-bench-cases.ts'),
  () => import('./migrations/015-data-planes.ts'),
];

export const SCHEMA_VERSION = MIGRATIONS.length;

async function versionIn(db: Db): Promise<number> {
  const row = await db.selectFrom('counters').select('value').where('name', '=', 'schema').executeTakeFirst();
  const version = row?.value ?? 0;
  if (version > SCHEMA_VERSION) {
    throw new StoreError(
      `The store was written by a newer Handrail (schema ${version}; this one knows ${SCHEMA_VERSION}). Upgrade Handrail.`,
    );
  }
  return version;
}

/** The store's schema version, unless it is one that this program must not touch. */
export async function refuseNewerSchema(database: Database): Promise<number> {
  return (await database.hasTable('counters')) ? versionIn(database.db) : 0;
}

/** Brings the schema up to date in one transaction. Of two processes that start together, the second finds it done. */
export async function migrate(database: Database, version = SCHEMA_VERSION): Promise<void> {
  if ((await refuseNewerSchema(database)) === version) return;
  await database.db.transaction().execute(async (db) => {
    await sql`create table if not exists counters (name text primary key, value bigint not null)`.execute(db);
    for (const load of MIGRATIONS.slice(await versionIn(db), version)) await (await load()).migrate(db, database.kind);
    await db
      .insertInto('counters')
      .values({ name: 'schema', value: version })
      .onConflict((row) => row.column('name').doUpdateSet({ value: version }))
      .execute();
  });
}
