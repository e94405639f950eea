import { sql } from 'kysely';
import type { Db } from './database.ts';
import { StoreError } from './errors.ts';

export interface Transaction {
  readonly db: Db;
  /** The next number of the change sequence. Writers take turns, so numbers become visible in order. */
  nextChange(): number;
}

export type Write<T> = (transaction: Transaction) => Promise<T>;

interface Job {
  readonly write: Write<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const MAX_BATCH = 500;

/** The one write path. Writes that arrive together share a commit, and none is acknowledged before it. */
export class Writer {
  private readonly queue: Job[] = [];
  private draining: Promise<void> | undefined;

  constructor(
    private readonly db: Db,
    private readonly afterChanges: (latest: number) => void,
  ) {}

  write<T>(write: Write<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.queue.push({ write, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      await new Promise(setImmediate);
      const batch = this.queue.splice(0, MAX_BATCH);
      try {
        for (const settle of await this.commit(batch)) settle();
      } catch (error) {
        for (const job of batch) job.reject(error);
      }
    } while (this.queue.length > 0);
    this.draining = undefined;
  }

  private async commit(batch: readonly Job[]): Promise<(() => void)[]> {
    let [before, latest] = [0, 0];
    const outcomes = await this.db.transaction().execute(async (db) => {
      const counter = db.selectFrom('counters').select('value').where('name', '=', 'change');
      before = latest = (await counter.executeTakeFirstOrThrow()).value;
      const transaction = { db, nextChange: () => ++latest };
      const settlers = [];
      for (const job of batch) settlers.push(await (batch.length > 1 ? isolated : alone)(job, transaction));
      if (latest > before)
        await db.updateTable('counters').set({ value: latest }).where('name', '=', 'change').execute();
      return settlers;
    });
    if (latest > before) this.afterChanges(latest);
    return outcomes;
  }
}

async function alone(job: Job, transaction: Transaction): Promise<() => void> {
  const value = await job.write(transaction);
  return () => job.resolve(value);
}

/** A bad write is undone by itself and leaves the rest of its batch standing. */
async function isolated(job: Job, transaction: Transaction): Promise<() => void> {
  let settle: () => void;
  await sql`savepoint one_write`.execute(transaction.db);
  try {
    settle = await alone(job, transaction);
  } catch (error) {
    if (error instanceof StoreError) throw error;
    await sql`rollback to savepoint one_write`.execute(transaction.db);
    settle = () => job.reject(error);
  }
  await sql`release savepoint one_write`.execute(transaction.db);
  return settle;
}
