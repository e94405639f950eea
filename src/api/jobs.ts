import * as z from 'zod';
import { paging, uuid } from './fields.ts';
import { OWN_PREFIX, operation } from './operation.ts';

export const JOB_STATES = ['queued', 'running', 'completed', 'failed', 'cancelled'] as const;

const Job = z.object({
  id: z.string(),
  kind: z.enum([
    'metrics_calculation',
    'connector_check',
    'list_datasets',
    'schema_inspection',
    'fetch_data',
    'alert_check',
    'schedule_jobs',
  ]),
  /** Which work of that kind, such as `anomaly`. */
  name: z.string(),
  /** The id of what it works on. */
  subject: z.string(),
  subject_name: z.string().optional(),
  /** A worker of this data plane runs it. */
  data_plane_id: z.string().nullish(),
  trigger: z.enum(['user', 'schedule', 'event']),
  state: z.enum(JOB_STATES),
  /** From 0 to 100. */
  progress: z.int(),
  attempts: z.int(),
  queued_at: z.int(),
  started_at: z.int().nullable(),
  finished_at: z.int().nullable(),
  error: z.string().nullable(),
});
export type Job = z.output<typeof Job>;

export const percentOf = (done: number, total: number): number =>
  Math.min(100, Math.floor((100 * done) / (total || 1)));

export const LogLine = z.object({
  at: z.int(),
  level: z.enum(['debug', 'info', 'warning', 'error', 'critical']),
  message: z.string(),
});
export type LogLine = z.output<typeof LogLine>;

const JOBS = `${OWN_PREFIX}/jobs`;
const params = z.object({ job_id: uuid });
const changing = { method: 'POST', access: 'models:write', effect: 'write', status: 204, params } as const;

const JobQuery = z.object({ subject: uuid.optional(), states: z.array(z.enum(JOB_STATES)).optional(), ...paging });
export type JobQuery = z.output<typeof JobQuery>;

export const listJobs = operation({
  id: 'listJobs',
  summary: 'List jobs, newest first',
  method: 'GET',
  path: JOBS,
  access: 'models:read',
  effect: 'read',
  query: JobQuery,
  response: z.object({ count: z.int(), jobs: z.array(Job) }),
});

export const getJobLogs = operation({
  id: 'getJobLogs',
  summary: "A job's log",
  method: 'GET',
  path: `${JOBS}/{job_id}/logs`,
  access: 'models:read',
  effect: 'read',
  params,
  response: z.array(LogLine),
});

export const cancelJob = operation({
  ...changing,
  id: 'cancelJob',
  summary: 'Cancel a job that has not ended',
  path: `${JOBS}/{job_id}/cancel`,
});

export const retryJob = operation({
  ...changing,
  id: 'retryJob',
  summary: 'Queue a failed or cancelled job again',
  path: `${JOBS}/{job_id}/retry`,
});

export const settleJobs = operation({
  id: 'settleJobs',
  summary: "Answers once a subject's jobs have ended, running those that nobody has taken",
  method: 'POST',
  path: `${JOBS}/settle`,
  access: 'models:read',
  // The work was asked for earlier, and only derives figures from what is stored.
  effect: 'read',
  status: 204,
  timeoutMs: 3_600_000,
  body: z.object({ subject: uuid.optional() }),
});
