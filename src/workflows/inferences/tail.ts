import { setTimeout as sleep } from 'node:timers/promises';
import type { Inference, InferenceFilter } from '../../api/inferences/inferences.ts';
import { getChanges } from '../../api/inferences/traffic.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { ApiError } from '../../client/errors.ts';
import { wireQuery } from '../../client/inference-paging.ts';
import { eachInference, pageOfLog } from './log.ts';

/** On an Arthur engine: how far behind the newest row a late commit or a late response is still noticed. */
const LOOK_BACK_MS = 300_000;
// Where that is more than a request's worth of rows, most polls read only the last few seconds.
const BUSY = { rows: 500, lookBackMs: 10_000, pollsPerSweep: 20 };
const REMEMBERED_ROWS = 200_000;

interface FollowOptions {
  readonly signal: AbortSignal;
  readonly intervalMs?: number;
  /** Everything that comes from now on will be seen. */
  onReady?(): void;
  /** The connection was lost, or with no error is back. */
  onConnection?(error?: unknown): void;
}

/** One round: rows that may be new or changed, oldest first. It keeps its place, so a failed round loses nothing. */
type Poll = () => AsyncGenerator<Inference>;

async function byChanges(client: Client, filter: InferenceFilter, signal: AbortSignal): Promise<Poll> {
  let after = (await client.call(getChanges, {}, signal)).next;
  return async function* () {
    for (let more = true; more; ) {
      const answer = await client.call(getChanges, { query: { ...wireQuery(filter), after } }, signal);
      yield* answer.inferences;
      [after, more] = [answer.next, answer.more];
    }
  };
}

/** Places are the server's own timestamps, so the two clocks need not agree. */
async function byTime(client: Client, filter: InferenceFilter, signal: AbortSignal): Promise<Poll> {
  const newest = async () => (await pageOfLog(client, {}, 0, 1, { sort: 'desc', signal }))[0]?.created_at ?? 0;
  let swept = await newest();
  let polled = swept;
  let pollsUntilSweep = 0;
  return async function* () {
    const sweeps = pollsUntilSweep === 0;
    // A row dated in the future must not carry the window away from the present.
    const mark = Math.min(await newest(), Date.now());
    const start_time = Math.max(
      filter.start_time ?? 0,
      sweeps ? Math.min(swept, mark) - LOOK_BACK_MS : polled - BUSY.lookBackMs,
    );
    let read = 0;
    yield* eachInference(
      client,
      { ...filter, start_time },
      {
        sort: 'asc',
        signal,
        onProgress: (rows) => {
          read = rows;
        },
      },
    );
    polled = mark;
    if (sweeps) swept = mark;
    pollsUntilSweep = sweeps ? (read > BUSY.rows ? BUSY.pollsPerSweep : 0) : pollsUntilSweep - 1;
  };
}

const mayPass = (error: unknown) => !(error instanceof ApiError) || error.status >= 500 || error.status === 429;

/**
 * Each matching inference as it comes, and again when its response does. With a start time in the filter, the rows since then
 * come first. A lost connection is tried again for as long as it takes.
 */
export async function* tail(
  client: Client,
  filter: InferenceFilter,
  following: FollowOptions,
): AsyncGenerator<Inference> {
  const { signal, onReady, onConnection } = following;
  const ours = await offers(client, getChanges);
  const poll = await (ours ? byChanges : byTime)(client, filter, signal);
  const answered = new Map<string, boolean>();
  function isNews({ id, inference_response }: Inference): boolean {
    const known = answered.get(id);
    if (known || known === Boolean(inference_response)) return false;
    answered.set(id, Boolean(inference_response));
    if (answered.size > REMEMBERED_ROWS) answered.delete(answered.keys().next().value as string);
    return true;
  }

  if (filter.start_time !== undefined) {
    for await (const row of eachInference(client, filter, { sort: 'asc', signal })) if (isNews(row)) yield row;
  } else if (!ours) for await (const row of poll()) isNews(row);
  onReady?.();

  for (let lost = false; ; ) {
    try {
      for await (const row of poll()) if (isNews(row)) yield row;
      if (lost) onConnection?.();
      lost = false;
    } catch (error) {
      if (signal.aborted || !mayPass(error)) throw error;
      if (!lost) onConnection?.(error);
      lost = true;
    }
    await sleep(following.intervalMs ?? (ours ? 500 : 1500), undefined, { signal });
  }
}
