import { randomUUID } from 'node:crypto';
import type { BatchOutcome } from '../../api/batches.ts';
import { OWN_COLUMNS, withRole } from '../../api/monitoring/model-schema.ts';
import type { ModelData } from '../../api/monitoring/models.ts';
import { binCounts, edgesOf } from '../../monitoring/drift.ts';
import { countsOf, lengthOf, sortedValues } from '../../monitoring/frame.ts';
import { conflict } from '../../store/errors.ts';
import { newId } from '../../store/ids.ts';
import type { LongWrite } from '../../store/long-writes/long-write.ts';
import type { Slices } from '../../store/long-writes/slices.ts';
import {
  addHiddenModel,
  type Derived,
  requireModel,
  type StoredModel,
  saveModel,
} from '../../store/monitoring/models.ts';
import { modelData } from '../../store/monitoring/removal.ts';
import {
  changeKind,
  SEGMENT_KINDS,
  type Segment,
  saveDayCounts,
  saveSegment,
  segmentsOf,
} from '../../store/monitoring/segments.ts';
import type { ScopedStore } from '../../store/store.ts';
import { addReferenceRules } from '../alerts/automatic-rules.ts';
import { append, type Blocks, dayCountsFor, requireSound, timed } from './blocks.ts';
import { firstEnrichments, queueEnrichments } from './enrich.ts';
import { Selected } from './selected.ts';

const SUMMARISED_CATEGORIES = 1000;

type Bins = NonNullable<Derived['bins']>;

async function stageBlocks(slices: Slices, model: StoredModel, blocks: Blocks): Promise<Segment[]> {
  const segments: Segment[] = [];
  for await (const block of blocks()) {
    await requireSound(model, block);
    if (lengthOf(block) === 0) continue;
    segments.push(
      await append(slices, model, SEGMENT_KINDS.stagedReference, segments.at(-1), timed(block, Date.now())),
    );
  }
  if (segments.length === 0) throw conflict('The reference has no rows.');
  return segments;
}

async function binsOf(model: StoredModel, reference: Selected): Promise<Bins> {
  const bins = [];
  for (const { name } of withRole(model.details.schema, 'input', 'prediction').filter(({ kind }) => kind !== 'list')) {
    const column = await reference.column(name);
    const [edges, counts] = column.dictionary ? [undefined, countsOf(column)] : [edgesOf(sortedValues(column))];
    if (edges) bins.push({ name, edges, counts: binCounts(edges, column.values) });
    else if (counts && counts.size <= SUMMARISED_CATEGORIES)
      bins.push({ name, categories: [...counts.keys()], counts: [...counts.values()] });
  }
  return bins;
}

/** The production rows' counts in the new bins. */
async function recount(store: ScopedStore, model: StoredModel, bins: Bins) {
  const counted = [];
  for (const segment of await segmentsOf(store, model.id, false)) {
    const production = new Selected(store, model, [segment]);
    const times = (await production.column(OWN_COLUMNS.time)).values;
    for (const { name } of bins) {
      const counts = dayCountsFor({ ...model.derived, bins }, name, await production.column(name), times);
      counted.push({ segmentId: segment.id, name, counts });
    }
  }
  return counted;
}

/** Makes a model with its reference, or replaces a model's reference and all that was worked out against the old one. */
export function setReference(about: ModelData, blocks: Blocks): LongWrite<BatchOutcome> {
  const id = 'model' in about ? newId() : about.model_id;

  async function modelFor(slices: Slices): Promise<StoredModel> {
    if (!('model' in about)) return requireModel(slices.store, id);
    const derived = { enrichments: firstEnrichments(about.model.schema) };
    return slices.write((within) => addHiddenModel(within, id, about.model, derived));
  }

  return {
    subject: modelData(id),
    async stage(slices) {
      const staged = await modelFor(slices);
      const segments = await stageBlocks(slices, staged, blocks);
      const bins = await binsOf(staged, new Selected(slices.store, staged, segments));
      const counted = await recount(slices.store, staged, bins);
      return async (within) => {
        // It may have been edited meanwhile.
        const model = 'model' in about ? staged : await requireModel(within, id);
        await changeKind(within, id, 'reference', 'replaced');
        await changeKind(within, id, 'stagedReference', 'reference');
        for (const { segmentId, name, counts } of counted) await saveDayCounts(within, segmentId, name, counts);
        for (const segment of await segmentsOf(within, id, false)) await saveSegment(within, { ...segment, scored: 0 });
        const renewed = {
          bins,
          tiesHaveBins: true,
          reference: randomUUID(),
          referenceAnomaly: undefined,
          importance: undefined,
        };
        await saveModel(within, { ...model, derived: { ...model.derived, ...renewed } });
        const reference = new Selected(within, model, segments);
        await addReferenceRules(within, model, reference);
        await queueEnrichments(within, id, 'event');
        return { added: reference.length, skipped: 0, id };
      };
    },
  };
}
