import { sql } from 'kysely';
import type { Migration } from './migrate.ts';

const SCHEMA = `
alter table projects add column chat_task_id text;
alter table inferences add column chat_owner text;

create table conversations (
  project integer not null references projects, digest text not null, id text not null, owner text not null,
  title text not null, updated_at bigint not null, primary key (project, digest));
create index conversations_by_owner on conversations (project, owner, updated_at);

create table documents (
  id text primary key, project integer not null references projects, owner text not null, owner_name text not null,
  shared integer not null, name text not null, type text not null, passages integer not null, created_at bigint not null);

create table passages (
  key integer primary key, document_id text not null references documents, number integer not null,
  text text not null, embedded_by text, embedding text);
create unique index passages_by_document on passages (document_id, number);

create table cited_passages (
  position bigint not null, ordinal integer not null, passage integer not null references passages on delete cascade,
  primary key (position, ordinal));
create index cited_passages_by_passage on cited_passages (passage)`;

// Both are given words that are already split and folded, so they only stem.
const WORD_INDEX = {
  sqlite: `create virtual table passage_search using fts5 (words, content = '', contentless_delete = 1, tokenize = 'porter ascii')`,
  postgres: `create table passage_search (rowid integer primary key, words tsvector not null);
    create index passage_search_by_words on passage_search using gin (words)`,
};

export const migrate: Migration = async (db, kind) => {
  for (const statement of `${SCHEMA};${WORD_INDEX[kind]}`.split(';')) await sql.raw(statement).execute(db);
};
