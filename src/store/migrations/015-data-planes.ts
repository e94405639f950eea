import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

// A store is copied table by table in the order of their creation, so the older tables declare no reference to these.
const SCHEMA = `
create table data_planes (
  id text primary key, workspace_id text not null references workspaces on delete cascade, name text not null,
  secret_hash text not null unique, seen_at bigint, created_at bigint not null);
create table data_plane_projects (
  data_plane_id text not null references data_planes on delete cascade,
  project integer not null references projects (key) on delete cascade, primary key (data_plane_id, project));
alter table connectors add column data_plane_id text;
alter table jobs add column data_plane_id text;
alter table datasets add column synced_rows bigint;
alter table datasets add column left_out bigint;
alter table datasets add column preview text`;

export const migrate: Migration = async (db) => {
  for (const statement of SCHEMA.split(';')) await sql.raw(statement).execute(db);
};
