import { createHash, hash } from 'node:crypto';
import { HOUR_COLUMN, type Piece } from '../../api/connectors/pieces.ts';
import { type Column, type Columns, valueAt } from '../../api/monitoring/columns.ts';
import { lengthOf } from '../../monitoring/frame.ts';
import type { TakenPiece } from '../../store/connectors/pieces.ts';
import type { Blocks } from '../monitoring/blocks.ts';

// A file or an hour that has changed comes whole. Here its new rows are told from those that were taken before.

const FINGERPRINT_BYTES = 8;

export interface NewRows {
  /** By a row's number in the whole delivery. */
  isNew(row: number): boolean;
  /** What to remember of each piece once the rows are stored. */
  readonly taken: ReadonlyMap<Piece, TakenPiece>;
  /** Tells this delivery from any other of its name. */
  readonly digest: string;
  readonly warning?: string | undefined;
}

const rowText = (columns: readonly Column[], row: number) =>
  JSON.stringify(columns.map((column) => valueAt(column, row)));

/**
 * A file that has grown is taken from where it ended, or from its last row if that was still being written. One that has
 * changed in another way is taken whole. Its digest is the hash of its rows, and then that of all but the last.
 */
export async function newInFile(blocks: Blocks, piece: Piece, before: TakenPiece | undefined): Promise<NewRows> {
  const { taken = 0, digest: known = '' } = before ?? {};
  const [knownWhole, knownButLast] = known.split(' ');
  const contents = createHash('sha256');
  const hashSoFar = () => contents.copy().digest('hex');
  let butLast = '';
  let count = 0;
  let firstNew = 0;
  for await (const block of blocks()) {
    const columns = [...block.values()];
    for (let row = 0; row < lengthOf(block); row++) {
      if (row === lengthOf(block) - 1) butLast = hashSoFar();
      contents.update(rowText(columns, row));
      count++;
      if (count === taken - 1 && hashSoFar() === knownButLast) firstNew = count;
      if (count === taken && hashSoFar() === knownWhole) firstNew = count;
    }
  }
  const whole = hashSoFar();
  const again = firstNew === 0 ? 'it is taken whole again' : 'its last row is taken again';
  return {
    isNew: (row) => row >= firstNew,
    taken: new Map([[piece, { taken: count, digest: `${whole} ${butLast}` }]]),
    digest: whole.slice(0, 8),
    warning:
      firstNew < taken
        ? `Rows of ${piece.key} have changed, so ${again}. Only an id column keeps a row from counting twice.`
        : undefined,
  };
}

/** A table's rows have no order, so an hour remembers a fingerprint of each. Equal rows are counted, and all kept. */
class Hour {
  /** The rows that have come, new or not. */
  count = 0;
  private readonly unmatched = new Map<bigint, number>();
  private fingerprints: Buffer;
  private length: number;

  constructor(before: TakenPiece | undefined) {
    this.fingerprints = Buffer.from(before?.digest ?? '', 'base64');
    this.length = this.fingerprints.length;
    for (let at = 0; at < this.length; at += FINGERPRINT_BYTES) {
      const fingerprint = this.fingerprints.readBigUInt64LE(at);
      this.unmatched.set(fingerprint, (this.unmatched.get(fingerprint) ?? 0) + 1);
    }
  }

  /** Says whether the row is new. */
  add(text: string): boolean {
    this.count++;
    const fingerprint = BigInt(`0x${hash('sha256', text).slice(0, 2 * FINGERPRINT_BYTES)}`);
    const left = this.unmatched.get(fingerprint);
    if (left) {
      this.unmatched.set(fingerprint, left - 1);
      return false;
    }
    if (this.length === this.fingerprints.length)
      this.fingerprints = Buffer.concat([this.fingerprints], 2 * this.length + FINGERPRINT_BYTES);
    this.length = this.fingerprints.writeBigUInt64LE(fingerprint, this.length);
    return true;
  }

  get taken(): TakenPiece {
    return { taken: this.length / FINGERPRINT_BYTES, digest: this.fingerprints.toString('base64', 0, this.length) };
  }
}

/** `unstable` names a column that may be filled in later without making its row a new one. */
export async function newInHours(
  blocks: Blocks,
  before: ReadonlyMap<Piece, TakenPiece | undefined>,
  unstable: string | undefined,
): Promise<NewRows> {
  const hours = new Map([...before].map(([piece, taken]) => [piece.hour, { piece, rows: new Hour(taken) }]));
  const known = new Set<number>();
  const identifying = (block: Columns) => [...block].flatMap(([name, column]) => (name === unstable ? [] : column));
  let first = 0;
  for await (const block of blocks()) {
    const columns = identifying(block);
    const hourColumn = block.get(HOUR_COLUMN);
    for (let row = 0; row < lengthOf(block); row++) {
      // An hour that is not named has a bad row, or began after the rows were counted. It comes with a later sync.
      const hour = hourColumn && hours.get(valueAt(hourColumn, row) as number | null);
      if (!hour?.rows.add(rowText(columns, row))) known.add(first + row);
    }
    first += lengthOf(block);
  }
  // An hour is noted with the count that came. If the warehouse had counted another, the next sync reads it again.
  const taken = new Map(
    [...hours.values()].map(({ piece, rows }) => [{ ...piece, version: String(rows.count) }, rows.taken]),
  );
  const contents = createHash('sha256');
  for (const { digest } of taken.values()) contents.update(digest);
  return { isNew: (row) => !known.has(row), taken, digest: contents.digest('hex').slice(0, 16) };
}
