import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 1000;

export type Lane = (signal: AbortSignal) => Promise<void>;

/** Runs each lane again and again, side by side, so that a slow one holds up no other. Gives the function that stops them. */
export function keepRunning(lanes: readonly Lane[], onFault: (error: unknown) => void): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const loops = lanes.map(async (lane) => {
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) await lane(signal).catch(onFault);
  });
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}
