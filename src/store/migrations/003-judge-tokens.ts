import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

export const migrate: Migration = async (db) => {
  await sql`alter table rule_results add column sent_tokens bigint`.execute(db);
  await sql`alter table rule_results add column received_tokens bigint`.execute(db);
};
