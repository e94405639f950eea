import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

export const migrate: Migration = async (db) => {
  await sql`alter table suite_cases add column case_id text`.execute(db);
  await sql`alter table runs add column system_prompt text`.execute(db);
};
