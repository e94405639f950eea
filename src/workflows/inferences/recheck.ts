import type { Inference } from '../../api/inferences/inferences.ts';
import { counted, type RuleResult } from '../../api/inferences/rule-result.ts';
import { validateStateless } from '../../api/inferences/validation.ts';
import { LIMITS } from '../../api/limits.ts';
import { listDefaultRules } from '../../api/tasks/rules.ts';
import type { Stage } from '../../api/tasks/stages.ts';
import type { Task } from '../../api/tasks/tasks.ts';
import type { Client } from '../../client/client.ts';
import { AnswerError } from '../../client/errors.ts';
import { allTasks } from '../../client/tasks.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { callsText } from '../../text/tool-calls.ts';
import { t } from '../../text/translate.ts';
import type { AnyRule } from '../policy/written.ts';
import { requireUnderstood } from '../tasks/arthur-refusal.ts';
import { draftOf } from '../tasks/draft.ts';
import { findTask } from '../tasks/find-task.ts';
import { type Exchange, judged, type Validated } from './validate.ts';

type Checkable = AnyRule & { readonly id?: string; readonly scope?: string };

/** An exchange to check again. `calls` are its reply's tool calls as text; without it, they are read from the response. */
type Replayed = Partial<Exchange> & { readonly calls?: string | undefined };

/** The text that a rule reads at a stage. */
export function textFor(rule: AnyRule, stage: Stage, exchange: Replayed): string | undefined {
  return describeRuleType(rule.type).readsToolCalls ? (exchange.calls ?? exchange[stage]) : exchange[stage];
}

/** Runs those of some rules that apply to a stage, storing nothing. A text that is missing or too long gives Unavailable. */
export async function checkStage(
  client: Client,
  all: readonly Checkable[],
  stage: Stage,
  exchange: Replayed,
  signal?: AbortSignal,
): Promise<RuleResult[]> {
  const results: RuleResult[] = [];
  for (const text of new Set(all.map((rule) => textFor(rule, stage, exchange)))) {
    const rules = all.filter((rule) => textFor(rule, stage, exchange) === text);
    results.push(...(await checkText(client, rules, stage, { ...exchange, [stage]: text }, signal)));
  }
  return results;
}

async function checkText(
  client: Client,
  all: readonly Checkable[],
  stage: Stage,
  exchange: Partial<Exchange>,
  signal?: AbortSignal,
): Promise<RuleResult[]> {
  const text = exchange[stage];
  const rules = text === undefined ? [] : all.filter((rule) => rule[`apply_to_${stage}`]);
  const own = ({ id = '', name, type, scope = 'task', observe }: Checkable) => ({
    id,
    name,
    rule_type: type,
    scope,
    ...(observe && { observed: true }),
  });
  if (!text || text.length > LIMITS.statelessCharacters) {
    const message = text
      ? t('The text has over {{limit}} characters.', { limit: String(LIMITS.statelessCharacters) })
      : t('The log does not hold the text.');
    return rules.map((rule) => ({ ...own(rule), result: 'Unavailable', latency_ms: 0, details: { message } }));
  }
  for (const rule of rules) await requireUnderstood(client, draftOf(rule));
  const results: RuleResult[] = [];
  for (let at = 0; at < rules.length; at += LIMITS.checksPerCall) {
    const some = rules.slice(at, at + LIMITS.checksPerCall);
    const body = {
      [stage]: text,
      context: (stage === 'response' && exchange.context) || undefined,
      checks: some.map(draftOf),
    };
    const answer = await client.call(validateStateless, { body }, signal);
    if (answer.results.length !== some.length)
      throw new AnswerError('The server answered without a result for each rule.');
    results.push(...answer.results.map((result, index) => ({ ...result, ...own(some[index] as Checkable) })));
  }
  return results;
}

/** A text that was logged masked is not the one that was checked, so it is empty here like one that was not logged. */
export function exchangeOf({ inference_prompt: prompt, inference_response: response }: Inference): Exchange & Replayed {
  const asked = { prompt: prompt.logged ? '' : prompt.message };
  if (!response) return asked;
  if (response.logged) return { ...asked, response: '', calls: '' };
  const calls = callsText(response.tool_calls ?? []);
  return { ...asked, response: response.message, context: response.context ?? undefined, calls };
}

/** An inference's task. Where that is archived, as after an import, the live task of the same name stands for it. */
export async function taskOf(client: Client, { task_id, task_name }: Inference): Promise<Task | undefined> {
  if (!task_id) return undefined;
  const [own] = await allTasks(client, { task_ids: [task_id] });
  return own ?? findTask(client, task_name ?? task_id);
}

/** Some rules on an exchange. Nothing is stored. */
export async function checkExchange(
  client: Client,
  rules: readonly Checkable[],
  exchange: Replayed,
  signal?: AbortSignal,
): Promise<Validated> {
  const prompt_results = await checkStage(client, rules, 'prompt', exchange, signal);
  const response_results = await checkStage(client, rules, 'response', exchange, signal);
  const results = [...prompt_results, ...response_results];
  const observing = results.filter(({ observed }) => observed).length;
  const { result } = judged(results, { observing, other_stage: 0 });
  return { inference_id: null, result, prompt_results, response_results };
}

/** Today's rules on a logged inference. Nothing is stored. */
export async function recheck(client: Client, inference: Inference, signal?: AbortSignal): Promise<Validated> {
  const all = (await taskOf(client, inference))?.rules ?? (await client.call(listDefaultRules, {}, signal));
  const rules = all.filter(({ enabled }) => enabled !== false);
  const checked = {
    ...(await checkExchange(client, rules, exchangeOf(inference), signal)),
    inference_id: inference.id,
  };
  const results = counted([...checked.prompt_results, ...checked.response_results]);
  const isMask = ({ id, result }: RuleResult) =>
    isMaskIn(
      inference,
      rules.find((rule) => rule.id === id),
      result,
    );
  const onlyMasks = results.some(isMask) && results.every((each) => each.result === 'Pass' || isMask(each));
  return onlyMasks ? { ...checked, result: 'Pass', action: 'mask' } : checked;
}

/** Whether a rule's result means a mask. It does only in an inference that came through the guard. */
export const isMaskIn = (inference: Inference, rule: AnyRule | undefined, result: string): boolean =>
  result === 'Fail' && rule?.action === 'mask' && Boolean(inference.action);
