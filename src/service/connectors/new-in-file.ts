import { createHash, hash } from 'node:crypto';
import type { Piece } from '../../api/connectors/pieces.ts';
import { type Column, valueAt } from '../../api/monitoring/columns.ts';
import { OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import { lengthOf } from '../../monitoring/frame.ts';
import type { TakenPiece } from '../../store/connectors/pieces.ts';
import type { Blocks } from '../monitoring/blocks.ts';

import { type NewRows, rowText } from './new-rows.ts';

/** A file is noted under its first row as well as under its name, so that it is known after a rename. */
interface FileStart {
  readonly piece: Piece;
  /** Rows with neither a time nor an id can be equal and still be different inferences. */
  readonly identifies: boolean;
}

export async function startOf(blocks: Blocks): Promise<FileStart | undefined> {
  for await (const block of blocks()) {
    const key = `/first row/${hash('sha256', rowText([...block.values()], 0))}`;
    const isKnown = (column: Column | undefined) => column !== undefined && valueAt(column, 0) !== null;
    const identifies = isKnown(block.get(OWN_COLUMNS.time)) || isKnown(block.get(OWN_COLUMNS.id));
    return { piece: { key, version: '' }, identifies };
  }
  return undefined;
}

/**
 * Reads a file, and says how many of its first rows each earlier reading has taken. That reading's last row may have been
 * cut while it was written. So a digest is the hash of all the rows, and then that of all but the last.
 */
async function compare(
  blocks: Blocks,
  earlier: readonly (TakenPiece | undefined)[],
): Promise<{ now: TakenPiece; shared: number[] }> {
  const marks = earlier.map(({ taken, digest } = { taken: 0, digest: '' }) => {
    const [whole, butLast] = digest.split(' ');
    return { taken, whole, butLast, shared: 0 };
  });
  const contents = createHash('sha256');
  const hashSoFar = () => contents.copy().digest('hex');
  let butLast = '';
  let count = 0;
  for await (const block of blocks()) {
    const columns = [...block.values()];
    for (let row = 0; row < lengthOf(block); row++) {
      if (row === lengthOf(block) - 1) butLast = hashSoFar();
      contents.update(rowText(columns, row));
      count++;
      for (const mark of marks) {
        if (count === mark.taken - 1 && hashSoFar() === mark.butLast) mark.shared = count;
        if (count === mark.taken && hashSoFar() === mark.whole) mark.shared = count;
      }
    }
  }
  return { now: { taken: count, digest: `${hashSoFar()} ${butLast}` }, shared: marks.map(({ shared }) => shared) };
}

const ID_ADVICE = 'Only an id column keeps a row from counting twice.';

/** A file that has grown is taken from where it ended, also under a new name. One that has changed in another way is taken whole. */
export async function newInFile(
  blocks: Blocks,
  file: Piece,
  start: FileStart | undefined,
  before: ReadonlyMap<Piece, TakenPiece | undefined>,
): Promise<NewRows> {
  const { now, shared } = await compare(blocks, [before.get(file), start && before.get(start.piece)]);
  const [underThisName = 0, underAnyName = 0] = shared;
  const firstNew = start?.identifies ? Math.max(underThisName, underAnyName) : underThisName;

  function warning(): string | undefined {
    const copied = `${file.key} begins with ${underAnyName} rows that were taken from another file`;
    if (firstNew > underThisName) return `${copied}, so they are not taken again.`;
    if (underAnyName > firstNew) return `${copied}. They have no times, so they are taken again. ${ID_ADVICE}`;
    if (start?.identifies && firstNew === 0 && before.get(start.piece) && !before.get(file))
      return `${file.key} has the first row of another file, but then differs, so it is taken whole. ${ID_ADVICE}`;
    if (firstNew >= (before.get(file)?.taken ?? 0)) return undefined;
    const again = firstNew === 0 ? 'it is taken whole again' : 'its last row is taken again';
    return `Rows of ${file.key} have changed, so ${again}. ${ID_ADVICE}`;
  }

  return {
    isNew: (row) => row >= firstNew,
    taken: new Map([file, ...(start ? [start.piece] : [])].map((piece) => [piece, now])),
    digest: now.digest.slice(0, 8),
    warning: warning(),
  };
}
