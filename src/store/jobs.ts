import type { Selectable, Updateable } from 'kysely';
import type { Job, JobQuery, LogLine } from '../api/jobs.ts';
import { DAY_MS } from '../time/units.ts';
import { latestPlausible } from './clock.ts';
import type { Db } from './database.ts';
import { conflict, missing } from './errors.ts';
import { newId } from './ids.ts';
import { type Page, pageOf } from './paging.ts';
import type { Scope, ScopedStore, Writable } from './store.ts';
import type { Tables } from './tables.ts';

export const LEASE_MS = 15_000;
/** A data plane is online for this long after a worker's call. It outlasts a lease, so that a job is seen to be taken again. */
export const ONLINE_MS = 20_000;
const KEPT_MS = 7 * DAY_MS;
const KEPT_OF_EACH = 20;
const UNFINISHED = ['queued', 'running'];

export type Wanted = Pick<Job, 'kind' | 'name' | 'subject' | 'trigger' | 'data_plane_id'>;
export type Claim = Job & { readonly holder: string; readonly scope: Scope };

function toJob({ project: _, holder: __, leased_until: ___, created_at, ...job }: Selectable<Tables['jobs']>): Job {
  return { ...job, queued_at: created_at } as Job;
}

function toClaim({
  organisation_id,
  ...row
}: Selectable<Tables['jobs']> & { organisation_id: string; holder: string }): Claim {
  return { ...toJob(row), holder: row.holder, scope: { project: row.project, organisation: organisation_id } };
}

/** Call this inside the write that makes the work necessary. Work that is waiting already is not queued twice. */
export async function enqueue({ db, project }: ScopedStore, job: Wanted): Promise<string> {
  const { subject, name, trigger } = job;
  const waiting = await db
    .selectFrom('jobs')
    .select(['id', 'trigger'])
    .where((row) => row.and({ subject, name, state: 'queued' }))
    .executeTakeFirst();
  if (waiting) {
    // A user's check does all that the clock's does, and that one all that an event's does.
    if (trigger !== 'event' && waiting.trigger !== 'user')
      await db.updateTable('jobs').set({ trigger }).where('id', '=', waiting.id).execute();
    return waiting.id;
  }
  await db
    .deleteFrom('jobs')
    .where('state', 'not in', UNFINISHED)
    .where('created_at', '<', Date.now() - KEPT_MS)
    .execute();
  const ended = db
    .selectFrom('jobs')
    .select('id')
    .where((row) => row.and({ subject, name }))
    .where('state', 'not in', UNFINISHED);
  await db.deleteFrom('jobs').where('id', 'in', ended.orderBy('id', 'desc').limit(1000).offset(KEPT_OF_EACH)).execute();
  const id = newId();
  await db
    .insertInto('jobs')
    .values({ ...job, id, project, state: 'queued', progress: 0, attempts: 0, leased_until: 0, created_at: Date.now() })
    .execute();
  return id;
}

export interface JobFilter {
  readonly project?: number | undefined;
  readonly subject?: string | undefined;
  readonly name?: string | undefined;
  /** Without one, only the jobs that the service runs itself can be taken. */
  readonly dataPlane?: string | undefined;
}

const unfinished = (db: Db, { project, subject, name }: JobFilter) =>
  db
    .selectFrom('jobs')
    .where('state', 'in', UNFINISHED)
    .where((row) => row.and({ 'jobs.project': project, subject, 'jobs.name': name }));

/** Whether any is worth waiting for. One whose data plane has no worker is not. */
export async function anyUnfinished(db: Db, among: JobFilter): Promise<boolean> {
  const online = db
    .selectFrom('data_planes')
    .select('id')
    .where('seen_at', '>', Date.now() - ONLINE_MS);
  const waiting = unfinished(db, among).where((row) =>
    row.or([row('data_plane_id', 'is', null), row('data_plane_id', 'in', online)]),
  );
  return (await waiting.select('id').limit(1).execute()).length > 0;
}

/** The jobs whose subject nobody holds. */
function freeJobs(db: Db, among: JobFilter) {
  const now = Date.now();
  const held = db
    .selectFrom('jobs')
    .select('subject')
    .where('state', '=', 'running')
    .where('leased_until', '>', now)
    .where('leased_until', '<=', latestPlausible(now, LEASE_MS));
  return unfinished(db, among)
    .where('data_plane_id', among.dataPlane ? '=' : 'is', among.dataPlane ?? null)
    .where('subject', 'not in', held);
}

export async function projectsWithJobs(db: Db, among: JobFilter): Promise<number[]> {
  const rows = await freeJobs(db, among).select('project').distinct().execute();
  return rows.map(({ project }) => project);
}

/** Takes the oldest job that nobody holds. One subject's jobs run one at a time, in order, on whichever replica. */
export async function claimNext(store: Writable, among: JobFilter): Promise<Claim | undefined> {
  const free = (db: Db) =>
    freeJobs(db, among)
      .innerJoin('projects', 'projects.key', 'jobs.project')
      .selectAll('jobs')
      .select('organisation_id')
      .orderBy('jobs.id')
      .limit(1)
      .executeTakeFirst();
  // Looked for first, so that an idle service writes nothing.
  if (!(await free(store.db))) return undefined;
  return store.write(async ({ db }) => {
    const found = await free(db);
    if (!found) return undefined;
    const taken = {
      state: 'running',
      holder: newId(),
      attempts: found.attempts + 1,
      started_at: Date.now(),
      leased_until: Date.now() + LEASE_MS,
      progress: 0,
    };
    await db.updateTable('jobs').set(taken).where('id', '=', found.id).execute();
    return toClaim({ ...found, ...taken });
  });
}

/** The claim of a data plane's worker, unless the job has ended or has another holder. */
export async function heldClaim(db: Db, id: string, holder: string, data_plane_id: string): Promise<Claim | undefined> {
  const found = await db
    .selectFrom('jobs')
    .innerJoin('projects', 'projects.key', 'jobs.project')
    .selectAll('jobs')
    .select('organisation_id')
    .where((row) => row.and({ 'jobs.id': id, holder, data_plane_id, state: 'running' }))
    .executeTakeFirst();
  return found && toClaim({ ...found, holder });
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
  const names = new Map<string, string>();
  const subjects = [...new Set(rows.map((row) => row.subject))];
  for (const table of rows.length > 0 ? (['models', 'connectors', 'datasets', 'projects'] as const) : [])
    for (const { id, name } of await db.selectFrom(table).select(['id', 'name']).where('id', 'in', subjects).execute())
      names.set(id, name);
  return { count, rows: rows.map((row) => ({ ...toJob(row), subject_name: names.get(row.subject) })) };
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
