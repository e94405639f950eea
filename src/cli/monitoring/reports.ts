import { LIMITS } from '../../api/limits.ts';
import {
  DRIFT_MEASURES,
  type DriftMeasure,
  getBias,
  getDrift,
  getDriftSeries,
  getHealthScores,
  getImpact,
  getPerformance,
  getPerformanceSeries,
  getSegments,
  queryModelInferences,
  ROLLUPS,
  type Rollup,
} from '../../api/monitoring/model-reports.ts';
import { OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import { editModel } from '../../api/monitoring/models.ts';
import {
  bandOf,
  biasLines,
  confusionLines,
  driftLines,
  healthLines,
  histogramLines,
  impactLines,
  metricsOf,
  performanceLines,
  seriesLines,
} from '../../reports/monitoring.ts';
import { cleanField } from '../../text/clean.ts';
import { readNumber, readPair } from '../../workflows/monitoring/filters.ts';
import { anyNumber, choice, type LimitFlags, limitOptions, option, repeatable } from '../options.ts';
import type { Verb } from '../verb.ts';
import { figureFor, namedRows, printReport } from './printing.ts';
import { modelNamed, type SelectionFlags, selectionIn, selectionOptions } from './selection.ts';

const byOption = () => choice(option('--by <unit>', 'a row for each bucket (UTC)'), ROLLUPS);
const cutOption = () => repeatable('--cut <number>', 'where to divide a numeric attribute');

const drift: Verb<SelectionFlags & { attribute?: string[]; by?: Rollup; measure?: DriftMeasure }> = {
  usage: 'drift <model>',
  summary: "Compare each attribute's distribution with the reference",
  options: [
    repeatable('--attribute <name>', 'only this attribute, with its histograms'),
    byOption(),
    choice(option('--measure <measure>', 'the measure for --by (default: psi)'), DRIFT_MEASURES),
    ...selectionOptions(),
  ],
  prints: true,
  examples: ['handrail model drift churn --since 7d', 'handrail model drift churn --by week --measure js'],
  async run(invocation, flags, [reference = '']) {
    const body = { ...selectionIn(flags), attributes: flags.attribute };
    const { client, params } = await modelNamed(invocation, reference, flags.attribute?.includes(OWN_COLUMNS.anomaly));
    if (flags.by) {
      const series = await client.call(getDriftSeries, {
        params,
        body: { ...body, by: flags.by, measure: flags.measure },
      });
      return printReport(
        invocation,
        series,
        series.map(({ bucket, inferences, values }) => ({ bucket, inferences, ...values })),
      );
    }
    const report = await client.call(getDrift, { params, body });
    const entries = Object.entries(report);
    const width = invocation.factory.stdout.columns ?? 80;
    await printReport(
      invocation,
      report,
      entries.map(([attribute, each]) => ({
        attribute,
        ...Object.fromEntries(
          ([...DRIFT_MEASURES, 'p_value', 'reference_missing', 'production_missing'] as const).map((name) => [
            name,
            each[name],
          ]),
        ),
      })),
      [
        ...driftLines(report),
        ...(flags.attribute
          ? entries.flatMap(([name, each]) => ['', cleanField(name), ...histogramLines(each, width)])
          : []),
      ],
    );
  },
};

const performance: Verb<
  SelectionFlags & { by?: Rollup; segment?: string; value?: string[]; cut?: string[]; k?: string[] }
> = {
  usage: 'performance <model>',
  summary: 'Show performance metrics: overall, over time or by segment',
  options: [
    byOption(),
    option('--segment <attribute>', 'a column for each of its six commonest values').conflicts('by'),
    repeatable('--value <value>', 'choose those values'),
    cutOption(),
    repeatable('--k <count>', 'how far down a ranked list to look'),
    ...selectionOptions(),
  ],
  prints: true,
  examples: ['handrail model performance churn --json', 'handrail model performance churn --segment region'],
  async run(invocation, flags, [reference = '']) {
    const body = { ...selectionIn(flags), k: flags.k?.flatMap((typed) => typed.split(',')).map(readNumber) };
    const { client, model, params } = await modelNamed(invocation, reference);
    if (flags.by) {
      const series = await client.call(getPerformanceSeries, { params, body: { ...body, by: flags.by } });
      const rows = series.map(({ bucket, performance: each }) => ({ bucket, ...metricsOf(each) }));
      return printReport(invocation, series, rows, seriesLines(model.schema, series));
    }
    if (flags.segment !== undefined) {
      const segments = await client.call(getSegments, {
        params,
        body: { ...body, attribute: flags.segment, values: flags.value, cut_points: flags.cut?.map(readNumber) },
      });
      const rows = Object.entries(segments).map(([segment, each]) => ({ segment, ...metricsOf(each) }));
      return printReport(invocation, segments, rows, performanceLines(segments));
    }
    const report = await client.call(getPerformance, { params, body });
    await printReport(invocation, report, namedRows(metricsOf(report), 'metric', 'value'), [
      ...performanceLines({ Value: report }),
      '',
      ...confusionLines(model.schema, report),
    ]);
  },
};

const bias: Verb<SelectionFlags & { baseline?: string; threshold?: number; cut?: string[] }> = {
  usage: 'bias <model> <attribute>',
  summary: "Compare a classifier's rates between the groups of an attribute",
  options: [
    option('--baseline <group>', 'the group to compare with (default: the largest)'),
    option('--threshold <points>', 'flag a disparity above this many percentage points (default: 10)').argParser(
      anyNumber,
    ),
    cutOption(),
    ...selectionOptions(),
  ],
  prints: true,
  examples: ['handrail model bias churn region'],
  async run(invocation, flags, [reference = '', attribute = '']) {
    const body = {
      ...selectionIn(flags),
      attribute,
      baseline: flags.baseline,
      threshold: flags.threshold,
      cut_points: flags.cut?.map(readNumber),
    };
    const { client, params } = await modelNamed(invocation, reference);
    const report = await client.call(getBias, { params, body });
    await printReport(
      invocation,
      report,
      report.groups.map(({ group, inferences, rates }) => ({ group, inferences, ...rates })),
      biasLines(report),
    );
  },
};

const impact: Verb<SelectionFlags & { value?: string[]; save?: boolean }> = {
  usage: 'impact <model>',
  summary: 'Add up what the outcomes are worth',
  details:
    'A binary model has the outcomes tp, fp, tn and fn, and a multiclass one TRUTH>PREDICTED. A regression has over and under: the cost of a unit of error.',
  options: [
    repeatable('--value <outcome=number>', 'what one is worth'),
    option('--save', 'keep these values with the model'),
    ...selectionOptions(),
  ],
  prints: true,
  examples: ['handrail model impact churn --value tp=120 --value fp=-15 --save'],
  async run(invocation, flags, [reference = '']) {
    const given = flags.value?.map(readPair).map(([name, value]) => [name, readNumber(value)]);
    const { client, model, params } = await modelNamed(invocation, reference);
    const values = { ...model.impact_values, ...Object.fromEntries(given ?? []) };
    if (Object.keys(values).length === 0) invocation.note('No outcome has a value yet. Give each with --value.');
    const report = await client.call(getImpact, { params, body: { ...selectionIn(flags), values } });
    if (flags.save) {
      await client.call(editModel, { params, body: { impact_values: values } });
      invocation.changed('Saved the values');
    }
    const { values: _, ...figures } = report;
    await printReport(invocation, report, [figures], impactLines(report));
  },
};

const health: Verb<object> = {
  usage: 'health <model>',
  summary: 'Show the accuracy, ingestion and drift scores, from 0 to 100',
  prints: true,
  examples: ['handrail model health churn'],
  async run(invocation, _, [reference = '']) {
    const { client, params } = await modelNamed(invocation, reference, true);
    const scores = await client.call(getHealthScores, { params });
    const rows = Object.entries(scores).map(([name, score]) => ({
      name,
      score,
      band: score === null ? null : bandOf(score),
    }));
    await printReport(invocation, scores, rows, healthLines(scores));
  },
};

const inferences: Verb<SelectionFlags & LimitFlags & { sort?: string; ascending?: boolean }> = {
  usage: 'inferences <model>',
  summary: "List a model's inferences, newest first",
  options: [
    option('--sort <attribute>', 'highest first, such as anomaly_score'),
    option('--ascending', 'lowest first'),
    ...selectionOptions(),
    ...limitOptions(),
  ],
  prints: true,
  examples: ['handrail model inferences churn --filter "age>60" --sort anomaly_score'],
  async run(invocation, flags, [reference = '']) {
    const selection = selectionIn(flags);
    const needsScores = [flags.sort, ...(selection.filters ?? []).map(({ attribute }) => attribute)].includes(
      OWN_COLUMNS.anomaly,
    );
    const { client, model, params } = await modelNamed(invocation, reference, needsScores);
    const page_size = flags.all ? LIMITS.pageSize : Math.min(LIMITS.pageSize, flags.limit + 1);
    async function* rows() {
      for (let page = 0; ; page++) {
        const body = {
          ...selection,
          page,
          page_size,
          sort_by: flags.sort,
          sort: flags.ascending ? 'asc' : 'desc',
        } as const;
        const found = await client.call(queryModelInferences, { params, body });
        yield* found.inferences;
        if ((page + 1) * page_size >= found.count) return;
      }
    }
    const { number, time, anomaly, id, batch } = OWN_COLUMNS;
    await invocation.printer.list(rows(), {
      limit: flags,
      empty: 'No inferences match.',
      columns: [number, time, ...model.schema.attributes.map(({ name }) => name), anomaly, id, batch].map((name) => ({
        name,
        kind: name === time ? 'time' : undefined,
        dataOnly: name === id || name === batch,
        value: (row) => figureFor(invocation, row[name]),
      })),
    });
  },
};

export const reportVerbs = [inferences, drift, performance, bias, impact, health];
