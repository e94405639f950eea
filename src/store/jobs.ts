import type { Selectable, Updateable } from 'kysely';
import type { Job, JobQuery, LogLine } from '../api/jobs.ts';
import type { Db } from './database.ts';
import { conflict, missing } from './errors.ts';
import { newId } from './ids.ts';
import { type Page, pageOf } from './paging.ts';
import type { Scope, ScopedStore } from './store.ts';
import type { Tables } from './tables.ts';
import type { Write } from './writer.ts';

export const LEASE_MS = 15_000;
const KEPT_MS = 7 * 86_400_000;
const UNFINISHED = ['queued', 'running'];

export type Wanted = Pick<Job, 'kind' | 'name' | 'subject' | 'trigger'>;
export type Claim = Job & { readonly holder: string; readonly scope: Scope };

function toJob({ project: _, holder: __, leased_until: ___, created_at, ...job }: Selectable<Tables['jobs']>): Job {
  return { ...job, queued_at: created_at } as Job;
}

/** Call this inside the write that makes the work necessary. Work that is waiting already is not queued twice. */
export async function enqueue({ db, project }: ScopedStore, job: Wanted): Promise<void> {
  const same = db.selectFrom('jobs').select('id').where('subject', '=', job.subject).where('name', '=', job.name);
  if (await same.where('state', '=', 'queued').executeTakeFirst()) return;
  await db
    .deleteFrom('jobs')
    .where('state', '=', 'completed')
    .where('created_at', '<', Date.now() - KEPT_MS)
    .execute();
  await db
    .insertInto('jobs')
    .values({
      ...job,
      id: newId(),
      project,
      state: 'queued',
      progress: 0,
      attempts: 0,
      leased_until: 0,
      created_at: Date.now(),
    })
    .execute();
}

export interface Among {
  readonly project?: number | undefined;
  readonly subject?: string | undefined;
}

const unfinished = (db: Db, { project, subject }: Among) =>
  db
    .selectFrom('jobs')
    .where('state', 'in', UNFINISHED)
    .$if(project !== undefined, (jobs) => jobs.where('jobs.project', '=', project ?? 0))
    .$if(subject !== undefined, (jobs) => jobs.where('subject', '=', subject ?? ''));

export const anyUnfinished = async (db: Db, among: Among): Promise<boolean> =>
  (await unfinished(db, among).select('id').limit(1).execute()).length > 0;

/** Takes the oldest job that nobody holds. One subject's jobs run one at a time, in order, on whichever replica. */
export async function claimNext(
  store: { db: Db; write<T>(write: Write<T>): Promise<T> },
  among: Among,
): Promise<Claim | undefined> {
  const free = (db: Db) =>
    unfinished(db, among)
      .innerJoin('projects', 'projects.key', 'jobs.project')
      .selectAll('jobs')
      .select('organisation_id')
      .where(
        'subject',
        'not in',
        db.selectFrom('jobs').select('subject').where('state', '=', 'running').where('leased_until', '>', Date.now()),
      )
      .orderBy('jobs.id')
      .limit(1)
      .executeTakeFirst();
  // Looked for first, so that an idle service writes nothing.
  if (!(await free(store.db))) return undefined;
  return store.write(async ({ db }) => {
    const found = await free(db);
    if (!found) return undefined;
    const { organisation_id, ...row } = found;
    const taken = {
      state: 'running',
      holder: newId(),
      attempts: row.attempts + 1,
      started_at: Date.now(),
      leased_until: Date.now() + LEASE_MS,
      progress: 0,
    };
    await db.updateTable('jobs').set(taken).where('id', '=', row.id).execute();
    return {
      ...toJob({ ...row, ...taken }),
      holder: taken.holder,
      scope: { project: row.project, organisation: organisation_id },
    };
  });
}

/** Call this inside a write. It renews the lease, and says whether the job is still this holder's. */
export async function touchJob(
  db: Db,
  { id, holder }: Claim,
  changes: Updateable<Tables['jobs']> = {},
): Promise<boolean> {
  const own = db.updateTable('jobs').where('id', '=', id).where('holder', '=', holder).where('state', '=', 'running');
  return (
    (await own.set({ leased_until: Date.now() + LEASE_MS, ...changes }).executeTakeFirstOrThrow()).numUpdatedRows > 0n
  );
}

export async function addLog(db: Db, job_id: string, level: LogLine['level'], message: string): Promise<void> {
  await db.insertInto('job_logs').values({ job_id, id: newId(), at: Date.now(), level, message }).execute();
}

export async function findJobs(
  { db, project }: ScopedStore,
  { subject, states, ...page }: JobQuery,
): Promise<Page<Job>> {
  let jobs = db.selectFrom('jobs').selectAll().where('project', '=', project);
  if (subject) jobs = jobs.where('subject', '=', subject);
  if (states?.length) jobs = jobs.where('state', 'in', states);
  const { count, rows } = await pageOf(jobs, 'jobs', page);
  return { count, rows: rows.map(toJob) };
}

async function stateOf(db: Db, project: number, id: string): Promise<string> {
  const job = await db
    .selectFrom('jobs')
    .select('state')
    .where('id', '=', id)
    .where('project', '=', project)
    .executeTakeFirst();
  if (!job) throw missing('Job', id);
  return job.state;
}

export async function logsOf({ db, project }: ScopedStore, id: string): Promise<LogLine[]> {
  await stateOf(db, project, id);
  return (await db
    .selectFrom('job_logs')
    .select(['at', 'level', 'message'])
    .where('job_id', '=', id)
    .orderBy('id')
    .execute()) as LogLine[];
}

export function moveJob({ write, project }: ScopedStore, id: string, to: 'cancelled' | 'queued'): Promise<void> {
  return write(async ({ db }) => {
    const state = await stateOf(db, project, id);
    if (!(to === 'cancelled' ? UNFINISHED : ['failed', 'cancelled']).includes(state))
      throw conflict(`The job is ${state}.`);
    const changes =
      to === 'cancelled'
        ? { finished_at: Date.now() }
        : { trigger: 'user', attempts: 0, progress: 0, error: null, started_at: null, finished_at: null };
    await db
      .updateTable('jobs')
      .set({ state: to, ...changes })
      .where('id', '=', id)
      .execute();
    await addLog(db, id, 'info', to === 'cancelled' ? 'Cancelled.' : 'Queued again.');
  });
}
