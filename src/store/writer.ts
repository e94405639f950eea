import { CompiledQuery } from 'kysely';
import type { Db } from './database.ts';
import { StoreError } from './errors.ts';
import { groupBy } from './paging.ts';

export interface Transaction {
  readonly db: Db;
  /** The next number of the change sequence. Writers take turns, so numbers become visible in order. */
  nextChange(): number;
}

export type Write<T> = (transaction: Transaction) => Promise<T>;

/** A write that can be made for many items at once. */
export type BulkWrite<Item> = (transaction: Transaction, items: readonly Item[]) => Promise<unknown>;

interface Job {
  readonly write: BulkWrite<unknown>;
  readonly item?: unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const MAX_BATCH = 500;
const [QUIET_TURNS, MOST_TURNS] = [3, 12];
const READ_COUNTER = CompiledQuery.raw("select value from counters where name = 'change'");
const SET_COUNTER = "update counters set value = $1 where name = 'change'";

/** The one write path. Writes that arrive together share a commit, and none is acknowledged before it. */
export class Writer {
  private readonly queue: Job[] = [];
  private draining: Promise<void> | undefined;

  constructor(
    private readonly db: Db,
    private readonly afterChanges: (latest: number) => void,
  ) {}

  write<T>(write: Write<T>): Promise<T> {
    return this.add((transaction) => write(transaction), undefined) as Promise<T>;
  }

  /** Items that wait together for the same function go to it in one call. */
  add<Item>(write: BulkWrite<Item>, item: Item): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.queue.push({ write: write as BulkWrite<unknown>, item, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      await this.gather();
      await this.commit();
    } while (this.queue.length > 0);
    this.draining = undefined;
  }

  /** Waits a few turns of the event loop for as long as more writes come. A commit costs as much as several validations. */
  private async gather(): Promise<void> {
    for (let [turn, quiet] = [0, 0]; turn < MOST_TURNS && quiet < QUIET_TURNS; turn++) {
      const { length } = this.queue;
      await new Promise(setImmediate);
      quiet = this.queue.length > length ? 0 : quiet + 1;
    }
  }

  private async commit(): Promise<void> {
    let batch: Job[] | undefined;
    let [before, latest] = [0, 0];
    try {
      const settlers = await this.db.transaction().execute(async (db) => {
        before = latest = (await db.executeQuery<{ value: number }>(READ_COUNTER)).rows[0]?.value ?? 0;
        // Taken only now, so that it has all which came while the transaction was opening.
        batch = this.queue.splice(0, MAX_BATCH);
        const outcomes = await runAll(batch, { db, nextChange: () => ++latest });
        if (latest > before) await db.executeQuery(CompiledQuery.raw(SET_COUNTER, [latest]));
        return outcomes;
      });
      if (latest > before) this.afterChanges(latest);
      for (const settle of settlers) settle();
    } catch (error) {
      if (batch && batch.length > 1 && areAlike(batch) && !(error instanceof StoreError)) {
        // One of them is at fault. Each gets a function of its own, and so is tried by itself.
        this.queue.unshift(...batch.map((job): Job => ({ ...job, write: (...given) => job.write(...given) })));
      } else for (const job of batch ?? this.queue.splice(0, MAX_BATCH)) job.reject(error);
    }
  }
}

const areAlike = (jobs: readonly Job[]) => jobs.every(({ write }) => write === jobs[0]?.write);

async function run(jobs: readonly Job[], transaction: Transaction): Promise<(() => void)[]> {
  const value = await jobs[0]?.write(
    transaction,
    jobs.map(({ item }) => item),
  );
  return jobs.map((job) => () => job.resolve(value));
}

async function runAll(batch: readonly Job[], transaction: Transaction): Promise<(() => void)[]> {
  if (areAlike(batch)) return run(batch, transaction);
  const settlers = [];
  for (const jobs of groupBy(batch, ({ write }) => write).values())
    settlers.push(...(await isolated(jobs, transaction)));
  return settlers;
}

/** A bad write is undone by itself and leaves the rest of its batch standing. */
async function isolated(jobs: readonly Job[], transaction: Transaction): Promise<(() => void)[]> {
  const execute = (statement: string) => transaction.db.executeQuery(CompiledQuery.raw(statement));
  let settlers: (() => void)[] = [];
  await execute('savepoint one_write');
  try {
    settlers = await run(jobs, transaction);
  } catch (error) {
    if (error instanceof StoreError) throw error;
    await execute('rollback to savepoint one_write');
    for (const job of jobs)
      settlers.push(...(jobs.length > 1 ? await isolated([job], transaction) : [() => job.reject(error)]));
  }
  await execute('release savepoint one_write');
  return settlers;
}
