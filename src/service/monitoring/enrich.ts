import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Job } from '../../api/jobs.ts';
import { isClassifier, type ModelSchema, OWN_COLUMNS, withRole } from '../../api/monitoring/model-schema.ts';
import {
  ENRICHMENTS,
  type Enrichment,
  type EnrichmentStatus,
  type Health,
  type Model,
} from '../../api/monitoring/models.ts';
import { Forest } from '../../monitoring/anomaly.ts';
import { meanOf, rowsOf, sampleOf, seeded, taken } from '../../monitoring/frame.ts';
import {
  accuracyScore,
  driftScore,
  FEWEST_ROWS_FOR_PSI,
  HEALTH_DAYS,
  ingestionScore,
} from '../../monitoring/health.ts';
import { hotspotsIn } from '../../monitoring/hotspots.ts';
import { outcomeColumns } from '../../monitoring/performance.ts';
import { hasEnabledRules } from '../../store/alerts/rules.ts';
import { enqueue } from '../../store/jobs.ts';
import { type Finding, saveInsights } from '../../store/monitoring/insights.ts';
import { type Derived, requireModel, type StoredModel, saveModel } from '../../store/monitoring/models.ts';
import { saveColumn, saveSegment, segmentsOf } from '../../store/monitoring/segments.ts';
import type { ScopedStore } from '../../store/store.ts';
import { DAY_MS } from '../../time/units.ts';
import { addAnomalyRules } from '../alerts/automatic-rules.ts';
import type { JobContext } from '../jobs/context.ts';
import { inputDrifts } from './drift-reports.ts';
import { explainerFor, inputsOfRows } from './explain.ts';
import { Selected } from './selected.ts';

const INSIGHT_ACCURACY = 0.4;
const REFERENCE_SAMPLE = 50_000;
// A request takes several turns of the event loop, and waits for one step in each.
const SCORED_AT_ONCE = 200;
const EXPLAINED = 30;

/** Why a model cannot have an enrichment, if it cannot. */
export function obstacleTo(enrichment: Enrichment, schema: ModelSchema): string | undefined {
  if (withRole(schema, 'input').length === 0) return 'The model has no inputs.';
  if (enrichment === 'hotspots' && !isClassifier(schema)) return 'Hotspots are for classifiers.';
  return enrichment === 'explainability' && schema.output_type === 'ranked_list'
    ? 'A ranked list cannot be explained.'
    : undefined;
}

export const firstEnrichments = (schema: ModelSchema): Model['enrichments'] => ({
  anomaly: obstacleTo('anomaly', schema) ? 'disabled' : 'pending',
  hotspots: obstacleTo('hotspots', schema) ? 'disabled' : 'pending',
  explainability: 'disabled',
});

/** Call this inside the write that changed the model's data. Health comes after the anomaly scores that it rests on. */
export async function queueEnrichments(store: ScopedStore, subject: string, trigger: Job['trigger']): Promise<void> {
  const { derived } = await requireModel(store, subject);
  const names = ENRICHMENTS.filter((name) => derived.reference && derived.enrichments[name] !== 'disabled');
  for (const name of [...names, 'health'])
    await enqueue(store, { kind: 'metrics_calculation', name, subject, trigger });
  if (await hasEnabledRules(store, subject))
    await enqueue(store, { kind: 'alert_check', name: 'model rules', subject, trigger });
}

export async function healthOf(store: ScopedStore, model: StoredModel): Promise<Health> {
  const {
    details: { schema, ingestion_type },
    derived,
  } = model;
  const latest = (await segmentsOf(store, model.id, false)).reduce((most, { last_at }) => Math.max(most, last_at), 0);
  const start_time = latest - HEALTH_DAYS * DAY_MS + 1;
  const recent = await Selected.of(store, model, { start_time });
  const times = (await recent.column(OWN_COLUMNS.time)).values;
  const events = (await recent.buckets(ingestion_type === 'batch' ? 'batch' : 'day'))
    .map(({ start_time, rows }) => ({
      at: start_time ?? rows.reduce((last, row) => Math.max(last, times[row] as number), 0),
      rows: rows.length,
    }))
    .sort((a, b) => a.at - b.at);
  const anomaly =
    derived.enrichments.anomaly === 'disabled' ? null : meanOf((await recent.column(OWN_COLUMNS.anomaly)).values);
  const attributes = withRole(schema, 'input').map(({ name }) => name);
  const isJudged = anomaly !== null && recent.length >= FEWEST_ROWS_FOR_PSI;
  const inputs = isJudged ? await inputDrifts(store, model, recent, attributes) : [];
  return {
    accuracy: accuracyScore(schema, await recent.columns(outcomeColumns(schema))),
    ingestion: ingestionScore(events),
    drift: driftScore(anomaly, derived.referenceAnomaly, inputs),
  };
}

