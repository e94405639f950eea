import { type LogLine, percentOf } from '../../api/jobs.ts';
import { addLog, type Claim, touchJob } from '../../store/jobs.ts';
import { inside, type ScopedStore, type Store } from '../../store/store.ts';
import type { OutboundServices } from '../outbound-services.ts';
import type { JobContext } from './context.ts';

const MOST_ATTEMPTS = 3;

/** One holder's turn at a job, whether that is this service or a data plane's worker. Every write renews its lease. */
export class JobRun implements JobContext {
  readonly store: ScopedStore;
  readonly signal: AbortSignal;
  readonly outbound: OutboundServices['outbound'];
  readonly vault: OutboundServices['vault'];
  private readonly lost = new AbortController();

  constructor(
    root: Store,
    readonly job: Claim,
    { outbound, vault }: OutboundServices,
    stopping: AbortSignal,
  ) {
    this.store = root.within(job.scope);
    this.signal = AbortSignal.any([this.lost.signal, stopping]);
    this.outbound = outbound;
    this.vault = vault;
  }

  readonly write = <T>(change: (within: ScopedStore) => Promise<T>, progress?: number): Promise<T> =>
    this.store.write(async (transaction) => {
      if (!(await touchJob(transaction.db, this.job, { progress }))) this.lost.abort();
      this.signal.throwIfAborted();
      return change(inside(this.store, transaction));
    });

  readonly log = (level: LogLine['level'], message: string): Promise<void> =>
    this.write(({ db }) => addLog(db, this.job.id, level, message));

  readonly progress = (done: number, total: number): Promise<void> => this.renew(percentOf(done, total));

  renew(progress?: number): Promise<void> {
    return this.write(async () => undefined, progress);
  }

  /** Throws if the job is not to be tried again. */
  async begin(): Promise<void> {
    const { attempts } = this.job;
    if (attempts > MOST_ATTEMPTS) throw new Error(`Its process ended ${MOST_ATTEMPTS} times before it finished.`);
    await (attempts > 1
      ? this.log(
          'warning',
          'Taken again: its last holder did not finish. What that one stored is kept, and is not counted here.',
        )
      : this.log('info', 'Started.'));
  }

  async end(error: string | undefined): Promise<void> {
    const outcome = error === undefined ? { state: 'completed', progress: 100 } : { state: 'failed', error };
    await this.store.write(async ({ db }) => {
      if (await touchJob(db, this.job, { ...outcome, finished_at: Date.now() }))
        await addLog(db, this.job.id, error === undefined ? 'info' : 'error', error ?? 'Done.');
    });
  }

  /** For a holder that is told to stop. It does not count as an attempt. */
  async giveBack(): Promise<void> {
    await this.store.write(({ db }) => touchJob(db, this.job, { state: 'queued', attempts: this.job.attempts - 1 }));
  }
}
