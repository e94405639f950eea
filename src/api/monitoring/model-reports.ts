import * as z from 'zod';
import { name, paging, uuid } from '../fields.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { MODEL_LIMITS } from './model-schema.ts';
import { Health, ImpactValues, MODELS, modelParams } from './models.ts';

export const OPERATORS = {
  equals: '=',
  not_equals: '!=',
  greater_than: '>',
  less_than: '<',
  greater_than_or_equal: '>=',
  less_than_or_equal: '<=',
  in: 'in',
  not_in: 'not in',
} as const;
export type Operator = keyof typeof OPERATORS;
const Value = z.union([z.number(), name]);

export const Filter = z.object({
  attribute: name,
  operator: z.enum(Object.keys(OPERATORS) as Operator[]),
  /** A list for `in` and `not_in`. */
  value: z.union([Value, z.array(Value).min(1).max(MODEL_LIMITS.filterValues)]),
});
export type Filter = z.output<typeof Filter>;

/** Which of a model's inferences. With nothing, all of them. */
const Selection = z.object({
  start_time: z.int().optional(),
  end_time: z.int().optional(),
  batches: z.array(name).min(1).max(MODEL_LIMITS.batches).optional(),
  filters: z.array(Filter).max(100).optional(),
  /** The reference's rows, in place of production's. */
  reference: z.boolean().optional(),
});
export type Selection = z.output<typeof Selection>;

/** Calendar buckets are in UTC; a week starts on Monday. */
export const ROLLUPS = ['hour', 'day', 'week', 'month', 'year', 'batch'] as const;
export type Rollup = (typeof ROLLUPS)[number];
export const DRIFT_MEASURES = ['psi', 'kl', 'js', 'hellinger', 'hypothesis_test', 'wasserstein'] as const;
export type DriftMeasure = (typeof DRIFT_MEASURES)[number];

const figure = z.number().nullable();

const Drift = z.object({
  edges: z.array(z.number()).optional(),
  categories: z.array(z.string()).optional(),
  reference_counts: z.array(z.int()),
  production_counts: z.array(z.int()),
  psi: figure,
  kl: figure,
  js: figure,
  hellinger: figure,
  test: z.enum(['ks', 'chi_square']),
  statistic: figure,
  p_value: figure,
  hypothesis_test: figure,
  wasserstein: figure.optional(),
  wasserstein_normed: figure.optional(),
  /** The share of each side's rows that have no value. No other figure counts those. */
  reference_missing: figure.optional(),
  production_missing: figure.optional(),
});
export type Drift = z.output<typeof Drift>;

const Metrics = z.record(z.string(), figure);
export type Metrics = z.output<typeof Metrics>;

/** The rest of its keys are metrics, which depend on the output type. */
const Performance = z.looseObject({
  inferences: z.int(),
  labelled: z.int(),
  classes: z.array(z.string()).optional(),
  count_by_class: z.record(z.string(), z.int()).optional(),
  /** Truth in rows. */
  confusion_matrix: z.array(z.array(z.int())).optional(),
  per_class: z.record(z.string(), Metrics).optional(),
  macro: Metrics.optional(),
  weighted: Metrics.optional(),
  at_k: z.record(z.string(), Metrics).optional(),
});
export type Performance = z.output<typeof Performance>;

const bucket = { bucket: z.string(), start_time: z.int().nullable(), inferences: z.int() };

const Bias = z.object({
  attribute: z.string(),
  baseline: z.string().nullable(),
  /** Percentage points. */
  threshold: z.number(),
  largest_disparity: figure,
  demographic_parity: figure,
  equal_opportunity: figure,
  equalised_odds: figure,
  disparate_impact: figure,
  flagged: z.boolean(),
  groups: z.array(
    z.object({ group: z.string(), inferences: z.int(), judged: z.boolean(), rates: Metrics, disparities: Metrics }),
  ),
});
export type Bias = z.output<typeof Bias>;

const Impact = z.object({
  values: ImpactValues,
  labelled: z.int(),
  total: z.number(),
  mean: figure,
  reference_mean: figure,
  change: figure,
});
export type Impact = z.output<typeof Impact>;

const Hotspot = z.object({ rules: z.array(Filter), accuracy: z.number(), inferences: z.int(), errors: z.int() });
export type Hotspot = z.output<typeof Hotspot>;

const Insight = Hotspot.extend({
  id: z.string(),
  model_id: z.string(),
  model_name: z.string(),
  period: z.string(),
  /** With its rules, this finds its inferences. */
  selection: Selection,
  status: z.enum(['new', 'acknowledged']),
  created_at: z.int(),
});
export type Insight = z.output<typeof Insight>;

const Explanation = z.object({
  inputs: z.record(z.string(), Value.nullable()),
  prediction: z.number(),
  base_value: z.number(),
  class: z.string().optional(),
  importance: z.record(z.string(), z.number()),
});
export type Explanation = z.output<typeof Explanation>;

