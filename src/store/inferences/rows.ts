import type { Insertable, Selectable } from 'kysely';
import { readZonelessTime, zonelessTime } from '../../api/fields.ts';
import { shortId } from '../../api/ids.ts';
import { type Feedback, isPositive } from '../../api/inferences/feedback.ts';
import type { CallNotes, StageNotes } from '../../api/inferences/guard-notes.ts';
import type { Inference } from '../../api/inferences/inferences.ts';
import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { strongest } from '../../api/tasks/guarding.ts';
import type { Tables } from '../tables.ts';

// An inference on the wire, and the rows that hold it.

export type InferenceResponse = NonNullable<Inference['inference_response']>;

interface Place {
  readonly position: bigint;
  readonly project: number;
}

/** How an inference came into the store. */
interface Arrival {
  readonly change: number;
  readonly promptKey: string | undefined;
  readonly chatOwner: string | undefined;
  readonly importId: string | null | undefined;
}

export const PROMPT_STAGE = 0;
export const RESPONSE_STAGE = 1;

type InferenceRow = Insertable<Tables['inferences']>;

/** Null where there is nothing to note, as on the recorded routes. */
function notesColumn(notes: object): string | null {
  const json = JSON.stringify(notes, function (this: unknown, _, value: unknown) {
    return this === notes ? (value ?? undefined) : value;
  });
  return json === '{}' ? null : json;
}

function stageNotes({ action, unchecked, tool_calls, logged }: StageNotes): string | null {
  return action || unchecked || tool_calls || logged ? notesColumn({ action, unchecked, tool_calls, logged }) : null;
}

export function callNotes({ usage, upstream_ms, fault, metadata }: CallNotes): string | null {
  return (usage ?? upstream_ms ?? fault ?? metadata ?? null) === null
    ? null
    : notesColumn({ usage, upstream_ms, fault, metadata });
}

export const readNotes = <Notes extends StageNotes | CallNotes>(json: string | null): Partial<Notes> =>
  json === null ? {} : JSON.parse(json);

export function responseColumns(response: InferenceResponse | null | undefined) {
  return {
    response_id: response?.id ?? null,
    response_result: response?.result ?? '',
    response_tokens: response?.tokens ?? null,
    response_created_at: response?.created_at ?? null,
    response_updated_at: response?.updated_at ?? null,
    response_model_name: response?.model_name ?? null,
    response: response?.message ?? null,
    context: response?.context ?? null,
    response_notes: response ? stageNotes(response) : null,
  } satisfies Partial<InferenceRow>;
}

// The place is not spread into these rows: on Node 20 that took a fifth of a validation's time.
export function inferenceRow(
  inference: Inference,
  place: Place,
  { change, promptKey, chatOwner, importId }: Arrival,
): InferenceRow {
  const prompt = inference.inference_prompt;
  return {
    project: place.project,
    position: place.position,
    id: inference.id,
    short_id: shortId(inference.id),
    change,
    created_at: inference.created_at,
    updated_at: inference.updated_at,
    task_id: inference.task_id ?? null,
    conversation_id: inference.conversation_id ?? null,
    user_id: inference.user_id ?? null,
    model_name: inference.model_name ?? null,
    chat_owner: chatOwner ?? null,
    import_id: importId ?? null,
    prompt_key: promptKey ?? null,
    prompt_id: prompt.id,
    prompt_result: prompt.result,
    prompt_tokens: prompt.tokens ?? null,
    prompt_created_at: prompt.created_at,
    prompt_updated_at: prompt.updated_at,
    prompt: prompt.message,
    masked: prompt.action === 'mask' || inference.inference_response?.action === 'mask' ? 1 : null,
    call_notes: callNotes(inference),
    prompt_notes: stageNotes(prompt),
    ...responseColumns(inference.inference_response),
  };
}

export function resultRows(
  results: readonly RuleResult[],
  place: Place,
  stage: number,
): Insertable<Tables['rule_results']>[] {
  return results.map((result, ordinal) => ({
    project: place.project,
    position: place.position,
    stage,
    ordinal,
    rule_id: result.id,
    rule_name: result.name,
    rule_type: result.rule_type,
    scope: result.scope,
    result: result.result,
    latency_ms: result.latency_ms,
    engine: result.engine ?? null,
    sent_tokens: result.usage?.prompt_tokens ?? null,
    received_tokens: result.usage?.completion_tokens ?? null,
    observed: Number(result.observed ?? false),
    details: result.details ? JSON.stringify(result.details) : null,
  }));
}

