import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../api/jobs.ts';
import { messageOf } from '../../errors/input-error.ts';
import { anyUnfinished, type Claim, claimNext, type JobFilter, LEASE_MS } from '../../store/jobs.ts';
import type { Store } from '../../store/store.ts';
import type { OutboundServices } from '../outbound-services.ts';
import type { JobContext } from './context.ts';
import { JobRun } from './run.ts';

const WAIT_MS = 200;

async function workFor(kind: Job['kind']): Promise<(work: JobContext) => Promise<void>> {
  if (kind === 'metrics_calculation') return (await import('../monitoring/enrich.ts')).enrich;
  if (kind === 'alert_check') return (await import('../alerts/check.ts')).checkRules;
  const { queueDueSyncs, runConnectorJob } = await import('../connectors/jobs.ts');
  return kind === 'schedule_jobs' ? queueDueSyncs : runConnectorJob;
}

/** Runs the queue that is kept in the database. A job whose holder dies is taken again when its lease runs out. */
export class JobRunner {
  private readonly stopping = new AbortController();
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly store: Store,
    private readonly services: OutboundServices,
  ) {}

  /** Runs jobs until none is free to take. */
  async drain(filter: JobFilter = {}, signal?: AbortSignal): Promise<void> {
    while (!this.stopping.signal.aborted && !signal?.aborted) {
      const claim = await claimNext(this.store, filter);
      if (!claim) return;
      const run = this.run(claim).finally(() => this.running.delete(run));
      this.running.add(run);
      await run;
    }
  }

  /** Also waits for those that others hold. */
  async settle(filter: JobFilter, signal: AbortSignal): Promise<void> {
    for (
      await this.drain(filter, signal);
      await anyUnfinished(this.store.db, filter);
      await this.drain(filter, signal)
    ) {
      this.stopping.signal.throwIfAborted();
      await sleep(WAIT_MS, undefined, { signal });
    }
  }

  /** A job under way goes back to the queue. */
  async close(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.running);
  }

  private async run(claim: Claim): Promise<void> {
    const run = new JobRun(this.store, claim, this.services, this.stopping.signal);
    const heartbeat = setInterval(() => run.renew().catch(() => undefined), LEASE_MS / 3);
    let error: string | undefined;
    try {
      await run.begin();
      await (await workFor(claim.kind))(run);
    } catch (failure) {
      error = messageOf(failure);
    } finally {
      clearInterval(heartbeat);
    }
    await (error !== undefined && this.stopping.signal.aborted ? run.giveBack() : run.end(error));
  }
}
