import { cancelJob, getJobLogs, JOB_STATES, type Job, retryJob } from '../../api/jobs.ts';
import type { Client } from '../../client/client.ts';
import { t } from '../../text/translate.ts';
import { allJobs, findModel, finishJobs } from '../../workflows/monitoring/models.ts';
import { subjectChoices } from '../names.ts';
import { column, type Sheet, withFilters } from '../sheet.ts';

/** Waits for a job that was just queued, and gives its error if it failed. */
export async function failureOf(
  client: Client,
  subject: string,
  { job_id }: { job_id: string },
  signal?: AbortSignal,
): Promise<string | undefined> {
  await finishJobs(client, subject, undefined, signal);
  const job = (await allJobs(client, { subject }, signal)).find(({ id }) => id === job_id);
  if (job?.finished_at === null && job.data_plane_id)
    return t('No worker of its data plane is running. The job waits for one: start handrail worker.');
  return job?.state === 'cancelled' ? t('The job was cancelled.') : (job?.error ?? undefined);
}

const TIMES = ['queued_at', 'started_at', 'finished_at'] as const;

export const JOBS: Sheet<Job> = {
  noun: 'job',
  summary: 'List jobs, newest first',
  empty: 'No jobs',
  everyMs: 2000,
  columns: [
    column('kind', 'Type'),
    column('name', 'Name', 17),
    column('subject_name', 'For', 10, { grows: true }),
    column('trigger', 'Trigger', 9, { translated: true }),
    column('state', 'State', 10, { translated: true }),
    column('progress', '%', 3),
    column('queued_at', 'Queued', 13, { kind: 'time' }),
    column('started_at', 'Started', undefined, { kind: 'time' }),
    column('finished_at', 'Finished', undefined, { kind: 'time' }),
    column('error', 'Error'),
  ],
  filterChoices: subjectChoices,
  ...withFilters(
    {
      state: { label: 'State', kind: 'list', options: JOB_STATES },
      model: { label: 'Model' },
      sort: { label: 'Sort by', options: TIMES },
    },
    async (client, { state = [], model, sort = 'queued_at' }, signal, most) => {
      const jobs = await allJobs(
        client,
        { subject: model ? (await findModel(client, model)).id : undefined, states: state },
        signal,
        // The service gives them in the order of queueing, so any other order needs them all.
        sort === 'queued_at' ? most : undefined,
      );
      return jobs.sort((a, b) => (b[sort] ?? 0) - (a[sort] ?? 0));
    },
  ),
  actions: [
    {
      verb: 'logs',
      summary: "Show the job's log",
      example: '3f2a91c0',
      key: 'open',
      readOnly: true,
      async run({ client, row }) {
        const data = await client.call(getJobLogs, { params: { job_id: row.id } });
        return {
          data,
          table: data.map(({ at, level, message }) => ({ at: new Date(at).toISOString(), level, message })),
        };
      },
    },
    {
      verb: 'cancel',
      summary: 'Cancel the job',
      example: '3f2a91c0',
      permission: 'models:write',
      key: 'remove',
      applies: ({ finished_at }) => finished_at === null,
      run: ({ client, row }) =>
        client.call(cancelJob, { params: { job_id: row.id } }).then(() => ({ message: t('Cancelled the job') })),
    },
    {
      verb: 'retry',
      summary: 'Queue the job again',
      example: '3f2a91c0',
      permission: 'models:write',
      key: 'run',
      applies: ({ state }) => state === 'failed' || state === 'cancelled',
      run: ({ client, row }) =>
        client.call(retryJob, { params: { job_id: row.id } }).then(() => ({ message: t('Queued the job again') })),
    },
    {
      verb: 'run',
      summary: 'Run the queued jobs now',
      example: '',
      needsNoRow: true,
      run: ({ client, signal }) =>
        finishJobs(client, undefined, undefined, signal).then(() => ({ message: t('No job is waiting') })),
    },
  ],
};
