import * as z from 'zod';
import { name } from '../fields.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { LogFilter } from './traffic.ts';

export const GROUPINGS = ['task', 'rule', 'user', 'model', 'match', 'day'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** The provider's counts where they were logged, and otherwise our own. */
const Tokens = z.object({ prompt: z.int(), response: z.int() });
export type Tokens = z.output<typeof Tokens>;

const Group = z.object({
  /** Null for the inferences that have no task, user or model. */
  name: z.string().nullable(),
  /** Of a task. */
  id: z.string().optional(),
  /** For a match: the rule that found it. */
  rule: z.string().optional(),
  count: z.int(),
  /** By rule or match, this is Fail alone. Otherwise it is the stored result, which is Fail also when a check did not run. */
  failed: z.int(),
  /** By rule: its failures that have a review, and those of them that were marked as wrong. */
  reviewed: z.int().optional(),
  false_alarms: z.int().optional(),
  tokens: Tokens,
  /** The inferences that reached a model and lack its provider's counts. */
  estimated: z.int(),
  /** The tokens of the inferences that reached a model. A blocked prompt did not. */
  models: z.array(Tokens.extend({ name: z.string().nullable() })),
});
export type Group = z.output<typeof Group>;

const Breakdown = z.object({ groups: z.array(Group), total_groups: z.int() });
export type Breakdown = z.output<typeof Breakdown>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const MOST_GROUPS = 1_000_000;

const BreakdownQuery = LogFilter.extend({
  by: z.enum(GROUPINGS).default('task'),
  /** Where a day begins. */
  time_zone: name.refine(isTimeZone, 'must be a time zone, such as Europe/Madrid').default('UTC'),
  limit: z.int().min(1).max(MOST_GROUPS).default(100),
});
export type BreakdownQuery = z.output<typeof BreakdownQuery>;

export const getBreakdown = operation({
  id: 'getBreakdown',
  summary: 'Inferences, failures and tokens for each task, rule, user, model, match or day',
  method: 'GET',
  path: `${OWN_PREFIX}/inferences/breakdown`,
  access: 'inferences:read',
  effect: 'read',
  timeoutMs: 600_000,
  query: BreakdownQuery,
  response: Breakdown,
});
