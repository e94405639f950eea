import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

const schemaWith = (bytes: string) => `
create table suites (
  id text primary key, project integer not null references projects, name text not null, description text,
  scoring_method text not null, cases integer not null, created_at bigint not null);
create table suite_cases (
  suite_id text not null references suites on delete cascade, number integer not null,
  input text not null, reference_output text, context text, unit_test text, primary key (suite_id, number));
create table runs (
  id text primary key, suite_id text not null references suites on delete cascade, name text not null,
  model_name text, prompt_template text, created_at bigint not null, summary text not null, scores ${bytes} not null);
create index runs_by_suite on runs (suite_id, created_at);
create table run_results (
  run_id text not null references runs on delete cascade, number integer not null,
  output text not null, score double precision not null, label text, reason text, primary key (run_id, number))`;

export const migrate: Migration = async (db, kind) => {
  for (const statement of schemaWith(kind === 'sqlite' ? 'blob' : 'bytea').split(';'))
    await sql.raw(statement).execute(db);
};