export function allResultRows(
  { inference_prompt, inference_response }: Inference,
  place: Place,
): Insertable<Tables['rule_results']>[] {
  return [
    ...resultRows(inference_prompt.prompt_rule_results, place, PROMPT_STAGE),
    ...resultRows(inference_response?.response_rule_results ?? [], place, RESPONSE_STAGE),
  ];
}

export function feedbackRow(feedback: Feedback, place: Place): Insertable<Tables['feedback']> {
  return {
    project: place.project,
    position: place.position,
    id: feedback.id,
    target: feedback.target,
    score: feedback.score,
    positive: Number(isPositive(feedback)),
    user_id: feedback.user_id ?? null,
    created_at: readZonelessTime(feedback.created_at),
    updated_at: readZonelessTime(feedback.updated_at),
    reason: feedback.reason ?? '',
    rule_id: feedback.rule_id ?? null,
    rule_name: feedback.rule_name ?? null,
  };
}

export function toFeedback(row: Selectable<Tables['feedback']>, inferenceId: string): Feedback {
  return {
    id: row.id,
    inference_id: inferenceId,
    target: row.target,
    score: row.score,
    reason: row.reason,
    user_id: row.user_id,
    created_at: zonelessTime(row.created_at),
    updated_at: zonelessTime(row.updated_at),
    ...(row.rule_id !== null && { rule_id: row.rule_id, rule_name: row.rule_name }),
  };
}

function toResult(row: Selectable<Tables['rule_results']>): RuleResult {
  return {
    id: row.rule_id,
    name: row.rule_name,
    rule_type: row.rule_type,
    scope: row.scope,
    result: row.result,
    latency_ms: row.latency_ms,
    details: row.details === null ? null : { score: null, ...JSON.parse(row.details) },
    ...(row.engine !== null && { engine: row.engine }),
    ...(row.sent_tokens !== null && {
      usage: { prompt_tokens: row.sent_tokens, completion_tokens: row.received_tokens ?? 0 },
    }),
    ...(row.observed === 1 && { observed: true }),
  };
}

export function toInference(
  row: Selectable<Tables['inferences']> & { task_name: string | null },
  results: readonly Selectable<Tables['rule_results']>[],
  feedback: readonly Selectable<Tables['feedback']>[],
): Inference {
  const resultsAt = (stage: number) => results.filter((result) => result.stage === stage).map(toResult);
  const promptNotes = readNotes<StageNotes>(row.prompt_notes);
  const responseNotes = readNotes<StageNotes>(row.response_notes);
  const actions = [promptNotes.action, responseNotes.action];
  return {
    id: row.id,
    result: row.prompt_result === 'Pass' && row.response_result !== 'Fail' ? 'Pass' : 'Fail',
    created_at: row.created_at,
    updated_at: row.updated_at,
    task_id: row.task_id,
    task_name: row.task_name,
    conversation_id: row.conversation_id,
    inference_prompt: {
      id: row.prompt_id,
      inference_id: row.id,
      result: row.prompt_result,
      created_at: row.prompt_created_at,
      updated_at: row.prompt_updated_at,
      message: row.prompt,
      prompt_rule_results: resultsAt(PROMPT_STAGE),
      tokens: row.prompt_tokens,
      ...promptNotes,
    },
    inference_response:
      row.response_id === null
        ? null
        : {
            id: row.response_id,
            inference_id: row.id,
            result: row.response_result,
            created_at: row.response_created_at ?? row.updated_at,
            updated_at: row.response_updated_at ?? row.updated_at,
            message: row.response ?? '',
            context: row.context ?? '',
            response_rule_results: resultsAt(RESPONSE_STAGE),
            tokens: row.response_tokens,
            model_name: row.response_model_name,
            ...responseNotes,
          },
    inference_feedback: feedback.map((item) => toFeedback(item, row.id)),
    user_id: row.user_id,
    model_name: row.model_name,
    ...(actions.some(Boolean) && { action: strongest(actions) }),
    ...readNotes<CallNotes>(row.call_notes),
  };
}
