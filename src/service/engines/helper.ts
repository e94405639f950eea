import type { ChildProcess } from 'node:child_process';
import { startProcess } from '../../config/workers.ts';
import { ModelError } from '../../llm/language-model.ts';
import type { Jobs, Order, Report } from './jobs.ts';

const MOST_WAITING = 500;

export interface Patience {
  /** For the job itself, once its turn has come. */
  readonly timeoutMs: number;
  /** A job that nobody waits for any more is not started. */
  readonly signal?: AbortSignal | undefined;
  /** Whether the signal also stops a job that has started, at the price of loading its model again. */
  readonly interruptible?: boolean;
}

/** A process for slow work. Unlike a thread, it can be killed in the middle of a model's run, and its crash is its own. */
export class Helper {
  private child: ChildProcess | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private closed = false;

  async run<Name extends keyof Jobs>(
    job: Name,
    args: Parameters<Jobs[Name]>,
    patience: Patience,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    if (this.waiting >= MOST_WAITING) throw new ModelError('The engine is overloaded. Try again later.');
    this.waiting++;
    const turn = this.last.then(() => this.send({ job, args } as Order, patience)).finally(() => this.waiting--);
    this.last = turn.catch(() => undefined);
    const report = await turn;
    if ('failure' in report) throw new ModelError(report.failure, report.reason);
    return report.value as Awaited<ReturnType<Jobs[Name]>>;
  }

  close(): void {
    this.closed = true;
    this.child?.kill('SIGKILL');
  }

  private start(): ChildProcess {
    const child = startProcess('helper-process', import.meta.url);
    const forget = () => {
      if (this.child === child) this.child = undefined;
    };
    // While there is a job, its timer keeps the program alive.
    child.on('exit', forget).on('error', forget).unref();
    child.channel?.unref();
    return child;
  }

  private send(order: Order, { timeoutMs, signal, interruptible }: Patience): Promise<Report> {
    signal?.throwIfAborted();
    if (this.closed) throw new ModelError('The service is stopping.');
    this.child ??= this.start();
    const { child } = this;
    return new Promise((resolve) => {
      const finish = (report: Report) => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancelled);
        child.off('message', finish).off('exit', crashed).off('error', crashed);
        resolve(report);
      };
      const stop = (failure: string) => {
        this.child = undefined;
        child.kill('SIGKILL');
        finish({ failure });
      };
      const crashed = () => stop('The engine crashed. It is started again for the next request.');
      const cancelled = () => stop('The request was cancelled.');
      const timer = setTimeout(stop, timeoutMs, `The engine did not finish within ${timeoutMs / 1000} s.`);
      if (interruptible) signal?.addEventListener('abort', cancelled);
      child.on('message', finish).on('exit', crashed).on('error', crashed).send(order);
    });
  }
}
