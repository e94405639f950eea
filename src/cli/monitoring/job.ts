import { cancelJob, getJobLogs, JOB_STATES, type Job, retryJob } from '../../api/jobs.ts';
import { allJobs, findModel, finishJobs } from '../../workflows/monitoring/models.ts';
import { pick } from '../../workflows/naming.ts';
import type { Invocation } from '../invocation.ts';
import { choice, type LimitFlags, limitOptions, option, repeatable } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';

const COLUMNS: Column<Job>[] = [
  { name: 'id', kind: 'id', value: (job) => job.id },
  { name: 'kind', dataOnly: true, value: (job) => job.kind },
  { name: 'name', value: (job) => job.name },
  { name: 'state', value: (job) => job.state },
  { name: 'progress', value: (job) => job.progress },
  { name: 'queued_at', kind: 'time', value: (job) => job.queued_at },
  { name: 'error', value: (job) => job.error },
];

async function jobNamed(invocation: Invocation, reference: string) {
  const client = await invocation.client();
  const job = pick(
    'job',
    reference,
    (await allJobs(client, {})).map((each) => ({ id: each.id, each })),
    'See: handrail job list',
  ).each;
  return { client, job, params: { job_id: job.id } };
}

const list: Verb<LimitFlags & { state?: Job['state'][]; model?: string }> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List jobs, newest first',
  options: [
    choice(repeatable('--state <state>', 'only in this state'), JOB_STATES),
    option('--model <model>', "only this model's"),
    ...limitOptions(),
  ],
  prints: true,
  examples: ['handrail job list --state failed'],
  async run(invocation, flags) {
    const client = await invocation.client();
    const subject = flags.model === undefined ? undefined : (await findModel(client, flags.model)).id;
    await invocation.printer.list(await allJobs(client, { subject, states: flags.state }), {
      columns: COLUMNS,
      limit: flags,
      empty: 'No jobs.',
    });
  },
};

const logs: Verb<object> = {
  usage: 'logs <job>',
  summary: "Print a job's log",
  prints: true,
  examples: ['handrail job logs 3f2a91c0'],
  async run(invocation, _, [reference = '']) {
    const { client, params } = await jobNamed(invocation, reference);
    await invocation.printer.list(await client.call(getJobLogs, { params }), {
      empty: 'It has not started.',
      columns: [
        { name: 'at', kind: 'time', value: (line) => line.at },
        { name: 'level', value: (line) => line.level },
        { name: 'message', value: (line) => line.message },
      ],
    });
  },
};

const changing = (verb: string, operation: typeof cancelJob | typeof retryJob, done: string): Verb<object> => ({
  usage: `${verb} <job>`,
  summary: operation.summary,
  examples: [`handrail job ${verb} 3f2a91c0`],
  async run(invocation, _, [reference = '']) {
    const { client, params } = await jobNamed(invocation, reference);
    await client.call(operation, { params });
    invocation.changed(done);
  },
});

const run: Verb<object> = {
  usage: 'run',
  summary: 'Run the queued jobs now; a server does so by itself',
  examples: ['handrail job run'],
  async run(invocation) {
    await finishJobs(await invocation.client(), undefined, (name, percent) =>
      invocation.progress.show(`Working out ${name}`, percent, 100),
    );
    invocation.note('No job is waiting.');
  },
};

export const verbs = [
  list,
  logs,
  changing('cancel', cancelJob, 'Cancelled the job'),
  changing('retry', retryJob, 'Queued the job again'),
  run,
];
