import { sql } from 'kysely';
import { newId } from '../ids.ts';
import type { Migration } from './migrate.ts';

const owned =
  'id text primary key, organisation_id text not null references organisations on delete cascade, created_at bigint not null';

const SCHEMA = `
create table workspaces (${owned}, name text not null);
alter table projects add column workspace_id text not null default '';
alter table users add column username text;
alter table users add column verified integer not null default 1;
create unique index users_by_username on users (username);
create table members (${owned}, kind text not null, name text not null, user_id text references users on delete cascade, unique (name, organisation_id));
create index members_by_user on members (user_id);
create table member_groups (${owned}, name text not null);
create table group_members (
  member_id text not null references members on delete cascade, group_id text not null references member_groups on delete cascade,
  primary key (member_id, group_id));
create table role_bindings (${owned}, principal_id text not null, place_id text not null, role text not null, unique (principal_id, place_id, role));
create index role_bindings_by_organisation on role_bindings (organisation_id);
create table codes (hash text primary key, purpose text not null, subject text not null, expires_at bigint not null);
alter table api_keys add column project integer not null default 1;
alter table api_keys add column owner_id text;
alter table api_keys add column bounded integer not null default 0;
insert into counters (name, value) values ('revision', 0)`;

export const migrate: Migration = async (db) => {
  for (const statement of SCHEMA.split(';')) await sql.raw(statement).execute(db);
  const now = Date.now();
  for (const { id } of (await sql<{ id: string }>`select id from organisations`.execute(db)).rows) {
    const workspace = newId();
    await sql`insert into workspaces values (${workspace}, ${id}, ${now}, 'Default')`.execute(db);
    await sql`update projects set workspace_id = ${workspace} where organisation_id = ${id}`.execute(db);
  }
  const { rows } = await sql<{
    id: string;
    organisation_id: string;
    email: string;
    roles: string;
    created_at: number;
  }>`select * from users`.execute(db);
  for (const { id, organisation_id, email, roles, created_at } of rows) {
    const member = newId();
    await sql`insert into members values (${member}, ${organisation_id}, ${created_at}, 'user', ${email}, ${id})`.execute(
      db,
    );
    for (const role of JSON.parse(roles))
      await sql`insert into role_bindings values (${newId()}, ${organisation_id}, ${now}, ${member}, ${organisation_id}, ${role})`.execute(
        db,
      );
  }
  await sql`alter table users drop column roles`.execute(db);
};
