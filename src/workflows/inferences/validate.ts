import { guardTask } from '../../api/inferences/guard.ts';
import { counted, type RuleResult, type UncountedRules } from '../../api/inferences/rule-result.ts';
import { validatePrompt, validateResponse } from '../../api/inferences/validation.ts';
import { aggregate, type Verdict, verdictOf } from '../../api/inferences/verdict.ts';
import { LIMITS } from '../../api/limits.ts';
import type { Action } from '../../api/tasks/guarding.ts';
import type { Client } from '../../client/client.ts';

export interface Exchange {
  readonly prompt: string;
  readonly response?: string;
  readonly context?: string;
  readonly conversation_id?: string;
  readonly user_id?: string;
  readonly model_name?: string;
}

export interface Validated {
  /** Null after a dry run. */
  readonly inference_id: string | null;
  readonly result: Verdict;
  /** These three come only from the guard. The texts are there when they were masked. */
  readonly action?: Action;
  readonly prompt?: string | undefined;
  readonly response?: string | undefined;
  readonly uncounted_rules?: UncountedRules | undefined;
  readonly prompt_results: RuleResult[];
  readonly response_results: RuleResult[];
}

/** Why an exchange would be refused, found before its prompt is logged without its response. */
export function exchangeProblem(exchange: Exchange): string | undefined {
  for (const [field, text] of Object.entries(exchange)) {
    const limit = ['prompt', 'response', 'context'].includes(field) ? LIMITS.textCharacters : LIMITS.nameCharacters;
    if (text?.length > limit) return `${field} has ${text.length} characters; the limit is ${limit}.`;
  }
  return undefined;
}

/** Hears of a prompt that is logged while its response is still to be checked, with the verdict if that never happens. */
export type HalfLogged = (verdict: Validated) => void;

/** Validates and logs a prompt, and then its response if there is one. */
export async function validateExchange(
  client: Client,
  task_id: string,
  exchange: Exchange,
  onHalfLogged?: HalfLogged,
): Promise<Validated> {
  const { prompt, conversation_id, user_id, response, context, model_name } = exchange;
  const asked = await client.call(validatePrompt, { params: { task_id }, body: { prompt, conversation_id, user_id } });
  const { inference_id } = asked;
  const unanswered = aggregate(counted(asked.rule_results)) === 'Fail' ? 'Fail' : 'Unavailable';
  if (response !== undefined)
    onHalfLogged?.({ inference_id, result: unanswered, prompt_results: asked.rule_results, response_results: [] });
  const answered =
    response === undefined
      ? undefined
      : await client.call(validateResponse, {
          params: { task_id, inference_id },
          body: { response, context, model_name },
        });
  const results = { prompt_results: asked.rule_results, response_results: answered?.rule_results ?? [] };
  const stages = [asked, answered].map((answer) => answer?.uncounted_rules ?? undefined);
  const uncounted = stages.find((each) => each?.observing) ?? stages[0];
  return { inference_id, ...judged(Object.values(results).flat(), uncounted), ...results };
}

/** Rules that only observe did run, and stop nothing. */
export function judged(
  results: readonly RuleResult[],
  uncounted: UncountedRules | undefined,
): Pick<Validated, 'result' | 'uncounted_rules'> {
  if (counted(results).length > 0 || !uncounted) return { result: aggregate(counted(results)) };
  return { result: uncounted.observing > 0 ? 'Pass' : 'Skipped', uncounted_rules: uncounted };
}

/** Checks an exchange through the guard route, where a masking rule masks. */
export async function guardExchange(
  client: Client,
  task: string,
  exchange: Exchange,
  store: boolean,
): Promise<Validated> {
  const answer = await client.call(guardTask, { params: { task }, body: { ...exchange, store } });
  const { inference_id, action, prompt, response, rule_results } = answer;
  const resultsAt = (wanted: string) =>
    rule_results.flatMap(({ stage, ...result }) => (stage === wanted ? [result] : []));
  const verdict = judged(rule_results, answer.uncounted_rules);
  const isMasked = action === 'mask';
  const allRan = rule_results.every(({ result }) => verdictOf(result) !== 'Unavailable');
  return {
    inference_id,
    ...verdict,
    ...(isMasked && { result: allRan ? 'Pass' : 'Unavailable' }),
    action,
    ...(isMasked && { prompt, response: typeof response === 'string' ? response : undefined }),
    prompt_results: resultsAt('prompt'),
    response_results: resultsAt('response'),
  };
}
