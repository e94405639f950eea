import { type CompletionOptions, CutOffError, type LanguageModel, type Message, ModelError } from './language-model.ts';

interface Conversation {
  readonly instructions: string;
  /** Pairs of a prompt and its reply, oldest first. */
  readonly history: readonly Message[];
  readonly prompt: string;
}

interface Asking extends CompletionOptions {
  readonly signal: AbortSignal | undefined;
  readonly timeoutMs: number;
}

const CUT_OFF_NOTICE = '[The model stopped here, at its limit of tokens.]';

/** A model's next reply in a conversation. */
export function converse(model: LanguageModel, conversation: Conversation, asking: Asking): Promise<string> {
  const { signal, timeoutMs, ...options } = asking;
  const limit = AbortSignal.timeout(timeoutMs);
  const stop = signal ? AbortSignal.any([signal, limit]) : limit;

  async function ask(history: readonly Message[]): Promise<string> {
    const messages: Message[] = [
      { role: 'system', content: conversation.instructions },
      ...history,
      { role: 'user', content: conversation.prompt },
    ];
    try {
      return (await model.complete(messages, stop, options)).text;
    } catch (error) {
      if (limit.aborted) throw new ModelError(`The language model did not answer within ${timeoutMs / 1000} s.`);
      if (error instanceof CutOffError && error.partial) return `${error.partial}\n\n${CUT_OFF_NOTICE}`;
      // A model with a short context gets the later half of the conversation, and so on down to none.
      if (error instanceof ModelError && error.reason === 'too-long' && history.length > 0)
        return ask(history.slice(2 * Math.ceil(history.length / 4)));
      throw error;
    }
  }
  return ask(conversation.history);
}
