import { sql } from 'kysely';
import { newId } from '../ids.ts';
import type { Migration } from './migrate.ts';

// SQLite ends every index of `inferences` with the key by itself. PostgreSQL can index only the start of a long name.
const DIALECTS = {
  sqlite: { key: 'integer', inOrder: '', clustered: 'without rowid', name: (column: string) => column },
  postgres: { key: 'bigint', inOrder: ', position', clustered: '', name: (column: string) => `left(${column}, 200)` },
};

const TEXT_INDEX = {
  sqlite: `create virtual table inference_search using fts5 (
    prompt, response, content = '', contentless_delete = 1, tokenize = 'trigram')`,
  // Without the extension, or the right to add it, a search reads the rows.
  postgres: `do $$ begin
      create extension if not exists pg_trgm;
      create index inferences_by_text on inferences using gin (prompt gin_trgm_ops, response gin_trgm_ops);
    exception when insufficient_privilege or undefined_file or feature_not_supported or undefined_object then null;
    end $$`,
};

const schemaIn = ({ key, inOrder, clustered, name }: (typeof DIALECTS)[keyof typeof DIALECTS]) => `
  create table organisations (id text primary key, name text not null, created_at bigint not null);

  create table projects (
    key integer primary key, id text not null unique, organisation_id text not null references organisations,
    name text not null, created_at bigint not null);

  create table tasks (
    id text primary key, project integer not null references projects, name text not null,
    created_at bigint not null, updated_at bigint not null, archived integer not null,
    is_agentic integer not null, agent_metadata text);
  create index tasks_by_age on tasks (project, archived, created_at, id);

  create table rules (
    id text primary key, project integer not null references projects, task_id text references tasks,
    name text not null, type text not null, apply_to_prompt integer not null, apply_to_response integer not null,
    config text not null, created_at bigint not null, updated_at bigint not null);
  create index rules_by_task on rules (project, task_id);

  create table task_rules (
    task_id text not null references tasks, rule_id text not null references rules on delete cascade,
    enabled integer not null, primary key (task_id, rule_id));
  create index task_rules_by_rule on task_rules (rule_id);

  create table inferences (
    position ${key} primary key, id text not null, short_id text not null, project integer not null,
    change bigint not null, created_at bigint not null, updated_at bigint not null,
    task_id text, conversation_id text, user_id text, model_name text,
    prompt_id text not null, prompt_key text, prompt_result text not null, prompt_tokens bigint,
    prompt_created_at bigint not null, prompt_updated_at bigint not null,
    response_id text, response_key text, response_result text not null, response_tokens bigint,
    response_created_at bigint, response_updated_at bigint, response_model_name text,
    prompt text not null, response text, context text);
  create unique index inferences_by_id on inferences (short_id, id, project);
  create unique index inferences_by_key on inferences (project, prompt_key) where prompt_key is not null;
  create index inferences_by_change on inferences (change);
  create index inferences_by_project on inferences (project${inOrder});
  create index inferences_by_task on inferences (project, task_id${inOrder});
  create index inferences_by_conversation on inferences (project, ${name('conversation_id')}${inOrder})
    where conversation_id is not null;
  create index inferences_by_user on inferences (project, ${name('user_id')}${inOrder}) where user_id is not null;
  create index inferences_by_result on inferences (project, prompt_result, response_result${inOrder});

  create table rule_results (
    position bigint not null, stage integer not null, ordinal integer not null, project integer not null,
    rule_id text not null, rule_name text not null, rule_type text not null, scope text not null,
    result text not null, latency_ms double precision not null, engine text, observed integer not null, details text,
    primary key (position, stage, ordinal)) ${clustered};
  create index rule_results_by_type on rule_results (project, rule_type, result, position);
  create index rule_results_by_name on rule_results (project, ${name('rule_name')}, result, position);

  create table feedback (
    id text not null, position bigint not null, project integer not null, target text not null,
    score bigint not null, positive integer not null, user_id text,
    created_at bigint not null, updated_at bigint not null, reason text not null, primary key (position, id));
  create index feedback_by_thumb on feedback (project, positive, position);
  create index feedback_by_age on feedback (project, created_at, id);

  create table api_keys (
    id text primary key, organisation_id text not null references organisations, hash text not null unique,
    description text, roles text not null, created_at bigint not null, deactivated_at bigint);

  create table batches (
    id text primary key, project integer not null references projects, kind text not null, owner text not null,
    touched_at bigint not null, outcome text);
  create table batch_chunks (
    batch_id text not null references batches on delete cascade, number integer not null, content text not null,
    primary key (batch_id, number));

  insert into counters (name, value) values ('change', 0), ('searchable', 0)`;

export const migrate: Migration = async (db, kind) => {
  for (const statement of [...schemaIn(DIALECTS[kind]).split(';'), TEXT_INDEX[kind]])
    await sql.raw(statement).execute(db);
  const [organisation, now] = [newId(), Date.now()];
  await sql`insert into organisations values (${organisation}, 'Default', ${now})`.execute(db);
  await sql`insert into projects values (1, ${newId()}, ${organisation}, 'Default', ${now})`.execute(db);
};
