import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

const schemaWith = (bytes: string) => `
create table models (
  id text primary key, project integer not null references projects, name text not null, created_at bigint not null,
  details text not null, derived text not null, endpoint text);
create table model_segments (
  id text primary key, model_id text not null references models on delete cascade, reference integer not null,
  first_row bigint not null, length integer not null, first_at bigint not null, last_at bigint not null, scored integer not null);
create unique index model_segments_in_order on model_segments (model_id, reference, first_row);
create table model_columns (
  segment_id text not null references model_segments on delete cascade, name text not null,
  dictionary text, day_counts ${bytes}, data ${bytes} not null);
create index model_columns_by_segment on model_columns (segment_id);
create table model_batches (
  model_id text not null references models on delete cascade, key text not null, digest text not null, primary key (model_id, key));
create table model_ids (
  model_id text not null references models on delete cascade, key text not null, number bigint not null, primary key (model_id, key));
create table insights (
  id text primary key, model_id text not null references models on delete cascade, key text not null,
  content text not null, acknowledged integer not null, created_at bigint not null, unique (model_id, key));

create table jobs (
  id text primary key, project integer not null references projects, kind text not null, name text not null, subject text not null,
  trigger text not null, state text not null, progress integer not null, attempts integer not null, holder text, leased_until bigint not null,
  created_at bigint not null, started_at bigint, finished_at bigint, error text);
create index jobs_by_state on jobs (state, created_at);
create index jobs_by_subject on jobs (subject, name, state);
create table job_logs (job_id text not null references jobs on delete cascade, id text not null, at bigint not null, level text not null, message text not null, primary key (job_id, id))`;

export const migrate: Migration = async (db, kind) => {
  for (const statement of schemaWith(kind === 'sqlite' ? 'blob' : 'bytea').split(';'))
    await sql.raw(statement).execute(db);
};
