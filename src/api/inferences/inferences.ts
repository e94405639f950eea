import * as z from 'zod';
import { RULE_TYPE_NAMES } from '../../rule-types/registry.ts';
import { name, openEnum, paging, time } from '../fields.ts';
import { operation } from '../operation.ts';
import { Feedback } from './feedback.ts';
import { CallNotes, StageNotes } from './guard-notes.ts';
import { counted, RuleResult } from './rule-result.ts';
import { RESULT_FILTERS, RULE_STATUSES, STORED_RESULTS } from './verdict.ts';

const stage = {
  id: z.string(),
  inference_id: z.string(),
  result: openEnum(STORED_RESULTS),
  created_at: z.int(),
  updated_at: z.int(),
  message: z.string(),
  tokens: z.int().nullish(),
  ...StageNotes.shape,
};

export const Inference = z.object({
  id: z.string(),
  result: openEnum(STORED_RESULTS),
  created_at: z.int(),
  updated_at: z.int(),
  task_id: z.string().nullish(),
  task_name: z.string().nullish(),
  conversation_id: z.string().nullish(),
  inference_prompt: z.object({ ...stage, prompt_rule_results: z.array(RuleResult) }),
  inference_response: z
    .object({
      ...stage,
      context: z.string().nullish(),
      response_rule_results: z.array(RuleResult),
      model_name: z.string().nullish(),
    })
    .nullish(),
  inference_feedback: z.array(Feedback),
  user_id: z.string().nullish(),
  model_name: z.string().nullish(),
  /** Ours only: the stronger of the two stages' actions. */
  action: StageNotes.shape.action,
  ...CallNotes.shape,
});
export type Inference = z.output<typeof Inference>;

/** A pass that went on only with masks. It is shown as Masked. */
export const isMasked = ({ result, action }: Pick<Inference, 'result' | 'action'>): boolean =>
  result === 'Pass' && action === 'mask';

export const shownResult = (row: Pick<Inference, 'result' | 'action'>): string =>
  isMasked(row) ? 'Masked' : row.result;

export function resultsOf(inference: Inference): RuleResult[] {
  return [
    ...inference.inference_prompt.prompt_rule_results,
    ...(inference.inference_response?.response_rule_results ?? []),
  ];
}

export function failedRuleNames(results: readonly RuleResult[]): string[] {
  return [...new Set(counted(results).flatMap(({ result, name }) => (result === 'Fail' ? [name] : [])))];
}

/** The rules that would have failed it, had they not only been observing. */
function observedFailures(results: readonly RuleResult[]): string[] {
  return [...new Set(results.flatMap(({ result, observed, name }) => (result === 'Fail' && observed ? name : [])))];
}

/** A stage takes as long as its slowest rule. */
export function latencyOf(results: readonly RuleResult[] = []): number {
  return Math.max(0, ...results.map((result) => result.latency_ms));
}

const MOST_METADATA_FILTERS = 20;

/** The two sides of a metadata filter. The value may hold further equals signs. */
export function metadataPair(filter: string): { key: string; value: string } {
  const at = filter.indexOf('=');
  return { key: filter.slice(0, at), value: filter.slice(at + 1) };
}

export const modelOf = (row: Inference): string | undefined =>
  row.model_name ?? row.inference_response?.model_name ?? undefined;

/** Filters that an Arthur engine would silently ignore. */
const OWN_FILTERS = {
  result: z.enum(RESULT_FILTERS).optional(),
  /** With rule types or statuses, one and the same result must satisfy them all. */
  rule_name: name.optional(),
  search: name.optional(),
  feedback: z.enum(['up', 'down']).optional(),
  short_id: name.optional(),
  /** Of the prompt or of the response. */
  model_name: name.optional(),
  /** Each is KEY=VALUE, and all must hold. */
  metadata: z
    .array(name.regex(/^[^=]+=/, 'must be KEY=VALUE'))
    .max(MOST_METADATA_FILTERS)
    .optional(),
};

export const OWN_FILTER_NAMES = Object.keys(OWN_FILTERS) as (keyof typeof OWN_FILTERS)[];

export const InferenceFilter = z.object({
  task_ids: z.array(z.string()).optional(),
  task_name: name.optional(),
  conversation_id: name.optional(),
  inference_id: name.optional(),
  user_id: name.optional(),
  start_time: time.optional(),
  end_time: time.optional(),
  rule_types: z.array(z.enum(RULE_TYPE_NAMES)).optional(),
  rule_statuses: z.array(z.enum(RULE_STATUSES)).optional(),
  prompt_statuses: z.array(z.enum(STORED_RESULTS)).optional(),
  response_statuses: z.array(z.enum(STORED_RESULTS)).optional(),
  ...OWN_FILTERS,
  /** Ours only: just the caller's own chat turns in `conversation_id`, which is all that a chat user gets anyway. */
  own_chat: z.boolean().optional(),
});
export type InferenceFilter = z.output<typeof InferenceFilter>;

const InferenceQuery = InferenceFilter.extend({
  include_count: z.boolean().default(true),
  ...paging,
  /** Ours only: end the page early at about this size, though never before one inference. Go on with `cursor`. */
  page_bytes: z.int().min(1).optional(),
  /** Ours only: continue after the page that gave this `next_cursor`. */
  cursor: z
    .string()
    .regex(/^\d{1,19}$/, 'must be the next_cursor of an earlier answer')
    .optional(),
});
export type InferenceQuery = z.output<typeof InferenceQuery>;

export const queryInferences = operation({
  id: 'queryInferences',
  summary: 'Query logged inferences',
  method: 'GET',
  path: '/api/v2/inferences/query',
  access: 'inferences:read',
  ownAccess: 'chat',
  effect: 'read',
  query: InferenceQuery,
  response: z.object({ count: z.int(), inferences: z.array(Inference), next_cursor: z.string().nullish() }),
});

/** The rules that failed it, and then in brackets those that would have. */
export function failuresText(row: Inference): string {
  const results = resultsOf(row);
  return [...failedRuleNames(results), ...observedFailures(results).map((name) => `(${name})`)].join(', ');
}
