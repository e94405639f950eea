import {
  createDataset,
  type Dataset,
  deleteDataset,
  JOIN_TYPES,
  listDatasets,
  previewDataset,
  queueDatasetJob,
  scheduleDataset,
} from '../../api/connectors/connectors.ts';
import { shortId } from '../../api/ids.ts';
import { getJobLogs } from '../../api/jobs.ts';
import { callOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { InputError } from '../../errors/input-error.ts';
import { t } from '../../text/translate.ts';
import { spanText } from '../../time/span.ts';
import { allModels, findModel } from '../../workflows/monitoring/models.ts';
import { pick } from '../../workflows/naming.ts';
import { NAME_INPUT, type Texts } from '../inputs.ts';
import { type ActionContext, column, removal, type Sheet, withInputs } from '../sheet.ts';
import { allConnectors } from './connectors.ts';
import { failureOf } from './jobs.ts';

const EVERY = { label: 'Sync every', hint: 'such as 15m or 1d; 0 for never', kind: 'span' } as const;
const MOST_WARNINGS = 10;
const joined = ({ truth }: Texts) => Boolean(truth);

function allDatasets(client: Client, signal?: AbortSignal): Promise<Dataset[]> {
  return callOffered(client, listDatasets, 'connectors', signal);
}

async function runJob(
  kind: 'schema_inspection' | 'fetch_data',
  { client, row: { id }, signal }: ActionContext<Dataset>,
  retryFailed = false,
) {
  const body = { kind, retry_failed: retryFailed };
  const queued = await client.call(queueDatasetJob, { params: { dataset_id: id }, body });
  const failure = await failureOf(client, id, queued, signal);
  return { ...queued, failure, dataset: (await allDatasets(client)).find((each) => each.id === id) };
}

/** What a sync skipped, from its log. */
async function warningsOf(client: Client, job_id: string): Promise<string[]> {
  const lines = await client.call(getJobLogs, { params: { job_id } });
  const warnings = lines.flatMap(({ level, message }) => (level === 'warning' ? message : []));
  if (warnings.length <= MOST_WARNINGS) return warnings;
  return [
    ...warnings.slice(0, MOST_WARNINGS),
    t('There are more. See: handrail job logs {{id}}', { id: shortId(job_id) }),
  ];
}

export const DATASETS: Sheet<Dataset> = {
  noun: 'dataset',
  summary: 'List the datasets',
  empty: 'No datasets yet',
  columns: [
    column('name', 'Name', 12),
    column('connector_name', 'Connector', 10),
    column('location', 'Location', 12, { grows: true }),
    {
      name: 'every',
      title: 'Every',
      width: 5,
      value: ({ every_minutes }) => (every_minutes ? spanText(every_minutes) : ''),
    },
    column('load_state', 'State', 12, { translated: true }),
    column('synced_at', 'Last sync', 13, { kind: 'time' }),
    column('model_id', 'Model'),
    { name: 'join', title: 'Join', value: ({ join }) => join && `${join.type} ${join.truth_location} (${join.key})` },
    column('left_out', 'Left out'),
  ],
  list: (client, _, signal) => allDatasets(client, signal),
  actions: [
    withInputs({
      verb: 'add',
      summary: 'Add a dataset',
      example: 'scores --connector drop --location scores --model churn --every 1h',
      permission: 'connectors:write',
      key: 'add',
      needsNoRow: true,
      inputs: {
        name: NAME_INPUT,
        connector: { label: 'Connector', required: true },
        location: {
          label: 'Location',
          hint: "a file, a folder or a table in it, or a task's id (default: everything)",
        },
        model: { label: 'Model', hint: 'the model to feed' },
        every: EVERY,
        truth: { label: 'Ground truth', hint: 'a file, a folder or a table to join to' },
        on: { label: 'Join on', hint: 'the column that both have', when: joined },
        join: { label: 'Join', options: JOIN_TYPES, when: joined },
        dateOrder: { label: 'Date order', options: ['', 'dmy', 'mdy'] },
        timeColumn: {
          label: 'Time column',
          hint: "by which a table is synced (default: the model's, or the first of times)",
        },
      },
      async choices(client) {
        const [connectors, models] = await Promise.all([allConnectors(client), allModels(client)]);
        return () => ({
          connector: connectors.length > 0 ? connectors.map(({ name }) => name) : undefined,
          model: ['', ...models.map(({ name }) => name)],
        });
      },
      async run({ client, values }) {
        const { name, connector, location, model, truth, on, join, dateOrder } = values;
        if (truth ? !on : on || join)
          throw new InputError(t('A join needs both the ground truth and the column to join on.'));
        const body = {
          name,
          location,
          connector_id: pick('connector', connector, await allConnectors(client), 'See: handrail connector list').id,
          model_id: model ? (await findModel(client, model)).id : null,
          every_minutes: values.every || null,
          join: truth && on ? { truth_location: truth, key: on, type: join } : null,
          date_order: dateOrder,
          time_column: values.timeColumn || undefined,
        };
        return { data: await client.call(createDataset, { body }), message: t('Created {{name}}', { name }) };
      },
    }),
    {
      verb: 'schema',
      summary: 'Inspect the schema',
      example: 'scores',
      permission: 'connectors:write',
      key: 'open',
      async run(context) {
        const { failure, dataset } = await runJob('schema_inspection', context);
        return failure ? { failure } : { data: dataset?.columns, table: dataset?.columns };
      },
    },
    {
      verb: 'preview',
      summary: 'Show the first rows',
      example: 'scores',
      permission: 'connectors:write',
      readOnly: true,
      async run({ client, row, signal }) {
        const data = await client.call(previewDataset, { params: { dataset_id: row.id } }, signal);
        return { data, table: data };
      },
    },
    withInputs({
      verb: 'sync',
      summary: 'Take what is new',
      example: 'scores',
      permission: 'connectors:write',
      key: 'run',
      inputs: {
        retryFailed: {
          label: 'Retry failed files',
          hint: 'read broken files again, though they have not changed',
          kind: 'switch',
        },
      },
      async run(context) {
        const { failure, dataset, job_id } = await runJob('fetch_data', context, context.values.retryFailed);
        const facts = { name: context.row.name, rows: dataset?.synced_rows ?? 0 };
        const message =
          facts.rows > 0
            ? t('Synced {{name}} (new rows: {{rows}})', facts)
            : t('Found nothing new for {{name}}', facts);
        return { failure, data: dataset, message, warnings: await warningsOf(context.client, job_id) };
      },
    }),
    withInputs({
      verb: 'schedule',
      summary: 'Change the schedule',
      example: 'scores --every 15m',
      permission: 'connectors:write',
      key: 'edit',
      inputs: { every: { ...EVERY, required: true } },
      initial: (_, { every_minutes }) => ({ every: every_minutes ?? 0 }),
      run: async ({ client, row, values }) => ({
        data: await client.call(scheduleDataset, {
          params: { dataset_id: row.id },
          body: { every_minutes: values.every || null },
        }),
        message: t('Changed {{name}}', { name: row.name }),
      }),
    }),
    removal(
      { verb: 'remove', summary: 'Remove the dataset', example: 'scores --yes', permission: 'connectors:write' },
      ({ client, row }) => client.call(deleteDataset, { params: { dataset_id: row.id } }),
    ),
  ],
};
