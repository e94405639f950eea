import { setTimeout as sleep } from 'node:timers/promises';
import { askedWaitMs } from '../net/retry-after.ts';
import { DroppedError } from '../net/transport.ts';
import type { RawAnswer } from './answers.ts';

const DELAYS_MS = [200, 800];
const PASSING_STATUSES = [429, 502, 503, 504];
const LONGEST_WAIT_MS = 10_000;

/** Sends a request, and where that is `safe` sends it again after a failure that may pass. */
export async function withRetries(
  send: () => Promise<RawAnswer>,
  safe: boolean,
  signal: AbortSignal,
): Promise<RawAnswer> {
  for (const delay of safe ? DELAYS_MS : []) {
    const answer = await send().catch((error: unknown) => {
      if (!(error instanceof DroppedError)) throw error;
    });
    const asked = askedWaitMs(answer?.retryAfter);
    if (answer && (!PASSING_STATUSES.includes(answer.status) || asked > LONGEST_WAIT_MS)) return answer;
    // Spread out, so that clients which failed together do not come back together.
    await sleep(Math.max(delay, asked) + Math.random() * delay * 0.25, undefined, { signal });
  }
  return send();
}
