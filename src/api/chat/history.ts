import type { Inference } from '../inferences/inferences.ts';
import { counted, type RuleResult } from '../inferences/rule-result.ts';

export const REMEMBERED_TURNS = 50;
export const HISTORY_CHARACTERS = { endpoint: 12_000, local: 2000 };
export const CHAT_ROLE = 'You are a helpful assistant.';
export const BLOCKED_NOTICE = 'The prompt did not pass its checks, so it was not sent to the model.';

interface EarlierMessage {
  readonly role: 'user' | 'assistant';
  readonly content: string;
}

export const allPass = (results: readonly RuleResult[]): boolean =>
  counted(results).every(({ result }) => ['Pass', 'Skipped'].includes(result));

/** The latest turns that fit, oldest first. A turn in which a check failed or could not run is left out whole. */
export function historyIn(newestFirst: readonly Inference[], room: number): EarlierMessage[] {
  const messages: EarlierMessage[] = [];
  let left = room;
  for (const { inference_prompt: prompt, inference_response: reply } of newestFirst) {
    if (!reply?.model_name || prompt.message === '' || reply.message === '') continue;
    if (prompt.action !== 'mask' && !allPass(prompt.prompt_rule_results)) continue;
    if (reply.action !== 'mask' && !allPass(reply.response_rule_results)) continue;
    left -= prompt.message.length + reply.message.length;
    if (left < 0) break;
    messages.unshift({ role: 'user', content: prompt.message }, { role: 'assistant', content: reply.message });
  }
  return messages;
}
