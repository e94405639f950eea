import type { Dataset } from '../../api/connectors/connectors.ts';
import type { Block } from '../../api/monitoring/columns.ts';
import { InputError } from '../../errors/input-error.ts';
import type { Destination } from '../../sources/destination.ts';
import { addBatch, commitChunks, forgetBatchesOf, saveChunk } from '../../store/batches.ts';
import { noteBroken, unchangedPieces } from '../../store/connectors/pieces.ts';
import { Refusal } from '../../store/errors.ts';
import { requireModel } from '../../store/monitoring/models.ts';
import type { JobContext } from '../jobs/context.ts';
import { blocksIn } from '../monitoring/batches.ts';
import { takingRows } from './take-rows.ts';

/** The store's end of a sync, for the service's own jobs and for a worker's alike. */
export async function destinationIn(job: JobContext, dataset: Dataset): Promise<Destination> {
  const { store, signal, log, progress, write } = job;
  // A dataset has one sync at a time, so any batch that it still has was left by a failure or a crash.
  const owner = `dataset ${dataset.id}`;
  return {
    schema: (await requireModel(store, dataset.model_id ?? '')).details.schema,
    signal,
    log,
    progress,
    unchanged: (pieces) => unchangedPieces(store, dataset.id, pieces),
    noteBroken: (pieces) => write((within) => noteBroken(within, dataset.id, pieces)),
    async putBlock(batchId, number, block) {
      if (!batchId) await write((within) => forgetBatchesOf(within, owner));
      const id = batchId ?? (await addBatch(store, 'model-inferences', owner));
      await saveChunk(store, { id, owner }, number, [block]);
      return id;
    },
    async deliver(delivery) {
      const storing = (chunks: AsyncIterable<unknown[]>) =>
        takingRows(job, dataset, delivery, blocksIn(chunks as AsyncIterable<Block[]>));
      try {
        return (await commitChunks(store, { id: delivery.batch_id, owner }, delivery.blocks, storing, write)).added;
      } catch (error) {
        throw error instanceof Refusal ? new InputError(error.message) : error;
      }
    },
  };
}
