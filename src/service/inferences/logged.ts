import type { Inference } from '../../api/inferences/inferences.ts';
import { counted, type RuleResult } from '../../api/inferences/rule-result.ts';
import type { PromptRequest, ResponseRequest, Validation } from '../../api/inferences/validation.ts';
import { storedResult } from '../../api/inferences/verdict.ts';
import { OWN_PREFIX } from '../../api/operation.ts';
import { newId } from '../../store/ids.ts';
import { locate } from '../../store/inferences/read.ts';
import {
  locateUnanswered,
  recordPrompt,
  recordResponse,
  repeatedPrompt,
  repeatedResponse,
} from '../../store/inferences/record.ts';
import type { InferenceResponse } from '../../store/inferences/rows.ts';
import type { RulesRun } from '../engines/run-rule.ts';
import { LogFilter } from '../guard/log-mode.ts';
import { policyFor, type TaskPolicy, uncountedRules } from '../tasks/rule-cache.ts';
import { withKey } from './idempotency.ts';
import { type Checker, countLogged, runStage } from './stage.ts';

const MESSAGES_IGNORED = `This route does not check messages. Send them to POST ${OWN_PREFIX}/tasks/{task}/guard.`;

const uncheckedIn = ({ messages }: { messages?: unknown }) => (messages ? ['messages'] : undefined);

function stageRecord(inferenceId: string, time: number, message: string, { results, tokens }: RulesRun) {
  return {
    id: newId(),
    inference_id: inferenceId,
    result: storedResult(counted(results)),
    created_at: time,
    updated_at: time,
    message,
    tokens,
  };
}

/** A validation answer has no observed results and no null fields, also when it is read back for a repeated call. */
function asAnswered(results: readonly RuleResult[]): RuleResult[] {
  return counted(results).map(({ details, ...result }) => ({
    ...result,
    details: details ? { ...details, score: details.score ?? undefined } : undefined,
  }));
}

/** A new inference, not yet stored. */
async function checkedPrompt(checker: Checker, taskId: string | null, request: PromptRequest): Promise<Inference> {
  const run = await runStage(checker, taskId, 'prompt', { text: request.prompt });
  const now = Date.now();
  const id = newId();
  const prompt = {
    ...stageRecord(id, now, request.prompt, run),
    prompt_rule_results: run.results,
    unchecked: uncheckedIn(request),
  };
  return {
    id,
    result: prompt.result,
    created_at: now,
    updated_at: now,
    task_id: taskId,
    conversation_id: request.conversation_id,
    user_id: request.user_id,
    inference_prompt: prompt,
    inference_feedback: [],
  };
}

async function checkedResponse(
  checker: Checker,
  taskId: string | null,
  inferenceId: string,
  request: ResponseRequest,
): Promise<InferenceResponse> {
  const context = request.context ?? '';
  const run = await runStage(checker, taskId, 'response', { text: request.response, context, toolCalls: [] });
  return {
    ...stageRecord(inferenceId, Date.now(), request.response, run),
    context,
    response_rule_results: run.results,
    model_name: request.model_name,
    unchecked: uncheckedIn(request),
  };
}

/** A log that keeps no whole text cannot tell a repeat from another request under the same key, so the text joins the key. */
function keyFor(task: TaskPolicy, key: string | undefined, text: string): string | undefined {
  return key === undefined || task.settings.log === 'full' ? key : `${key}\n${text}`;
}

export async function validateAndLogPrompt(
  checker: Checker,
  taskId: string | null,
  request: PromptRequest,
  idempotencyKey: string | undefined,
): Promise<Validation> {
  const { store, caller } = checker;
  const task = await policyFor(store, taskId, caller.revision);
  const inference = await withKey(checker, keyFor(task, idempotencyKey, request.prompt), async (key) => {
    const earlier = key && (await repeatedPrompt(store, task.id, request, key));
    if (earlier) return earlier;
    const checked = await checkedPrompt(checker, task.id, request);
    const stored = await recordPrompt(store, await new LogFilter(checker, task).inference(checked), key?.stored);
    if (stored.id !== checked.id) return stored;
    countLogged(checker, task, checked);
    return checked;
  });
  const results = asAnswered(inference.inference_prompt.prompt_rule_results);
  return {
    inference_id: inference.id,
    rule_results: results,
    uncounted_rules: uncountedRules(task, ['prompt'], results),
    warning: request.messages ? MESSAGES_IGNORED : undefined,
    user_id: inference.user_id ?? undefined,
  };
}

/** With no task, the inference may be of any, and its own task's rules apply. */
export async function validateAndLogResponse(
  checker: Checker,
  givenTaskId: string | undefined,
  inferenceId: string,
  request: ResponseRequest,
  idempotencyKey: string | undefined,
): Promise<Validation> {
  const { store, caller } = checker;
  const taskId = givenTaskId ?? (await locate(store.db, store.project, inferenceId))?.taskId ?? null;
  const task = await policyFor(store, taskId, caller.revision);
  const response = await withKey(checker, keyFor(task, idempotencyKey, request.response), async (key) => {
    // Refused before any check runs; the write asks again, in case another response got there first.
    const { answered, position } = await locateUnanswered(store.db, store.project, inferenceId, task.id, key);
    if (answered) return repeatedResponse(store.db, position, request.response);
    const checked = await checkedResponse(checker, task.id, inferenceId, request);
    const completion = await new LogFilter(checker, task).completion({ response: checked, notes: {} });
    const stored = await recordResponse(store, task.id, completion, key);
    if (stored.id !== checked.id) return stored;
    countLogged(checker, task, { inference_response: checked });
    return checked;
  });
  const results = asAnswered(response.response_rule_results);
  return {
    inference_id: inferenceId,
    rule_results: results,
    uncounted_rules: uncountedRules(task, ['response'], results),
    warning: request.messages ? MESSAGES_IGNORED : undefined,
    model_name: response.model_name ?? undefined,
  };
}
