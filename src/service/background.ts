import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 1000;

/** `leaveRunning` takes work that outlasts this round of the lane. Its fault is reported, and stopping waits for it. */
export type Lane = (signal: AbortSignal, leaveRunning: (work: Promise<void>) => void) => Promise<void>;

/** Runs each lane again and again, side by side, so that a slow one holds up no other. Gives the function that stops them. */
export function keepRunning(lanes: readonly Lane[], onFault: (error: unknown) => void): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  // Each piece of work that is under way may listen.
  setMaxListeners(0, signal);
  const running = new Set<Promise<void>>();
  function leaveRunning(work: Promise<void>): void {
    const watched = work.catch(onFault).finally(() => running.delete(watched));
    running.add(watched);
  }
  const loops = lanes.map(async (lane) => {
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) await lane(signal, leaveRunning).catch(onFault);
  });
  return async () => {
    stopping.abort();
    await Promise.all(loops);
    await Promise.all(running);
  };
}

interface ProjectWork {
  /** How many projects are served at one time. */
  readonly mostAtOnce: number;
  /** The projects that have work waiting. */
  find(): Promise<readonly number[]>;
  /** Does some of one project's work. What it leaves is found again. */
  takeTurn(project: number, signal: AbortSignal): Promise<void>;
}

/** A lane in which projects work side by side. Where there are too many, each goes to the back after its turn. */
export function laneByProject({ mostAtOnce, find, takeTurn }: ProjectWork): Lane {
  const waiting = new Set<number>();
  const working = new Set<number>();
  return async (signal, leaveRunning) => {
    function startTurns(): void {
      for (const project of waiting) {
        if (working.size >= mostAtOnce || signal.aborted) return;
        waiting.delete(project);
        working.add(project);
        leaveRunning(
          takeTurn(project, signal).finally(() => {
            working.delete(project);
            startTurns();
          }),
        );
      }
    }
    for (const project of await find()) if (!working.has(project)) waiting.add(project);
    startTurns();
  };
}
