import jStat from 'jstat';
import { METRICS, type NewAlertRule } from '../../api/alerts/alerts.ts';
import type { Column } from '../../api/monitoring/columns.ts';
import type { DriftMeasure, Metrics } from '../../api/monitoring/model-reports.ts';
import { isClassifier, OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import { InputError } from '../../errors/input-error.ts';
import { binCounts, binnedDrift } from '../../monitoring/drift.ts';
import { meanOf, ratio, rowsOf, sortedValues, sum, taken } from '../../monitoring/frame.ts';
import { classesIn, outcomeColumns, performanceOf } from '../../monitoring/performance.ts';
import type { StoredModel } from '../../store/monitoring/models.ts';
import type { ScopedStore } from '../../store/store.ts';
import { quoted } from '../../text/clean.ts';
import { comparerFor, keptBins, referenceFor } from '../monitoring/drift-reports.ts';
import { Selected } from '../monitoring/selected.ts';
import { type Meter, remembering, windowAt } from './meter.ts';

const LATEST_BATCHES = 100;
const FEWEST_TELLING_ROWS = 200;

interface Value {
  readonly value: number | null;
  readonly usable: number;
  /** What sampling alone can give. */
  readonly noise?: number;
}

function boundOf(metric: string, column: Column, name: string): Value {
  const sorted = sortedValues(column);
  if (metric === 'missing-rate')
    return { value: ratio(column.values.length - sorted.length, column.values.length), usable: column.values.length };
  if (column.dictionary) throw new InputError(`${quoted(name)} is not numeric, so it has no ${metric}.`);
  return {
    value: metric === 'mean' ? meanOf(sorted) : (sorted.at(metric === 'minimum' ? 0 : -1) ?? null),
    usable: sorted.length,
  };
}

export function modelMeter(store: ScopedStore, model: StoredModel): Meter {
  const { schema, ingestion_type } = model.details;
  const once = remembering();

  async function driftOf({ metric, filters }: NewAlertRule, name: string, column: Column): Promise<Value> {
    const measure = metric.replace('-', '_') as DriftMeasure;
    const kept = keptBins(model, name);
    const production_counts = kept?.edges && binCounts(kept.edges, column.values);
    // The reference's bins were kept with it, which spares sorting it on every check.
    const drift =
      kept && production_counts && filters.length === 0 && measure !== 'hypothesis_test' && measure !== 'wasserstein'
        ? {
            reference_counts: kept.counts,
            production_counts,
            hypothesis_test: null,
            wasserstein: null,
            ...binnedDrift(kept.counts, production_counts),
          }
        : (
            await once(['reference', filters, name], async () =>
              comparerFor(model, name, await (await referenceFor(store, model, { filters })).column(name)),
            )
          )(column);
    const [n, m, degrees] = [
      sum(drift.reference_counts),
      sum(drift.production_counts),
      drift.reference_counts.length - 1,
    ];
    return {
      value: drift[measure] ?? null,
      usable: m,
      noise: measure === 'psi' && degrees > 0 ? jStat.chisquare.inv(0.999, degrees) * (1 / n + 1 / m) : undefined,
    };
  }

  async function measure(
    rule: NewAlertRule,
    columnNamed: (name: string) => Promise<Column>,
    rows: readonly number[],
  ): Promise<Value> {
    const { metric, predicted_classes: classes } = rule;
    const attribute = rule.attribute ?? '';
    if (metric === 'volume') return { value: rows.length, usable: rows.length };
    if (metric === 'anomaly-score') return boundOf('mean', taken(await columnNamed(OWN_COLUMNS.anomaly), rows), metric);
    if (METRICS.drift.includes(metric)) return driftOf(rule, attribute, taken(await columnNamed(attribute), rows));
    if (METRICS.bounds.includes(metric)) return boundOf(metric, taken(await columnNamed(attribute), rows), attribute);

    const whole = new Map<string, Column>();
    for (const name of outcomeColumns(schema)) whole.set(name, await columnNamed(name));
    const columns = rowsOf(whole, rows);
    if (metric.startsWith('class-')) {
      if (!isClassifier(schema) || classes.length === 0)
        throw new InputError(`${metric} needs a classifier, and the predicted classes to count.`);
      const predicted = classesIn(schema, columns).predicted.filter((at) => at >= 0);
      const { length } = predicted.filter((at) => classes.includes(schema.classes[at] ?? ''));
      return { value: metric === 'class-count' ? length : ratio(length, predicted.length), usable: predicted.length };
    }
    const k = rule.k ?? schema.k;
    const performance = performanceOf(schema, columns, [k]);
    const { at_k, per_class, macro } = performance;
    const sources =
      classes.length > 0
        ? classes.map((name) => per_class?.[name])
        : [{ ...performance, ...macro, ...at_k?.[k] } as unknown as Metrics];
    const values = sources.map((metrics) => metrics?.[metric.replaceAll('-', '_')]);
    if (values.includes(undefined))
      throw new InputError(`A ${schema.output_type} model has no ${metric}${classes.length > 0 ? ' by class' : ''}.`);
    return {
      value: meanOf(values.map((each) => each ?? Number.NaN)),
      usable: metric === 'average-prediction' ? rows.length : performance.labelled,
    };
  }

  return {
    async read(rule, ends, wanted) {
      const windows = ends.map((end) => windowAt(rule, end));
      const byBatch = ingestion_type === 'batch';
      const selection = {
        filters: rule.filters,
        ...(!byBatch && { start_time: windows[0]?.start_time, end_time: windows.at(-1)?.end_time }),
      };
      const selected = await once(['rows', selection], () => Selected.of(store, model, selection));
      const columnNamed = (name: string) => once(['column', selection, name], () => selected.column(name));
      const periods = await once(['periods', selection, byBatch || windows], async () => {
        if (byBatch)
          return (await selected.buckets('batch')).slice(-LATEST_BATCHES).map(({ bucket, rows }) => ({
            key: `batch ${bucket}`,
            batch_id: bucket,
            start_time: null,
            end_time: null,
            rows,
          }));
        const [times, numbers] = [
          (await columnNamed(OWN_COLUMNS.time)).values,
          (await columnNamed(OWN_COLUMNS.number)).values,
        ];
        return windows.map((window) => {
          const rows = [];
          for (let row = 0; row < times.length; row++)
            if ((times[row] as number) >= window.start_time && (times[row] as number) < window.end_time) rows.push(row);
          return {
            key: rows.length === 0 ? '' : `${rows.length} ${numbers[rows.at(-1) ?? 0]}`,
            batch_id: null,
            ...window,
            rows,
          };
        });
      });
      // Even with no rows, so that a metric which the model lacks is found out.
      if (periods.length === 0) await measure(rule, columnNamed, []);
      const readings = [];
      for (const { rows, ...period } of periods) {
        if (byBatch && wanted && !(await wanted(period.key))) continue;
        const { metric, attribute, k, predicted_classes } = rule;
        const { value, usable, noise } = await once(
          ['value', selection, period, metric, attribute, k, predicted_classes],
          () => measure(rule, columnNamed, rows),
        );
        readings.push({
          ...period,
          value,
          telling: usable >= FEWEST_TELLING_ROWS && (noise === undefined || (value ?? 0) > noise),
        });
      }
      return readings;
    },
  };
}
