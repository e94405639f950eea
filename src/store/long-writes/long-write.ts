import { newId } from '../ids.ts';
import { counterValue } from '../inferences/search-index.ts';
import { atomically, type ScopedStore } from '../store.ts';
import { rest } from '../writer.ts';
import { changeLease, isAbandoned, LEASE_MS, type Lease, leaseOn, newHolder, renewLease, revoke } from './lease.ts';
import { type Slices, slicesInside } from './slices.ts';

// A long write stores its rows hidden, in slices between which others have their turn. One short write then publishes
// them all. If it fails or its process dies, whoever comes next removes what is hidden.

const WAIT_MS = 100;

/** What long writes take turns at within a project, such as the log or one model. */
export interface Subject {
  readonly name: string;
  /** Removes whatever is hidden of it. It may be cut off and called again. */
  cleanUp(slices: Slices, published: boolean): Promise<void>;
}

export type Publish<T> = (within: ScopedStore) => Promise<T>;

export interface LongWrite<T> {
  readonly subject: Subject;
  /** It may use no slice at all, and leave little enough work to the write that publishes. */
  stage(slices: Slices): Promise<Publish<T>>;
}

export type Writing = <T>(change: (within: ScopedStore) => Promise<T>) => Promise<T>;

class LeasedSlices implements Slices {
  readonly holder = newHolder();
  roundTripMs = 0;
  private heartbeat: NodeJS.Timeout | undefined;

  constructor(
    readonly store: ScopedStore,
    private readonly subject: Subject,
    readonly id = newId(),
  ) {}

  get begun(): boolean {
    return this.heartbeat !== undefined;
  }

  async begin(): Promise<void> {
    if (this.begun) return;
    await whenFree(this.store, this.subject, async ({ db, project }) => {
      const lease = { id: this.id, holder: this.holder, leased_until: Date.now() + LEASE_MS };
      const change_before = await counterValue(db, 'change');
      await db
        .insertInto('long_writes')
        .values({ ...lease, project, subject: this.subject.name, state: 'staging', change_before })
        .execute();
    });
    this.keepLease();
  }

  keepLease(): void {
    const renew = () => atomically(this.store, (within) => renewLease(within, this)).catch(() => undefined);
    this.heartbeat = setInterval(renew, LEASE_MS / 3).unref();
  }

  async write<T>(change: (within: ScopedStore) => Promise<T>): Promise<T> {
    await this.begin();
    const result = await atomically(this.store, async (within) => {
      const started = performance.now();
      await renewLease(within, this);
      this.roundTripMs = performance.now() - started;
      return change(within);
    });
    await rest();
    return result;
  }

  /** Removes what is hidden and lets the subject go. If that fails, the lease runs out and another does it. */
  async end(): Promise<void> {
    try {
      // The store is asked, since a commit whose answer was lost may have published after all.
      const published = await this.write(async (within) => {
        if ((await leaseOn(within, this.subject.name))?.state === 'published') return true;
        await changeLease(within, this, { state: 'removing' });
        return false;
      });
      await this.subject.cleanUp(this, published);
      await this.write(({ db }) => db.deleteFrom('long_writes').where('id', '=', this.id).execute());
    } finally {
      clearInterval(this.heartbeat);
    }
  }
}

/** Cleans up after an abandoned write. */
export async function takeOver(store: ScopedStore, subject: Subject): Promise<void> {
  const slices = await atomically(store, async (within) => {
    const lease = await leaseOn(within, subject.name);
    if (!lease || !isAbandoned(lease)) return undefined;
    const heir = new LeasedSlices(store, subject, lease.id);
    await revoke(within, lease, heir.holder, Date.now() + LEASE_MS);
    return heir;
  });
  slices?.keepLease();
  await slices?.end();
}

/** One short write, at a moment when no long write has the subject. */
export async function whenFree<T>(
  store: ScopedStore,
  subject: Subject,
  change: (within: ScopedStore) => Promise<T>,
  write: Writing = (work) => atomically(store, work),
): Promise<T> {
  for (;;) {
    const outcome = await write<{ other: Lease } | { result: T }>(async (within) => {
      const other = await leaseOn(within, subject.name);
      return other ? { other } : { result: await change(within) };
    });
    if ('result' in outcome) return outcome.result;
    await (isAbandoned(outcome.other) ? takeOver(store, subject) : rest(WAIT_MS));
  }
}

/** A job passes its own `write`, so that it publishes only while it still has its turn. */
export async function runLongWrite<T>(
  store: ScopedStore,
  { subject, stage }: LongWrite<T>,
  write: Writing = (work) => atomically(store, work),
): Promise<T> {
  const slices = new LeasedSlices(store, subject);
  try {
    const publish = await stage(slices);
    if (!slices.begun) return await whenFree(store, subject, publish, write);
    return await write(async (within) => {
      await renewLease(within, slices);
      await changeLease(within, slices, { state: 'published' });
      return publish(within);
    });
  } finally {
    // The caller's outcome is settled either way.
    if (slices.begun) await slices.end().catch(() => undefined);
  }
}

/** All of it inside a write that `whenFree` has given. */
export async function runInside<T>(within: ScopedStore, { stage }: LongWrite<T>): Promise<T> {
  return (await stage(slicesInside(within)))(within);
}

/** Adds a change to the write that publishes. */
export function publishingToo<T>(
  { subject, stage }: LongWrite<T>,
  change: (within: ScopedStore, result: T) => Promise<unknown>,
): LongWrite<T> {
  return {
    subject,
    async stage(slices) {
      const publish = await stage(slices);
      return async (within) => {
        const result = await publish(within);
        await change(within, result);
        return result;
      };
    },
  };
}
