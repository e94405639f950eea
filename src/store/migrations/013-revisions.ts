import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

const SCHEMA = [
  `create table rule_revisions (
    project integer not null, revision integer not null, task_id text, created_at bigint not null, actor text,
    changes text not null, snapshot text not null, primary key (project, revision))`,
  'create index rule_revisions_by_task on rule_revisions (project, task_id, revision)',
  'create index audit_entries_by_target on audit_entries (target_id)',
  'alter table feedback add column rule_id text',
  'alter table feedback add column rule_name text',
];

export const migrate: Migration = async (db) => {
  for (const statement of SCHEMA) await sql.raw(statement).execute(db);
};
