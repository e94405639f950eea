import type * as z from 'zod';
import type { BatchOutcome } from '../../api/batches.ts';
import type { ScopedStore } from '../../store/store.ts';

/** One thing that can be uploaded in chunks. */
export interface Kind<Row = unknown, About = unknown> {
  readonly row: z.ZodType<Row>;
  /** What the commit says of the rows as a whole. */
  readonly about: z.ZodType<About>;
  /** Runs inside the one write that stores them all. The chunks can be gone through more than once. */
  store(store: ScopedStore, chunks: AsyncIterable<Row[]>, about: About): Promise<BatchOutcome>;
}
