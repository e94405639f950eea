import { sql } from 'kysely';
import type { Document } from '../../api/chat/documents.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { insertRows } from '../insert-rows.ts';
import { type Publish, runInside, runLongWrite, type Subject } from '../long-writes/long-write.ts';
import { type Slices, sliceByTime } from '../long-writes/slices.ts';
import { chunksOf } from '../paging.ts';
import { atomically, type ScopedStore } from '../store.ts';

interface NewDocument {
  readonly owner: string;
  readonly owner_name: string;
  readonly shared: boolean;
  readonly name: string;
  readonly type: string;
}

/** A passage, and its words as they are indexed. */
export interface NewPassage {
  readonly text: string;
  readonly words: string;
}

/** The owner of a document that is still being stored, or is being removed. No caller has it, so none sees the document. */
const NOBODY = '';
const HIDDEN = { owner: NOBODY, shared: 0 };
/** So many passages go in one write. */
const FEW_PASSAGES = 50;

async function removePassages({ db }: ScopedStore, keys: readonly number[]): Promise<void> {
  await sql`delete from passage_search where rowid in (${sql.join(keys)})`.execute(db);
  await db.deleteFrom('passages').where('key', 'in', keys).execute();
}

export const THE_DOCUMENTS: Subject = {
  name: 'documents',
  async cleanUp(slices) {
    const { db, project } = slices.store;
    const hidden = db.selectFrom('documents').select('id').where('project', '=', project).where('owner', '=', NOBODY);
    for (const { id } of await hidden.execute()) {
      const passages = await db.selectFrom('passages').select('key').where('document_id', '=', id).execute();
      await sliceByTime<number>(slices, removePassages)(passages.map(({ key }) => key));
      await slices.write((within) => within.db.deleteFrom('documents').where('id', '=', id).execute());
    }
  },
};

async function addPassages(
  within: ScopedStore,
  document_id: string,
  passages: readonly (NewPassage & { number: number })[],
): Promise<void> {
  const { db } = within;
  const last = await db.selectFrom('passages').select('key').orderBy('key', 'desc').limit(1).executeTakeFirst();
  const keyed = passages.map((passage, at) => ({ ...passage, key: (last?.key ?? 0) + 1 + at }));
  await insertRows(
    db,
    'passages',
    keyed.map(({ key, number, text }) => ({ key, number, text, document_id })),
  );
  await indexPassages(within, keyed);
}

export function addDocument(
  store: ScopedStore,
  document: NewDocument,
  passages: readonly NewPassage[],
): Promise<string> {
  async function stage(slices: Slices): Promise<Publish<string>> {
    const id = newId();
    const row = {
      ...document,
      ...HIDDEN,
      id,
      project: store.project,
      created_at: Date.now(),
      passages: passages.length,
    };
    await slices.write(({ db }) => db.insertInto('documents').values(row).execute());
    const numbered = passages.map((passage, number) => ({ ...passage, number }));
    await sliceByTime<NewPassage & { number: number }>(slices, (within, some) => addPassages(within, id, some))(
      numbered,
    );
    return async ({ db }) => {
      const shown = { owner: document.owner, shared: Number(document.shared) };
      await db.updateTable('documents').set(shown).where('id', '=', id).execute();
      return id;
    };
  }
  const upload = { subject: THE_DOCUMENTS, stage };
  if (passages.length > FEW_PASSAGES) return runLongWrite(store, upload);
  return atomically(store, (within) => runInside(within, upload));
}

export async function indexPassages(
  { db, kind }: Pick<ScopedStore, 'db' | 'kind'>,
  keyed: readonly { key: number; words: string }[],
): Promise<void> {
  for (const chunk of chunksOf(keyed, 1000)) {
    const rows = chunk.map(({ key, words }) =>
      kind === 'sqlite' ? sql`(${key}, ${words})` : sql`(${key}, to_tsvector('english', ${words}))`,
    );
    await sql`insert into passage_search (rowid, words) values ${sql.join(rows)}`.execute(db);
  }
}

const usableBy = ({ db, project }: Pick<ScopedStore, 'db' | 'project'>, owner: string) =>
  db
    .selectFrom('documents')
    .selectAll()
    .where('project', '=', project)
    .where((row) => row('owner', '=', owner).or('shared', '=', 1));

/** Someone's own documents and the global ones, oldest first. */
export async function documentsFor(store: ScopedStore, owner: string): Promise<Document[]> {
  return (await usableBy(store, owner).orderBy('id').execute()).map((row) => ({
    id: row.id,
    name: row.name,
    type: row.type,
    owner_id: row.owner_name,
    is_own: row.owner === owner,
    is_global: row.shared === 1,
  }));
}

export interface Source {
  readonly id: string;
  readonly passages: number;
}

/** The documents with these ids. Another user's is answered like one that does not exist. */
export async function requireUsable(store: ScopedStore, owner: string, ids: readonly string[]): Promise<Source[]> {
  if (ids.length === 0) return [];
  const found = await usableBy(store, owner).where('id', 'in', ids).orderBy('id').execute();
  const unknown = ids.find((id) => !found.some((document) => document.id === id));
  if (unknown) throw missing('Document', unknown);
  return found;
}

/** Hides the document at once. The clean-up of the long write then removes it. */
export function removeDocument(
  store: ScopedStore,
  id: string,
  { owner, mayShare }: { owner: string; mayShare: boolean },
): Promise<void> {
  async function hide(within: ScopedStore): Promise<void> {
    const document = await usableBy(within, owner).where('id', '=', id).executeTakeFirst();
    if (!document) throw missing('Document', id);
    if (document.owner !== owner && !mayShare)
      throw conflict(`Document ${id} is global, so only an admin can delete it.`);
    await within.db.updateTable('documents').set(HIDDEN).where('id', '=', id).execute();
  }
  return runLongWrite(store, {
    subject: THE_DOCUMENTS,
    async stage(slices) {
      await slices.begin();
      return hide;
    },
  });
}
