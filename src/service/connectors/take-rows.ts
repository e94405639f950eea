import type { BatchOutcome } from '../../api/batches.ts';
import type { Dataset } from '../../api/connectors/connectors.ts';
import { type Delivery, HOUR_COLUMN } from '../../api/connectors/pieces.ts';
import { type Columns, valueAt } from '../../api/monitoring/columns.ts';
import { OWN_COLUMNS, truthOf } from '../../api/monitoring/model-schema.ts';
import type { Truth } from '../../api/monitoring/models.ts';
import { lengthOf, rowsOf } from '../../monitoring/frame.ts';
import { noteBroken, notePiece, takenOf } from '../../store/connectors/pieces.ts';
import { keepWaiting, takeMatched } from '../../store/connectors/waiting.ts';
import { type LongWrite, type Publish, runInside, whenFree } from '../../store/long-writes/long-write.ts';
import { requireModel } from '../../store/monitoring/models.ts';
import { modelData } from '../../store/monitoring/removal.ts';
import { chunksOf } from '../../store/paging.ts';
import type { ScopedStore } from '../../store/store.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Blocks } from '../monitoring/blocks.ts';
import { addInferences, columnsIn } from '../monitoring/ingest.ts';
import { addTruth } from '../monitoring/truth.ts';
import { newInFile, startOf } from './new-in-file.ts';
import { newInHours } from './new-in-hours.ts';
import type { NewRows } from './new-rows.ts';

const WAITING_AT_ONCE = 500;

const rowNumbers = (block: Columns) => Array.from({ length: lengthOf(block) }, (_, row) => row);

/** The new rows alone, without their hour. */
const onlyNew = (blocks: Blocks, { isNew }: NewRows): Blocks =>
  async function* () {
    let first = 0;
    for await (const whole of blocks()) {
      const block = new Map([...whole].filter(([name]) => name !== HOUR_COLUMN));
      const kept = rowNumbers(block).filter((row) => isNew(first + row));
      first += lengthOf(block);
      if (kept.length > 0) yield kept.length === lengthOf(block) ? block : rowsOf(block, kept);
    }
  };

/** Rows that wait for their partner are not shown, and keeping one twice does no harm. */
async function keepForPartners(
  { write }: JobContext,
  datasetId: string,
  side: Delivery['side'],
  blocks: Blocks,
): Promise<Publish<BatchOutcome>> {
  const nameOf = (column: string) => (side === 'truth' && column !== OWN_COLUMNS.id ? 'ground_truth' : column);
  let added = 0;
  for await (const block of blocks()) {
    added += lengthOf(block);
    for (const some of chunksOf(rowNumbers(block), WAITING_AT_ONCE)) {
      const byId = new Map<string, object>();
      for (const row of some) {
        const values = Object.fromEntries([...block].map(([name, column]) => [nameOf(name), valueAt(column, row)]));
        if (values[OWN_COLUMNS.id] !== null) byId.set(String(values[OWN_COLUMNS.id]), values);
      }
      await write((within) => keepWaiting(within, datasetId, side, byId));
    }
  }
  return async () => ({ added, skipped: 0 });
}

async function newRowsIn(store: ScopedStore, dataset: Dataset, { side, pieces }: Delivery, blocks: Blocks) {
  const [file] = pieces;
  if (file && file.hour === undefined) {
    // Ground truth is stored by its id, so it cannot count twice.
    const start = side === 'prediction' ? await startOf(blocks) : undefined;
    return newInFile(blocks, file, start, await takenOf(store, dataset.id, start ? [file, start.piece] : [file]));
  }
  const sound = pieces.filter(({ error }) => !error);
  const before = await takenOf(store, dataset.id, sound);
  const { schema } = (await requireModel(store, dataset.model_id ?? '')).details;
  return newInHours(blocks, before, side === 'prediction' ? truthOf(schema)?.name : undefined);
}

/** Stores a delivery's new rows, and in the same write notes its pieces as taken. So a job that is cut off doubles nothing. */
export function takingRows(
  job: JobContext,
  dataset: Dataset,
  delivery: Delivery,
  all: Blocks,
): LongWrite<BatchOutcome> {
  const { id, join } = dataset;
  const { name, side, pieces } = delivery;
  const modelId = dataset.model_id ?? '';
  const waits = side === 'truth' || join?.type === 'inner' || join?.type === 'right_outer';
  return {
    subject: modelData(modelId),
    async stage(slices) {
      const news = await newRowsIn(job.store, dataset, delivery, all);
      if (news.warning) await job.log('warning', news.warning);
      const blocks = onlyNew(all, news);
      const publish = waits
        ? await keepForPartners(job, id, side, blocks)
        : await addInferences(modelId, blocks, `${name.slice(-180)}@${news.digest}`, true).stage(slices);
      return async (within) => {
        for (const [piece, taken] of news.taken) await notePiece(within, id, piece, taken);
        await noteBroken(
          within,
          id,
          pieces.filter(({ error }) => error),
        );
        return publish(within);
      };
    },
  };
}

/** Gives the model the waiting rows whose partner has come. */
export async function addMatchedRows({ store, write }: JobContext, { id, join, model_id }: Dataset): Promise<void> {
  const modelId = model_id ?? '';
  async function addSome(within: ScopedStore): Promise<boolean> {
    const model = await requireModel(within, modelId);
    const predictions = await takeMatched<Record<string, unknown>>(within, id, modelId, 'prediction');
    if (predictions.length > 0)
      await runInside(
        within,
        addInferences(modelId, () => [columnsIn(model, predictions)], undefined, true),
      );
    const late = await takeMatched<Truth>(within, id, modelId, 'truth');
    if (late.length > 0) await runInside(within, addTruth(modelId, [late], true));
    return predictions.length + late.length > 0;
  }
  for (let more = Boolean(join); more; ) more = await whenFree(store, modelData(modelId), addSome, write);
}
