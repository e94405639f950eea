import type { Column } from '../../api/monitoring/columns.ts';
import type { Drift, DriftMeasure, Metrics, Rollup, Selection } from '../../api/monitoring/model-reports.ts';
import { driftingIn, OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import { categoryKey } from '../../api/monitoring/model-values.ts';
import { mergedCounts } from '../../monitoring/categories.ts';
import {
  binCounts,
  binnedDrift,
  categoricalDrift,
  deviationOf,
  itemCounts,
  missingShare,
  numericDrift,
} from '../../monitoring/drift.ts';
import {
  bucketName,
  bucketStart,
  countsOf,
  meanOf,
  sortedValues,
  sum,
  taken,
  type Unit,
} from '../../monitoring/frame.ts';
import type { InputDrift } from '../../monitoring/health.ts';
import type { Derived, StoredModel } from '../../store/monitoring/models.ts';
import { dayCountsOf } from '../../store/monitoring/segments.ts';
import type { ScopedStore } from '../../store/store.ts';
import { DAY_MS } from '../../time/units.ts';
import { Selected } from './selected.ts';

type Asked = Selection & { readonly attributes?: readonly string[] | undefined };
type Series = { bucket: string; start_time: number | null; inferences: number; values: Metrics }[];

const namesIn = (model: StoredModel, { attributes }: Asked) =>
  attributes ?? driftingIn(model.details.schema).map(({ name }) => name);

/** A filter on an attribute narrows the reference too. */
export function referenceFor(store: ScopedStore, model: StoredModel, { filters = [] }: Selection): Promise<Selected> {
  return Selected.of(store, model, {
    reference: true,
    filters: filters.filter(({ attribute }) => !Object.values<string>(OWN_COLUMNS).includes(attribute)),
  });
}

const DECILES = 9;

/** The bins that were kept with the reference. Older ones serve only where no decile repeats. */
export function keptBins({ derived }: StoredModel, name: string): NonNullable<Derived['bins']>[number] | undefined {
  const kept = derived.bins?.find((each) => each.name === name);
  return derived.tiesHaveBins || !kept?.edges || kept.edges.length === DECILES ? kept : undefined;
}

/** Makes the reference's side ready once, for as many comparisons as follow. */
export function comparerFor(
  { details: { schema } }: StoredModel,
  name: string,
  reference: Column,
): (production: Column) => Drift {
  if (!reference.dictionary) {
    const sorted = sortedValues(reference);
    const spread = deviationOf(sorted);
    return (production) => numericDrift(sorted, sortedValues(production), spread);
  }
  const count =
    schema.attributes.find((each) => each.name === name)?.kind === 'list'
      ? (column: Column) => itemCounts(column, schema.k)
      : countsOf;
  const counts = count(reference);
  return (production) => categoricalDrift(counts, count(production));
}

export async function driftReport(
  store: ScopedStore,
  model: StoredModel,
  asked: Asked,
): Promise<Record<string, Drift>> {
  const [reference, production] = [await referenceFor(store, model, asked), await Selected.of(store, model, asked)];
  const report = [];
  for (const name of namesIn(model, asked)) {
    const [expected, seen] = [await reference.column(name), await production.column(name)];
    const missing = { reference_missing: missingShare(expected), production_missing: missingShare(seen) };
    report.push([name, { ...comparerFor(model, name, expected)(seen), ...missing }]);
  }
  return Object.fromEntries(report);
}

/** What health needs of some inputs. It runs after every ingest, so a number is only counted into the kept bins. */
export async function inputDrifts(
  store: ScopedStore,
  model: StoredModel,
  production: Selected,
  names: readonly string[],
): Promise<InputDrift[]> {
  const reference = await referenceFor(store, model, {});
  const drifts = [];
  for (const name of names) {
    const seen = await production.column(name);
    const kept = keptBins(model, name);
    const { psi, reference_counts } = kept?.edges
      ? { ...binnedDrift(kept.counts, binCounts(kept.edges, seen.values)), reference_counts: kept.counts }
      : comparerFor(model, name, await reference.column(name))(seen);
    drifts.push({
      psi,
      reference_missing: 1 - sum(reference_counts) / reference.length,
      production_missing: missingShare(seen),
    });
  }
  return drifts;
}

/** From the counts that are kept for each day, where those can answer. */
async function fromDayCounts(
  store: ScopedStore,
  model: StoredModel,
  asked: Asked,
  unit: Unit,
  measure: keyof ReturnType<typeof binnedDrift>,
): Promise<Series | undefined> {
  const { start_time = 0, end_time = 2 ** 20 * DAY_MS, batches, filters, reference } = asked;
  const binned = namesIn(model, asked).map((name) => keptBins(model, name));
  if (
    unit === 'hour' ||
    batches ||
    filters?.length ||
    reference ||
    start_time % DAY_MS !== 0 ||
    end_time % DAY_MS !== 0 ||
    binned.includes(undefined)
  )
    return undefined;

  async function countsBy(name: string, categories: string[] | undefined): Promise<Map<number, number[]>> {
    const buckets = new Map<number, number[]>();
    const places = new Map(categories?.map((text, at) => [text, at]));
    for (const { triples, dictionary } of await dayCountsOf(store, model.id, name, start_time)) {
      const bins = dictionary
        ?.map(categoryKey)
        .map((text) => places.set(text, places.get(text) ?? places.size).get(text) as number);
      for (let at = 0; at < triples.length; at += 3) {
        const [time, code] = [(triples[at] as number) * DAY_MS, triples[at + 1] as number];
        if (time < start_time || time >= end_time) continue;
        const [start, bin] = [bucketStart(time, unit), bins?.[code] ?? code];
        const counts = buckets.get(start) ?? [];
        counts[bin] = (counts[bin] ?? 0) + (triples[at + 2] as number);
        buckets.set(start, counts);
      }
    }
    return buckets;
  }
  const series: Series = [...(await countsBy(OWN_COLUMNS.time, undefined))]
    .sort(([a], [b]) => a - b)
    .map(([start, [inferences = 0]]) => ({
      bucket: bucketName(start, unit),
      start_time: start,
      inferences,
      values: {},
    }));
  for (const { name, categories, counts } of binned.flatMap((each) => each ?? [])) {
    const merged = categories && mergedCounts(new Map(categories.map((text, at) => [text, counts[at] ?? 0])));
    const expected = merged ? [...merged.values()] : counts;
    const buckets = await countsBy(name, merged && [...merged.keys()]);
    for (const { start_time: start, values } of series) {
      const seen = buckets.get(start ?? 0) ?? [];
      const padded = (counts: readonly number[]) =>
        Array.from({ length: Math.max(expected.length, seen.length) }, (_, bin) => counts[bin] ?? 0);
      values[name] = binnedDrift(padded(expected), padded(seen))[measure];
    }
  }
  return series;
}

export async function driftSeries(
  store: ScopedStore,
  model: StoredModel,
  asked: Asked & { by: Rollup; measure: DriftMeasure },
): Promise<Series> {
  const { by, measure } = asked;
  const quick =
    by !== 'batch' &&
    measure !== 'hypothesis_test' &&
    measure !== 'wasserstein' &&
    (await fromDayCounts(store, model, asked, by, measure));
  if (quick) return quick;
  const [reference, production] = [await referenceFor(store, model, asked), await Selected.of(store, model, asked)];
  const series = (await production.buckets(by)).map((bucket) => ({ ...bucket, values: {} as Metrics }));
  for (const name of namesIn(model, asked)) {
    const [column, compare] = [await production.column(name), comparerFor(model, name, await reference.column(name))];
    for (const { rows, values } of series) {
      const part = taken(column, rows);
      values[name] = name === OWN_COLUMNS.anomaly ? meanOf(part.values) : (compare(part)[measure] ?? null);
      if (reference.length > 50_000) await new Promise(setImmediate);
    }
  }
  return series.map(({ rows, ...bucket }) => ({ ...bucket, inferences: rows.length }));
}
