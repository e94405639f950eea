import * as z from 'zod';
import { name, uuid } from '../fields.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { Inference, InferenceFilter } from './inferences.ts';

export const LogFilter = InferenceFilter.omit({ own_chat: true });

export const getChanges = operation({
  id: 'getChanges',
  summary:
    'Inferences that were added or changed after a point, in commit order. Without `after`, just the present point.',
  method: 'GET',
  path: `${OWN_PREFIX}/inferences/changes`,
  access: 'inferences:read',
  effect: 'read',
  query: LogFilter.extend({ after: z.int().min(0).optional() }),
  response: z.object({ inferences: z.array(Inference), next: z.int(), more: z.boolean() }),
});

/** `failed` counts the stored result, which is Fail also when a check did not run. */
const tally = { count: z.int(), failed: z.int() };
const Latency = z.object({ p50: z.number(), p90: z.number(), p95: z.number(), p99: z.number(), max: z.number() });
export type Latency = z.output<typeof Latency>;

const Stats = z.object({
  ...tally,
  fail_rate: z.number(),
  series: z.array(z.object({ start: z.int(), end: z.int(), ...tally })),
  tasks: z.array(z.object({ id: z.string().nullable(), name: z.string().nullable(), ...tally })),
  /** Here `failed` is Fail alone. A rule that ran on both stages of an inference counts once. */
  rules: z.array(
    z.object({
      name: z.string(),
      ...tally,
      not_run: z.int(),
      latency_ms: Latency,
      /** Its failures that have a review, and those of them that were marked as wrong. */
      reviewed: z.int().optional(),
      false_alarms: z.int().optional(),
    }),
  ),
  /** Of one validation, which takes as long as its slowest rule. */
  latency_ms: Latency,
  tokens: z.object({ prompt: z.int(), response: z.int(), judge: z.int() }),
});
export type Stats = z.output<typeof Stats>;

const StatsQuery = LogFilter.extend({
  /** The most steps that the series may have. */
  points: z.int().min(2).max(1000).default(60),
  /** Minutes east of UTC, so that a step of a day starts at midnight. */
  utc_offset: z.int().min(-1440).max(1440).default(0),
});
export type StatsQuery = z.output<typeof StatsQuery>;

export const getStats = operation({
  id: 'getStats',
  summary: 'Fail rates over time, by task and by rule, with latency and tokens',
  method: 'GET',
  path: `${OWN_PREFIX}/inferences/stats`,
  access: 'inferences:read',
  effect: 'read',
  timeoutMs: 600_000,
  query: StatsQuery,
  response: Stats,
});

const Pruning = z.object({ before: z.int().min(0).optional(), user_id: name.optional(), task_id: uuid.optional() });
export type Pruning = z.output<typeof Pruning>;

export const pruneInferences = operation({
  id: 'pruneInferences',
  summary: 'Remove inferences for good, by age or by user id',
  method: 'POST',
  path: `${OWN_PREFIX}/inferences/prune`,
  access: 'inferences:prune',
  effect: 'idempotent',
  timeoutMs: 3_600_000,
  body: Pruning.extend({ dry_run: z.boolean().default(false) }).refine(
    ({ before, user_id }) => before !== undefined || user_id !== undefined,
    'Give a time or a user id.',
  ),
  response: z.object({ removed: z.int() }),
});
