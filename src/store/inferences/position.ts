import { sql } from 'kysely';
import { LIMITS } from '../../api/limits.ts';
import type { Db } from '../database.ts';

// An inference's key is its creation time followed by a counter. One integer therefore gives the order, the tie-break,
// time ranges and the cursor, and every index (the text index too) is already sorted by time.

const COUNTER_BITS = 20n;

const END_OF_TIME = LIMITS.endOfTime;

/** Positions from `from` up to but not including `to`. */
export interface PositionRange {
  readonly from: bigint;
  readonly to: bigint;
}

export function firstPositionAt(time: number): bigint {
  return BigInt(Math.min(Math.max(time, 0), END_OF_TIME)) << COUNTER_BITS;
}

export function rangeOf(times: { start_time?: number; end_time?: number }): PositionRange {
  return { from: firstPositionAt(times.start_time ?? 0), to: firstPositionAt(times.end_time ?? END_OF_TIME) };
}

/** Call this inside the write that uses it. */
export async function freePositionAt(db: Db, time: number): Promise<bigint> {
  const first = firstPositionAt(time);
  const { rows } = await sql<{ position: bigint | number }>`select position from inferences
    where position >= ${first} and position < ${firstPositionAt(time + 1)} order by position desc limit 1`.execute(db);
  return rows[0] ? BigInt(rows[0].position) + 1n : first;
}

const SLICE_ROWS = 10_000;

/** Splits a range so that a long count or sum can let other requests in between its parts. */
export async function* slicesOf(
  db: Db,
  project: number,
  range: PositionRange,
  signal?: AbortSignal,
): AsyncGenerator<PositionRange> {
  for (let { from } = range; from < range.to; ) {
    const { rows } = await sql<{ position: bigint | number }>`select position from inferences
      where project = ${project} and position >= ${from} and position < ${range.to}
      order by position limit 1 offset ${SLICE_ROWS}`.execute(db);
    const to = BigInt(rows[0]?.position ?? range.to);
    yield { from, to };
    from = to;
    await new Promise(setImmediate);
    signal?.throwIfAborted();
  }
}
