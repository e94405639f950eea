import { randomUUID } from 'node:crypto';
import { type ChatAnswer, FILTER_NOTICE } from '../../api/chat/chat.ts';
import { type Inference, queryInferences } from '../../api/inferences/inferences.ts';
import { counted, type RuleResult } from '../../api/inferences/rule-result.ts';
import { aggregate, type Verdict } from '../../api/inferences/verdict.ts';
import { LIMITS } from '../../api/limits.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { hasStatus } from '../../client/errors.ts';
import type { Target } from '../../config/target.ts';
import { InputError } from '../../errors/input-error.ts';
import type { ProfileState } from '../../profiles/state.ts';
import { t } from '../../text/translate.ts';
import { eachInference } from '../inferences/log.ts';
import type { ChatBackend, Listening } from './backend.ts';

export const DEMO_CONVERSATION = 'demo-chat';

export interface ChatMessage {
  readonly inferenceId: string;
  readonly isReply: boolean;
  readonly text: string;
  readonly time: number;
  readonly results: readonly RuleResult[];
  /** A prompt that was stopped by its checks. */
  readonly blocked?: boolean;
  /** A rule masked some of it, and none blocks it. */
  readonly masked?: boolean;
  /** A masked prompt as the model saw it. The log does not keep this. */
  readonly sentAs?: string | undefined;
  /** A reply whose text may differ from the one that was checked. */
  readonly rewritten?: boolean;
  /** Of the latest feedback. */
  readonly score?: number | undefined;
}

/** The conversation that a profile is in, if any. */
export function conversationIn({ conversationId }: ProfileState, target: Target): string | undefined {
  const untouchedDemo = conversationId === undefined && target.kind === 'embedded' && target.name === 'demo';
  return untouchedDemo ? DEMO_CONVERSATION : (conversationId ?? undefined);
}

export function messagesOf(inference: Inference): ChatMessage[] {
  const { id: inferenceId, inference_prompt: prompt, inference_response: reply } = inference;
  const score = inference.inference_feedback.at(-1)?.score;
  const asked = {
    inferenceId,
    isReply: false,
    text: prompt.message,
    time: prompt.created_at,
    results: prompt.prompt_rule_results,
    masked: prompt.action === 'mask',
  };
  if (!reply && prompt.result !== 'Pass') return [{ ...asked, blocked: true, score }];
  const time = reply?.created_at ?? prompt.created_at;
  return [
    asked,
    {
      inferenceId,
      isReply: true,
      text: reply?.message ?? '',
      time,
      results: reply?.response_rule_results ?? [],
      masked: reply?.action === 'mask',
      score,
    },
  ];
}

export function messagesOfAnswer(prompt: string, answer: ChatAnswer): ChatMessage[] {
  const turn = { inferenceId: answer.inference_id, time: answer.timestamp };
  const sentAs = answer.masked_prompt ?? undefined;
  const asked = { ...turn, isReply: false, text: prompt, results: answer.prompt_results, masked: !!sentAs, sentAs };
  if (answer.blocked) return [{ ...asked, blocked: true }];
  const reply = { text: answer.llm_response ?? '', results: answer.response_results, masked: !!answer.response_masked };
  return [asked, { ...turn, ...reply, isReply: true, rewritten: reply.masked || asked.masked }];
}

/** A message that no rule looked at has passed, and so has one that was only masked. */
export function verdictOfMessage({ results, masked }: ChatMessage): Verdict {
  return masked || counted(results).length === 0 ? 'Pass' : aggregate(counted(results));
}

/** A conversation's turns, oldest first. */
export async function historyOf(client: Client, conversation_id: string, signal?: AbortSignal): Promise<Inference[]> {
  const own_chat = (await offers(client, queryInferences, 'own_chat')) || undefined;
  const turns = [];
  for await (const turn of eachInference(client, { conversation_id, own_chat }, { sort: 'desc', signal }))
    turns.push(turn);
  return turns.reverse();
}

interface SendOptions extends Listening {
  readonly prompt: string;
  /** Without one, a conversation starts. */
  readonly conversation: string | undefined;
  /** The conversation was only remembered, so if another user of this profile left it, a new one starts. */
  readonly remembered: boolean;
  readonly documents: readonly string[];
}

/** One turn. Whatever keeps the model from answering is an error, its content filter too. */
export async function sendMessage(chat: ChatBackend, sending: SendOptions): Promise<ChatAnswer> {
  const { prompt, conversation, remembered, documents } = sending;
  if (prompt.trim() === '') throw new InputError(t('The message is blank.'));
  if (prompt.length > LIMITS.statelessCharacters)
    throw new InputError(
      t('The message has {{length}} characters; the limit is {{limit}}.', {
        length: String(prompt.length),
        limit: String(LIMITS.statelessCharacters),
      }),
    );
  const body = { user_prompt: prompt, conversation_id: conversation ?? randomUUID(), file_ids: [...documents] };
  let answer: ChatAnswer;
  try {
    answer = await chat.send(body, sending);
  } catch (error) {
    if (hasStatus(error, 403) && remembered && conversation)
      return sendMessage(chat, { ...sending, conversation: undefined });
    // On this route a 400 is the model's failure or the server's set-up, not bad input.
    if (!hasStatus(error, 400)) throw error;
    throw new Error(
      error.message.replace(
        /^Task ID is required$/,
        t('No task guards chat. Choose one with: handrail chat task TASK'),
      ),
    );
  }
  if (answer.llm_response === FILTER_NOTICE && answer.response_results.length === 0)
    throw new Error(t("The language model's content filter refused this. Change the message and try again."));
  return answer;
}
