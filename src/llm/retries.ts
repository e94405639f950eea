import { setTimeout as sleep } from 'node:timers/promises';
import { ModelError } from './language-model.ts';

interface Patience {
  /** The wait before each further try, where the server names none. */
  readonly waitsMs: readonly number[];
  /** A server that asks for a longer wait is not tried again. */
  readonly longestMs: number;
}

/** Somebody's request is waiting for a judge. */
export const FOR_A_JUDGE: Patience = { waitsMs: [250, 1000], longestMs: 10_000 };
export const FOR_A_BATCH: Patience = { waitsMs: [500, 2000, 8000], longestMs: 120_000 };

/** Asks again while the model's server says that it is busy. */
export async function whileBusy<T>(patience: Patience, signal: AbortSignal, ask: () => Promise<T>): Promise<T> {
  for (const usualMs of patience.waitsMs) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ModelError && error.reason === 'busy')) throw error;
      const waitMs = error.waitMs ?? usualMs;
      if (waitMs > patience.longestMs) throw error;
      await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
  return ask();
}
