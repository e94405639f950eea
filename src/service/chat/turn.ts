import { type ChatAnswer, type ChatRequest, FILTER_NOTICE } from '../../api/chat/chat.ts';
import { BLOCKED_NOTICE, historyIn, REMEMBERED_TURNS } from '../../api/chat/history.ts';
import { counted, type RuleResult } from '../../api/inferences/rule-result.ts';
import { LIMITS } from '../../api/limits.ts';
import { converse } from '../../llm/converse.ts';
import { ModelError } from '../../llm/language-model.ts';
import { recordTurn, refuseForeign } from '../../store/chat/conversations.ts';
import { requireUsable } from '../../store/chat/documents.ts';
import { findInferences } from '../../store/inferences/query.ts';
import type { Turn } from '../guard/conversation.ts';
import { type Decision, Guard } from '../guard/guard.ts';
import { Slots } from '../guard/slots.ts';
import { StreamedText } from '../guard/streamed-text.ts';
import { HttpError } from '../http-error.ts';
import { ownerOf } from '../identity/caller.ts';
import { countLogged } from '../inferences/stage.ts';
import type { Context } from '../route.ts';
import { liveChatTask } from './chat-task.ts';
import { chatModelOf, instructionsWith, replyWithoutModel } from './reply.ts';
import { retrieve } from './retrieval/retrieve.ts';

/** A chat answer has its null fields, and no observed results. */
const withNulls = (results: readonly RuleResult[] = []): RuleResult[] =>
  counted(results).map((result) => ({
    ...result,
    details: result.details ? { score: null, ...result.details } : null,
  }));

/** Takes a reply's pieces, and passes on each stretch once it has passed its checks. After one that fails, it is silent. */
function checkedAsWritten(guard: Guard, onText: (text: string) => void): (piece: string) => Promise<void> {
  const reply = new StreamedText(guard);
  let isHeld = guard.needsWholeReply;
  return async (piece) => {
    if (isHeld) return;
    reply.add(piece);
    const { text, blockedBy } = await reply.advance();
    isHeld = blockedBy !== undefined;
    if (text) onText(text);
  };
}

/** Chat shows a reply that fails, with its verdict. What a rule masks stays masked in it all the same. */
async function checkReply(guard: Guard, text: string): Promise<{ decision: Decision; shown: string }> {
  const part = { kind: 'text', text } as const;
  const decision = await guard.checkReply([part]);
  if (decision.action !== 'block') return { decision, shown: decision.replacements.get(part) ?? text };
  return { decision, shown: guard.release(part, (await guard.checkPiece(part)).findings) };
}

/** Retrieves, checks the prompt, asks the model, checks the reply and stores. A turn that fails or is cancelled stores nothing. */
export async function takeTurn(
  context: Context,
  request: ChatRequest,
  onText?: (text: string) => void,
): Promise<ChatAnswer> {
  const { store, caller, signal } = context;
  const { user_prompt, conversation_id } = request;
  const owner = ownerOf(caller);
  await refuseForeign(store.db, store.project, conversation_id, owner);
  const sources = await requireUsable(store, owner, request.file_ids);
  const guard = await Guard.open(context, await liveChatTask(store));
  const engines = await context.engines();
  const { model, room = 0 } = chatModelOf(engines) ?? {};
  const retrieved = await retrieve(store, engines, sources, user_prompt);
  const latest = { sort: 'desc', page: 0, page_size: REMEMBERED_TURNS, include_count: false } as const;
  const { inferences: earlier } = await findInferences(store, { ...latest, conversation_id, chat_owner: owner });

  // The guard masks these three in place.
  const passages = retrieved.passages.map((passage) => ({ ...passage }));
  const history = historyIn(earlier, room);
  const prompt = { role: 'user', content: user_prompt } as const;
  const slots = new Slots();
  const asked = await guard.checkPrompt([
    ...passages.map((passage): Turn => ({ role: 'system', parts: slots.field(passage, 'context') })),
    ...[...history, prompt].map((message) => ({ role: message.role, parts: slots.field(message, 'content') })),
  ]);
  slots.fill(asked.replacements);

  async function finish(shown: string, answered?: Decision): Promise<ChatAnswer> {
    signal.throwIfAborted();
    const model_name = (answered && model?.name) ?? null;
    const cited = answered ? retrieved.passages : [];
    const inference = await guard.inference({ user_id: caller.id, conversation_id, model_name });
    await recordTurn(store, owner, { ...inference, conversation_id }, cited);
    countLogged(context, guard.task, inference);
    return {
      inference_id: inference.id,
      conversation_id,
      timestamp: inference.updated_at,
      retrieved_context: cited.map(({ key: _, ...passage }) => passage),
      llm_response: shown,
      prompt_results: withNulls(asked.results),
      response_results: withNulls(answered?.results),
      model_name,
      ...(prompt.content !== user_prompt && { masked_prompt: prompt.content }),
      ...(answered?.action === 'mask' && { response_masked: true }),
    };
  }

  if (asked.action === 'block') return { ...(await finish(BLOCKED_NOTICE)), blocked: true };

  let reply = replyWithoutModel(passages, retrieved.matching);
  try {
    const conversation = { instructions: instructionsWith(passages), history, prompt: prompt.content };
    const asking = { signal, timeoutMs: LIMITS.replyMilliseconds, onText: onText && checkedAsWritten(guard, onText) };
    if (model) reply = await converse(model, conversation, asking);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.reason === 'filtered') return finish(FILTER_NOTICE);
    throw new HttpError(400, error.message);
  }
  const { decision, shown } = await checkReply(guard, reply);
  return finish(shown, decision);
}
