import type { Piece } from '../../api/connectors/pieces.ts';
import { keyOf } from '../monitoring/segments.ts';
import type { ScopedStore } from '../store.ts';

// What syncs have done with each file of a dataset, or with each hour of its table.

export interface TakenPiece {
  /** How many of its rows. */
  readonly taken: number;
  /** Of a file, the hash of those rows. Of an hour, the fingerprint of each. */
  readonly digest: string;
}

const notesOf = ({ db }: ScopedStore, datasetId: string, pieces: readonly Piece[]) =>
  db
    .selectFrom('dataset_files')
    .where('dataset_id', '=', datasetId)
    .where('key', 'in', ['', ...pieces.map(({ key }) => keyOf(key))]);

export async function unchangedPieces(
  store: ScopedStore,
  datasetId: string,
  pieces: readonly Piece[],
): Promise<Piece[]> {
  const rows = await notesOf(store, datasetId, pieces).select(['key', 'version', 'error']).execute();
  const notes = new Map(rows.map((row) => [row.key, row]));
  return pieces.flatMap((piece) => {
    const note = notes.get(keyOf(piece.key));
    return note?.version === piece.version ? { ...piece, error: note.error ?? undefined } : [];
  });
}

export async function takenOf(
  store: ScopedStore,
  datasetId: string,
  pieces: readonly Piece[],
): Promise<Map<Piece, TakenPiece | undefined>> {
  const rows = await notesOf(store, datasetId, pieces).select(['key', 'taken', 'digest']).execute();
  const notes = new Map(rows.map((row) => [row.key, row]));
  return new Map(pieces.map((piece) => [piece, notes.get(keyOf(piece.key))]));
}

// The rest is called inside a write.

/** Without `taken`, what was taken before stays noted. */
export async function notePiece(
  { db }: ScopedStore,
  dataset_id: string,
  { key, version, error }: Piece,
  taken?: TakenPiece,
): Promise<void> {
  const note = { version, error: error ?? null, ...taken };
  await db
    .insertInto('dataset_files')
    .values({ dataset_id, key: keyOf(key), taken: 0, digest: '', ...note })
    .onConflict((clash) => clash.columns(['dataset_id', 'key']).doUpdateSet(note))
    .execute();
}

export async function noteBroken(store: ScopedStore, datasetId: string, pieces: readonly Piece[]): Promise<void> {
  for (const piece of pieces) await notePiece(store, datasetId, piece);
}

export async function forgetFailures({ db }: ScopedStore, id: string): Promise<void> {
  await db
    .updateTable('dataset_files')
    .set({ version: '' })
    .where('dataset_id', '=', id)
    .where('error', 'is not', null)
    .execute();
}
