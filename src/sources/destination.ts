import type { Delivery, Piece } from '../api/connectors/pieces.ts';
import type { LogLine } from '../api/jobs.ts';
import type { Block } from '../api/monitoring/columns.ts';
import type { ModelSchema } from '../api/monitoring/model-schema.ts';

/** Where a sync's rows go: the store itself in the service, and the service's routes in a worker. */
export interface Destination {
  readonly schema: ModelSchema;
  readonly signal: AbortSignal;
  log(level: LogLine['level'], message: string): Promise<unknown>;
  progress(done: number, total: number): Promise<unknown>;
  /** Those that an earlier sync has seen as they are, each with its error if it could not be taken. */
  unchanged(pieces: Piece[]): Promise<Piece[]>;
  /** Gives the batch's id. Without one, it starts a batch. */
  putBlock(batchId: string | undefined, number: number, block: Block): Promise<string>;
  /** Gives the number of new rows. It throws an InputError if the rows do not fit the model. */
  deliver(delivery: Delivery): Promise<number>;
  noteBroken(pieces: Piece[]): Promise<unknown>;
}
