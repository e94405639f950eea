import { messageOf } from '../../errors/input-error.ts';
import { ModelError } from '../../llm/language-model.ts';
import { busy, stopping } from '../http-error.ts';
import { FairQueue } from './fair-queue.ts';
import { Helper } from './helper.ts';
import type { Jobs, Order, Report } from './jobs.ts';

const MOST_WAITING = 250;
/** A line may always be this long, so that one caller's flood does not turn the others away. */
const ASSURED_PLACES = 4;
const IDLE_MS = 60_000;
const WARM_UP_MS = 60_000;

export interface PoolOptions {
  /** The most helpers that it starts. */
  readonly size?: number;
  /** As for `nice`: a higher number gives way to other work. */
  readonly priority?: number;
  /** How many helpers stay when there is no work. */
  readonly kept?: number;
}

interface JobOptions {
  /** Counted from now. A job that has waited for half of it is turned away as overload. */
  readonly timeoutMs: number;
  /** Lets the caller go at once, and drops the job if it has not started. */
  readonly signal?: AbortSignal | undefined;
  /** Whether the signal also stops a job that has started, at the price of loading its model again. */
  readonly interruptible?: boolean;
  /** Jobs of one line run in order, and the lines take turns. */
  readonly line?: string;
  /** A small job of the same kind. An added helper loads its code with it, while the others go on with the queue. */
  readonly warmUp?: () => Order;
}

interface WaitingJob {
  start(helper: Helper): Promise<void>;
  refuse(error: Error): void;
}

/** Helpers that share a queue. They start when there is work, and end when there has been none for a while. */
export class Pool {
  private readonly queue = new FairQueue<WaitingJob>();
  private readonly helpers = new Set<Helper>();
  /** The one that worked last is at the end. */
  private idle: { helper: Helper; since: number }[] = [];
  private trimming: NodeJS.Timeout | undefined;
  private warmUp: JobOptions['warmUp'];
  private warming = false;
  private closed = false;

  constructor(private readonly options: PoolOptions = {}) {}

  /** Fails with a ModelError if the job does, and with a 503 if there is no room or time for it. */
  async run<Name extends keyof Jobs>(
    job: Name,
    args: Parameters<Jobs[Name]>,
    options: JobOptions,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const { signal, line = '' } = options;
    signal?.throwIfAborted();
    if (this.closed) throw stopping();
    if (this.queue.size >= MOST_WAITING && this.queue.lengthOf(line) >= ASSURED_PLACES) throw busy();
    const report = await this.enqueue({ job, args } as Order, options);
    if ('failure' in report) throw this.closed ? stopping() : new ModelError(report.failure, report.reason);
    return report.value as Awaited<ReturnType<Jobs[Name]>>;
  }

  close(): void {
    this.closed = true;
    clearInterval(this.trimming);
    while (this.queue.size > 0) this.queue.take()?.refuse(stopping());
    for (const helper of this.helpers) helper.stop();
  }

  private enqueue(order: Order, { timeoutMs, signal, interruptible, line = '', warmUp }: JobOptions): Promise<Report> {
    const deadline = performance.now() + timeoutMs;
    return new Promise((resolve, reject) => {
      let running: Helper | undefined;
      const refuse = (error: unknown) => {
        clearTimeout(waitLimit);
        signal?.removeEventListener('abort', cancel);
        this.queue.remove(line, waiting);
        reject(error);
      };
      const cancel = () => {
        refuse(signal?.reason);
        if (interruptible) running?.stop();
      };
      const start = async (helper: Helper) => {
        running = helper;
        clearTimeout(waitLimit);
        const late = `The engine did not finish within ${timeoutMs / 1000} s.`;
        const runLimit = setTimeout(() => helper.stop(late), Math.max(0, deadline - performance.now()));
        const report = await helper.run(order).catch((error: unknown) => ({ failure: messageOf(error) }));
        clearTimeout(runLimit);
        signal?.removeEventListener('abort', cancel);
        resolve(report);
      };
      const waiting = { start, refuse };
      const waitLimit = setTimeout(() => refuse(busy()), timeoutMs / 2);
      signal?.addEventListener('abort', cancel);
      this.queue.add(line, waiting);
      this.warmUp = warmUp;
      this.dispatch();
    });
  }

  private dispatch(): void {
    while (this.queue.size > 0) {
      const helper = this.idle.pop()?.helper ?? this.grow();
      if (!helper) return;
      void this.queue
        .take()
        ?.start(helper)
        .then(() => this.takeBack(helper));
    }
    this.warmUp = undefined;
  }

  /** Adds a helper if there is room for one, and gives it unless it has to warm up first. */
  private grow(): Helper | undefined {
    const { size = 1, priority } = this.options;
    if (this.helpers.size >= size || this.warming) return undefined;
    const order = this.helpers.size > 0 ? this.warmUp?.() : undefined;
    const helper: Helper = new Helper(() => {
      this.helpers.delete(helper);
      this.idle = this.idle.filter((other) => other.helper !== helper);
    });
    this.helpers.add(helper);
    if (priority) helper.lowerPriority(priority);
    if (!order) return helper;
    void this.warm(helper, order);
    return undefined;
  }

  private async warm(helper: Helper, order: Order): Promise<void> {
    this.warming = true;
    const limit = setTimeout(() => helper.stop(), WARM_UP_MS);
    await helper.run(order).catch(() => helper.stop());
    clearTimeout(limit);
    this.warming = false;
    this.takeBack(helper);
  }

  private takeBack(helper: Helper): void {
    if (this.closed) return;
    if (helper.alive) this.idle.push({ helper, since: performance.now() });
    this.dispatch();
    this.trimming ??= setInterval(() => this.trim(), IDLE_MS / 2).unref();
  }

  private trim(): void {
    const { kept = 1 } = this.options;
    for (const { helper, since } of this.idle) {
      if (this.helpers.size > kept && performance.now() - since > IDLE_MS) helper.stop();
    }
  }
}
