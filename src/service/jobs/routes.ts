import { cancelJob, getJobLogs, listJobs, retryJob, settleJobs } from '../../api/jobs.ts';
import { findJobs, logsOf, moveJob } from '../../store/jobs.ts';
import { route } from '../route.ts';

export const routes = [
  route(listJobs, async ({ store, query }) => {
    const { count, rows } = await findJobs(store, query);
    return { count, jobs: rows };
  }),
  route(getJobLogs, ({ store, params }) => logsOf(store, params.job_id)),
  route(cancelJob, ({ store, params }) => moveJob(store, params.job_id, 'cancelled')),
  route(retryJob, ({ store, params }) => moveJob(store, params.job_id, 'queued')),
  route(settleJobs, async ({ store, jobs, body, signal }) =>
    (await jobs()).settle({ project: store.project, subject: body.subject }, signal),
  ),
];
