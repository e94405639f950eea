import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

const SCHEMA = `
  create table users (
    id text primary key, organisation_id text not null references organisations, email text not null unique,
    first_name text not null, last_name text not null, roles text not null,
    password text not null, temporary integer not null, created_at bigint not null);

  create table secrets (name text primary key, value text not null);

  create table sign_in_records (
    model text not null, id text not null, alias text, grant_id text, user_id text references users on delete cascade,
    expires_at bigint not null, consumed_at bigint, payload text not null, primary key (model, id));
  create index sign_in_records_by_alias on sign_in_records (model, alias) where alias is not null;
  create index sign_in_records_by_grant on sign_in_records (grant_id) where grant_id is not null;
  create index sign_in_records_by_user on sign_in_records (user_id) where user_id is not null;
  create index sign_in_records_by_expiry on sign_in_records (expires_at);

  create table attempts (subject text primary key, count integer not null, expires_at bigint not null);
  create index attempts_by_expiry on attempts (expires_at)`;

export const migrate: Migration = async (db) => {
  for (const statement of SCHEMA.split(';')) await sql.raw(statement).execute(db);
};
