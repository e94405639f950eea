import type * as z from 'zod';
import { Block, fromBlock } from '../../api/monitoring/columns.ts';
import { ModelData, Truth, TruthBatch } from '../../api/monitoring/models.ts';
import type { Kind } from '../batches/kind.ts';
import { HttpError } from '../http-error.ts';
import { addInferences } from './ingest.ts';
import { setReference } from './reference.ts';
import { addTruth } from './truth.ts';

export const blocksIn = (chunks: AsyncIterable<Block[]>) =>
  async function* () {
    for await (const blocks of chunks) yield* blocks.map(fromBlock);
  };

export const referenceBatch: Kind<Block, ModelData> = {
  row: Block,
  about: ModelData,
  storing: (chunks, about) => setReference(about, blocksIn(chunks)),
};

export const productionBatch: Kind<Block, ModelData> = {
  row: Block,
  about: ModelData,
  storing(chunks, about) {
    if ('model' in about) throw new HttpError(400, 'about.model_id is required.');
    return addInferences(about.model_id, blocksIn(chunks), about.batch_id, true);
  },
};

export const truthBatch: Kind<Truth, z.output<typeof TruthBatch>> = {
  row: Truth,
  about: TruthBatch,
  storing: (chunks, about) => addTruth(about.model_id, chunks, about.skip_unknown),
};
