import { setTimeout as sleep } from 'node:timers/promises';
import { takeNextJob } from '../api/connectors/worker.ts';
import { AnswerError, hasStatus } from '../client/errors.ts';
import { messageOf } from '../errors/input-error.ts';
import { runJob, type Workplace } from './run-job.ts';

/** So that a check need not wait for a long sync. */
const JOBS_AT_ONCE = 4;
const ASK_EVERY_MS = 500;

/** Asks for jobs until it is told to stop. It outlasts a service that is down, but not a credential that is refused. */
export async function takeJobs(place: Workplace): Promise<void> {
  const { client, signal, note } = place;
  const running = new Set<Promise<void>>();
  let lastNote = '';
  function noteChange(line: string): void {
    if (line !== lastNote) note(line);
    lastNote = line;
  }

  async function startNext(): Promise<boolean> {
    try {
      const { data_plane, job } = await client.call(takeNextJob, {}, signal);
      noteChange(`Taking the jobs of the data plane ${data_plane}.`);
      if (!job) return false;
      const run = runJob(job, place).finally(() => running.delete(run));
      running.add(run);
      return true;
    } catch (error) {
      if (hasStatus(error, 401, 403, 404, 405) || error instanceof AnswerError) throw error;
      if (!signal.aborted) noteChange(`${messageOf(error)} Still trying.`);
      return false;
    }
  }

  try {
    while (!signal.aborted) {
      const started = running.size < JOBS_AT_ONCE && (await startNext());
      if (!started) await sleep(ASK_EVERY_MS, undefined, { signal }).catch(() => undefined);
    }
  } finally {
    await Promise.all(running);
  }
}