const Activity = z.object({
  model_id: z.string(),
  days: z.array(z.object({ start_time: z.int(), inferences: z.int() })),
});
export type Activity = z.output<typeof Activity>;

const report = <const Id extends string>(id: Id, step: string, summary: string) =>
  ({
    id,
    summary,
    method: 'POST',
    path: `${MODELS}/{model_id}/${step}`,
    access: 'models:read',
    effect: 'read',
    timeoutMs: 600_000,
    params: modelParams,
  }) as const;
const ks = z.array(z.int().min(1).max(MODEL_LIMITS.rankedItems)).max(100).optional();
const attributes = z.array(name).max(MODEL_LIMITS.attributes).optional();
const grouping = {
  attribute: name,
  cut_points: z
    .array(z.number())
    .min(1)
    .max(MODEL_LIMITS.segments - 1)
    .optional(),
};

export const getDrift = operation({
  ...report('getDrift', 'drift', 'Every drift measure, by attribute'),
  body: Selection.extend({ attributes }),
  response: z.record(z.string(), Drift),
});

export const getDriftSeries = operation({
  ...report(
    'getDriftSeries',
    'drift/series',
    'One drift measure for each bucket. The attribute anomaly_score gives its mean.',
  ),
  body: Selection.extend({ attributes, by: z.enum(ROLLUPS), measure: z.enum(DRIFT_MEASURES).default('psi') }),
  response: z.array(z.object({ ...bucket, values: Metrics })),
});

export const getPerformance = operation({
  ...report('getPerformance', 'performance', 'Performance metrics'),
  body: Selection.extend({ k: ks }),
  response: Performance,
});

export const getPerformanceSeries = operation({
  ...report('getPerformanceSeries', 'performance/series', 'Performance for each bucket'),
  body: Selection.extend({ k: ks, by: z.enum(ROLLUPS) }),
  response: z.array(z.object({ ...bucket, performance: Performance })),
});

export const getSegments = operation({
  ...report(
    'getSegments',
    'performance/segments',
    'Performance for up to six values of an attribute; by default the commonest',
  ),
  body: Selection.extend({ k: ks, ...grouping, values: z.array(name).min(1).max(MODEL_LIMITS.segments).optional() }),
  response: z.record(z.string(), Performance),
});

export const getBias = operation({
  ...report('getBias', 'bias', 'The groups of an attribute against a baseline, for a classifier'),
  body: Selection.extend({ ...grouping, baseline: name.optional(), threshold: z.number().min(0).max(100).default(10) }),
  response: Bias,
});

export const getImpact = operation({
  ...report('getImpact', 'impact', "Business impact, by these values or the model's own"),
  body: Selection.extend({ values: ImpactValues.optional() }),
  response: Impact,
});

export const getHealthScores = operation({
  ...report('getHealthScores', 'health', 'The three health scores, now'),
  response: Health,
});

export const getHotspots = operation({
  ...report('getHotspots', 'hotspots', 'Regions of low accuracy, most errors first'),
  body: Selection.extend({ threshold: z.number().min(0).max(1).default(0.4) }),
  response: z.array(Hotspot),
});

export const queryModelInferences = operation({
  ...report('queryModelInferences', 'inferences/query', "A page of a model's inferences"),
  body: Selection.extend({ ...paging, sort_by: name.optional() }),
  response: z.object({ count: z.int(), inferences: z.array(z.record(z.string(), z.unknown())) }),
});

export const explainInference = operation({
  ...report(
    'explainInference',
    'explanation',
    'The importance of each input to one inference, and with `changes` to an edited copy of it. Nothing is stored.',
  ),
  body: z.object({
    inference_number: z.int().min(0),
    changes: z.record(z.string(), Value).optional(),
    background: z.int().min(1).max(100_000).default(20),
  }),
  response: z.object({ original: Explanation, changed: Explanation.nullable() }),
});

export const getImportance = operation({
  ...report('getImportance', 'importance', 'Mean absolute importance over the inferences that the last job explained'),
  response: z.object({ explained: z.int(), importance: z.record(z.string(), z.number()) }),
});

export const listInsights = operation({
  id: 'listInsights',
  summary: 'List insights, newest first',
  method: 'GET',
  path: `${OWN_PREFIX}/model_insights`,
  access: 'models:read',
  effect: 'read',
  query: z.object({ model_id: uuid.optional(), ...paging }),
  response: z.object({ count: z.int(), unacknowledged: z.int(), insights: z.array(Insight) }),
});

export const acknowledgeInsight = operation({
  id: 'acknowledgeInsight',
  summary: 'Acknowledge an insight',
  method: 'POST',
  path: `${OWN_PREFIX}/model_insights/{insight_id}/acknowledge`,
  access: 'models:write',
  effect: 'idempotent',
  status: 204,
  params: z.object({ insight_id: uuid }),
});

export const getActivity = operation({
  id: 'getActivity',
  summary: "Each model's inferences on the last 14 UTC days",
  method: 'GET',
  path: `${OWN_PREFIX}/model_activity`,
  access: 'models:read',
  effect: 'read',
  response: z.array(Activity),
});
