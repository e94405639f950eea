import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

export const migrate: Migration = async (db) => {
  await sql`alter table rules add column observe integer not null default 0`.execute(db);
};
