import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

const owned = 'id text primary key, project integer not null references projects, created_at bigint not null';

const SCHEMA = `
create table audit_entries (
  id text primary key, organisation_id text not null references organisations, project integer not null, created_at bigint not null,
  actor text not null, kind text not null, target_id text not null, target_name text not null, before_change text not null, after_change text not null);
create index audit_entries_by_age on audit_entries (organisation_id, created_at, id);

create table alert_rules (
  ${owned}, subject text not null, name text not null, definition text not null, enabled integer not null,
  automatic text, edited integer not null, updated_at bigint not null, updated_by text not null, fired_at bigint not null);
create index alert_rules_by_subject on alert_rules (project, subject);
create table alerts (
  ${owned}, rule_id text not null, subject text not null, severity text not null, status text not null,
  triggers integer not null, triggered_at bigint not null, content text not null);
create index alerts_by_age on alerts (project, created_at, id);
create unique index alerts_active on alerts (rule_id) where status <> 'resolved';
create table alert_firings (
  rule_id text not null, key text not null, alert_id text not null references alerts on delete cascade,
  created_at bigint not null, reading text not null, primary key (rule_id, key));
create index alert_firings_by_alert on alert_firings (alert_id, created_at);
create table alert_checks (project integer primary key references projects, checked_at bigint not null, change bigint not null);
create table channels (${owned}, name text not null, definition text not null, sealed text);
create table deliveries (
  ${owned}, channel_id text not null references channels on delete cascade, alert_id text, recipient text not null,
  message text not null, state text not null, attempts integer not null, next_attempt_at bigint, outcome text);
create index deliveries_due on deliveries (next_attempt_at) where next_attempt_at is not null;
create index deliveries_by_age on deliveries (project, created_at, id);

create table connectors (${owned}, name text not null, settings text not null, sealed text, last_check text, available text not null);
create table datasets (
  ${owned}, name text not null, connector_id text not null references connectors, definition text not null,
  columns text not null, synced_at bigint, due_at bigint, place bigint not null);
create table dataset_files (
  dataset_id text not null references datasets on delete cascade, key text not null, version text not null,
  taken bigint not null, digest text not null, error text, primary key (dataset_id, key));
create table dataset_waiting (
  dataset_id text not null references datasets on delete cascade, side text not null, key text not null,
  content text not null, primary key (dataset_id, side, key))`;

export const migrate: Migration = async (db) => {
  for (const statement of SCHEMA.split(';')) await sql.raw(statement).execute(db);
};
