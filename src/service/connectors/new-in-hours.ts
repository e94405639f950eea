import { createHash, hash } from 'node:crypto';
import { HOUR_COLUMN, type Piece } from '../../api/connectors/pieces.ts';
import { type Columns, valueAt } from '../../api/monitoring/columns.ts';
import { lengthOf } from '../../monitoring/frame.ts';
import type { TakenPiece } from '../../store/connectors/pieces.ts';
import type { Blocks } from '../monitoring/blocks.ts';

import { type NewRows, rowText } from './new-rows.ts';

const FINGERPRINT_BYTES = 8;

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
