import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { LIMITS } from '../../api/limits.ts';
import { type LanguageModel, ModelError } from '../../llm/language-model.ts';
import { FOR_A_JUDGE, whileBusy } from '../../llm/retries.ts';
import { Cancellation } from '../../net/cancellation.ts';
import { busy, stopping } from '../http-error.ts';

// Both are well below what the service admits, so a judge that hangs leaves room for the requests that need none.
const MOST_WAITING = LIMITS.requestsInFlight / 4;
const MOST_CHARACTERS = LIMITS.bytesInFlight / 8;

interface JudgeOptions {
  /** The length of the texts that are held while the judge is asked. */
  readonly characters: number;
  readonly timeoutMs: number;
  readonly signal: AbortSignal | undefined;
}

/** The work that is waiting for the language model. */
export class JudgeCalls {
  private readonly waiting = new Set<Cancellation>();
  private characters = 0;
  private closed = false;

  /** Gives `ask` a signal that fires when time is up, the caller has gone or the service stops. With no room it is a 503. */
  async run<T>({ characters, timeoutMs, signal }: JudgeOptions, ask: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.closed) throw stopping();
    if (this.waiting.size >= MOST_WAITING || this.characters >= MOST_CHARACTERS) throw busy();
    const call = new Cancellation([signal]);
    const late = () => call.abort(new ModelError(`The judge did not finish within ${timeoutMs / 1000} s.`));
    const limit = setTimeout(late, timeoutMs);
    this.waiting.add(call);
    this.characters += characters;
    try {
      const answer = await ask(call.signal);
      // A check turns a broken-off call into Unavailable, which is not what a stopping service should store.
      if (this.closed) throw stopping();
      signal?.throwIfAborted();
      return answer;
    } finally {
      clearTimeout(limit);
      call.release();
      this.waiting.delete(call);
      this.characters -= characters;
    }
  }

  close(): void {
    this.closed = true;
    for (const call of this.waiting) call.abort(stopping());
  }
}

/** A judge whose calls follow one signal and add up their tokens. */
export function metered(
  judge: LanguageModel,
  usage: NonNullable<RuleResult['usage']>,
  signal: AbortSignal,
): LanguageModel {
  return {
    name: judge.name,
    async complete(messages) {
      const completion = await whileBusy(FOR_A_JUDGE, signal, () => judge.complete(messages, signal));
      usage.prompt_tokens += completion.usage.prompt_tokens;
      usage.completion_tokens += completion.usage.completion_tokens;
      return completion;
    },
  };
}