/** Each gives what it has worked out for the model as a whole. */
const STEPS: Record<Enrichment, (work: JobContext, model: StoredModel) => Promise<Partial<Derived>>> = {
  async anomaly({ store, write, progress, log }, model) {
    const names = withRole(model.details.schema, 'input').map(({ name }) => name);
    const waiting = (await segmentsOf(store, model.id, false)).filter(({ scored }) => !scored);
    if (waiting.length === 0 && model.derived.referenceAnomaly !== undefined) return {};
    const reference = await (await Selected.of(store, model, { reference: true })).columns(names);
    const forest = new Forest([...reference.values()], seeded(model.id));
    async function scoresOf(columns: typeof reference, rows: readonly number[]): Promise<Float64Array> {
      const scores = new Float64Array(rows.length);
      for (let at = 0; at < rows.length; at += SCORED_AT_ONCE) {
        scores.set(
          forest.scores([...columns.values()].map((column) => taken(column, rows.slice(at, at + SCORED_AT_ONCE)))),
          at,
        );
        await nextTurn();
      }
      return scores;
    }
    for (const [done, segment] of waiting.entries()) {
      const values = await scoresOf(await new Selected(store, model, [segment]).columns(names), [
        ...Array(segment.length).keys(),
      ]);
      await write(async (within) => {
        // Rows or a new reference may have come meanwhile. Each queues another job, which must still find the segment waiting.
        const now = (await segmentsOf(within, model.id, false)).find(({ id }) => id === segment.id);
        if ((await requireModel(within, model.id)).derived.reference !== model.derived.reference) return;
        await saveColumn(within, segment.id, OWN_COLUMNS.anomaly, { values });
        if (now?.length === segment.length) await saveSegment(within, { ...now, scored: 1 });
      });
      await progress(done + 1, waiting.length);
    }
    await log('info', `Scored ${waiting.reduce((sum, { length }) => sum + length, 0)} inferences.`);
    const sample = () =>
      sampleOf(reference.values().next().value?.values.length ?? 0, REFERENCE_SAMPLE, seeded(model.id));
    return {
      referenceAnomaly: model.derived.referenceAnomaly ?? meanOf(await scoresOf(reference, sample())) ?? undefined,
    };
  },

  async hotspots({ store, write, log, signal }, model) {
    const { schema, ingestion_type } = model.details;
    const all = await Selected.of(store, model, {});
    const columns = await all.columns(schema.attributes.map(({ name }) => name));
    const findings: Finding[] = [];
    for (const { bucket: period, start_time, rows } of await all.buckets(
      ingestion_type === 'batch' ? 'batch' : 'week',
    )) {
      const selection = start_time === null ? { batches: [period] } : { start_time, end_time: start_time + 7 * DAY_MS };
      for (const hotspot of (await hotspotsIn(schema, rowsOf(columns, rows), INSIGHT_ACCURACY)).toReversed())
        findings.push({ period, selection, ...hotspot });
      await nextTurn();
      signal.throwIfAborted();
    }
    await write((within) => saveInsights(within, model.id, findings));
    await log('info', `Found ${findings.length} hotspots.`);
    return {};
  },

  async explainability({ store, outbound, signal, progress, log }, model) {
    const { length } = await Selected.of(store, model, {});
    // Each explanation is thousands of predictions, so a sample that is whole stands until the reference or the endpoint changes.
    if (Math.min(length, EXPLAINED) <= (model.derived.importance?.explained ?? 0)) return {};
    const explain = await explainerFor({ store, outbound, signal }, model, 20);
    const sample = await inputsOfRows(store, model, sampleOf(length, EXPLAINED, seeded(model.id)));
    const sums = new Map<string, number>();
    for (const [done, inputs] of sample.entries()) {
      for (const [name, share] of Object.entries((await explain(inputs)).importance))
        sums.set(name, (sums.get(name) ?? 0) + Math.abs(share) / sample.length);
      await progress(done + 1, sample.length);
    }
    await log('info', `Explained ${sample.length} inferences.`);
    return { importance: { explained: sample.length, importance: Object.fromEntries(sums) } };
  },
};

/** The work of a `metrics_calculation` job. */
export async function enrich(work: JobContext): Promise<void> {
  const { job, store, write } = work;
  const model = await requireModel(store, job.subject);
  const name = ENRICHMENTS.find((each) => each === job.name);
  const note = (changes: Partial<Derived>, status?: EnrichmentStatus) =>
    write(async (within) => {
      const now = await requireModel(within, model.id);
      const { enrichments, reference } = now.derived;
      if (
        reference !== model.derived.reference ||
        now.endpoint !== model.endpoint ||
        (name && enrichments[name] === 'disabled')
      )
        return;
      if (changes.referenceAnomaly !== undefined && now.derived.referenceAnomaly === undefined)
        await addAnomalyRules(within, now, changes.referenceAnomaly);
      await saveModel(within, {
        ...now,
        derived: { ...now.derived, ...changes, enrichments: { ...enrichments, ...(name && { [name]: status }) } },
      });
    });
  if (!name) return note({ health: await healthOf(store, model) });
  if (model.derived.enrichments[name] === 'disabled') return;
  if (model.derived.enrichments[name] !== 'ready') await note({}, 'training');
  try {
    await note(await STEPS[name](work, model), 'ready');
  } catch (error) {
    await note({}, 'failed');
    throw error;
  }
  if (name === 'anomaly')
    await write((within) => enqueue(within, { kind: job.kind, name: 'health', subject: model.id, trigger: 'event' }));
}
