import {
  type Assignment,
  addRunLog,
  deliverRows,
  endRun,
  type Findings,
  findUnchangedPieces,
  noteBrokenPieces,
  putRunBlock,
  renewRun,
} from '../api/connectors/worker.ts';
import { percentOf } from '../api/jobs.ts';
import type { Client } from '../client/client.ts';
import { hasStatus } from '../client/errors.ts';
import { InputError, messageOf } from '../errors/input-error.ts';
import type { Transport } from '../net/transport.ts';
import { type Allowed, permittedIn } from '../sources/allowed.ts';
import type { Destination } from '../sources/destination.ts';
import { findingsOf, readerOf } from '../sources/findings.ts';
import { openSource } from '../sources/open-source.ts';

const GIVE_BACK_MS = 3000;

export interface Workplace {
  /** Of the service, with the data plane's credential. */
  readonly client: Client;
  /** To the data, within the addresses that the operator allows. */
  readonly transport: Transport;
  readonly allowed: Allowed;
  /** Fires when the worker is told to stop. */
  readonly signal: AbortSignal;
  note(line: string): void;
}

/** Calls for one run. Once one of them fails for any reason but its own content, the run is lost and `signal` fires. */
class Run {
  readonly signal: AbortSignal;
  private readonly lost = new AbortController();
  private readonly params: { job_id: string; run_id: string };

  constructor(
    { job_id, run_id }: Assignment,
    private readonly client: Client,
    stopping: AbortSignal,
  ) {
    this.params = { job_id, run_id };
    this.signal = AbortSignal.any([stopping, this.lost.signal]);
  }

  private readonly fail = (error: unknown): never => {
    if (hasStatus(error, 400, 413)) throw new InputError(error.message);
    this.lost.abort(error);
    throw error;
  };

  readonly log: Destination['log'] = (level, message) =>
    this.client.call(addRunLog, { params: this.params, body: { level, message } }, this.signal).catch(this.fail);

  /** A heartbeat that does not arrive loses nothing yet, since the lease outlasts three. */
  async renew(progress?: number): Promise<void> {
    await this.client.call(renewRun, { params: this.params, body: { progress } }, this.signal).catch((error) => {
      if (hasStatus(error, 401, 404)) this.lost.abort(error);
    });
  }

  destination(schema: Assignment['schema']): Destination {
    if (!schema) throw new Error('The dataset feeds no model.');
    const { client, params, signal, log, fail } = this;
    return {
      schema,
      signal,
      log,
      progress: (done, total) => this.renew(percentOf(done, total)),
      unchanged: (pieces) => client.call(findUnchangedPieces, { params, body: { pieces } }, signal).catch(fail),
      noteBroken: (pieces) => client.call(noteBrokenPieces, { params, body: { pieces } }, signal).catch(fail),
      putBlock: async (batch_id, number, block) =>
        (await client.call(putRunBlock, { params, body: { batch_id, number, block } }, signal).catch(fail)).batch_id,
      deliver: async (body) => (await client.call(deliverRows, { params, body }, signal).catch(fail)).added,
    };
  }

  /** Without findings, the job goes back to the queue. */
  async end(findings: Findings | undefined): Promise<void> {
    const signal = findings ? this.signal : AbortSignal.timeout(GIVE_BACK_MS);
    await this.client.call(endRun, { params: this.params, body: { findings } }, signal);
  }
}

/** It never throws. A job whose end the service does not hear of is taken again when its lease runs out. */
export async function runJob(job: Assignment, { client, transport, allowed, signal, note }: Workplace): Promise<void> {
  const { name, dataset, settings, secret } = job;
  const title = `${name} of ${dataset?.name ?? job.connector_name}`;
  const run = new Run(job, client, signal);
  const heartbeat = setInterval(() => run.renew(), job.heartbeat_ms);
  note(`Started ${title}.`);
  try {
    const permitted = permittedIn(job.project_id, allowed, 'worker');
    const findings: Findings = await openSource(settings, { secret, permitted, transport, signal: run.signal })
      .then((source) => readerOf(source, async () => run.destination(job.schema)))
      .then((reader) => findingsOf(name, reader, dataset, run.log))
      .catch((error: unknown) => ({ error: messageOf(error) }));
    if (signal.aborted) {
      await run.end(undefined);
      note(`Gave back ${title}.`);
      return;
    }
    run.signal.throwIfAborted();
    await run.end(findings);
    const problem = findings.error ?? findings.sync?.problems[0];
    note(problem === undefined ? `Finished ${title}.` : `Failed ${title}: ${problem}`);
  } catch (error) {
    note(`Left ${title}: ${messageOf(error)}`);
  } finally {
    clearInterval(heartbeat);
  }
}
