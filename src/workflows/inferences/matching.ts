import { shortId } from '../../api/ids.ts';
import { isPositive } from '../../api/inferences/feedback.ts';
import {
  type Inference,
  type InferenceFilter,
  metadataPair,
  resultsOf,
  shownResult,
} from '../../api/inferences/inferences.ts';

// The log's filters, applied here where a server does not apply them.

const among = (chosen: readonly string[] | undefined, value: string | null | undefined): boolean =>
  !chosen?.length || chosen.includes(value ?? '');

function hasMetadata({ metadata }: Inference, pair: string): boolean {
  const { key, value } = metadataPair(pair);
  const held = metadata?.[key] ?? undefined;
  return (typeof held === 'string' ? held : JSON.stringify(held)) === value;
}

/** Our own filters, for a server that would silently ignore them. */
export function passesOwnFilters(inference: Inference, filter: InferenceFilter): boolean {
  const { result, rule_name, rule_types, rule_statuses, search, feedback, short_id, model_name, metadata } = filter;
  const texts = [inference.inference_prompt.message, inference.inference_response?.message ?? ''];
  return (
    (!result || inference.result === result || shownResult(inference) === result) &&
    (!model_name || [inference.model_name, inference.inference_response?.model_name].includes(model_name)) &&
    (!metadata || metadata.every((pair) => hasMetadata(inference, pair))) &&
    (!short_id || shortId(inference.id) === short_id.toLowerCase()) &&
    (!feedback || inference.inference_feedback.some((item) => isPositive(item) === (feedback === 'up'))) &&
    (!search || texts.some((text) => text.toLowerCase().includes(search.toLowerCase()))) &&
    (!rule_name ||
      resultsOf(inference).some(
        (rule) => rule.name === rule_name && among(rule_types, rule.rule_type) && among(rule_statuses, rule.result),
      ))
  );
}

/** The filters that every server has. They are for an inference that was fetched by its id, which ignores them. */
export function passesCommonFilters(inference: Inference, filter: InferenceFilter): boolean {
  const { task_name, conversation_id, user_id, rule_types, rule_statuses } = filter;
  const { start_time = 0, end_time = Number.POSITIVE_INFINITY } = filter;
  const asksForRule = Boolean(rule_types?.length || rule_statuses?.length);
  return (
    inference.created_at >= start_time &&
    inference.created_at < end_time &&
    among(filter.task_ids, inference.task_id) &&
    among(filter.prompt_statuses, inference.inference_prompt.result) &&
    among(filter.response_statuses, inference.inference_response?.result) &&
    (!task_name || (inference.task_name ?? '').toLowerCase().includes(task_name.toLowerCase())) &&
    (!conversation_id || inference.conversation_id === conversation_id) &&
    (!user_id || inference.user_id === user_id) &&
    (!asksForRule ||
      resultsOf(inference).some((rule) => among(rule_types, rule.rule_type) && among(rule_statuses, rule.result)))
  );
}
