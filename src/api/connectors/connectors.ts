import * as z from 'zod';
import { filePath } from '../../connectors/kind.ts';
import { ConnectorSettings } from '../../connectors/registry.ts';
import { name, uuid } from '../fields.ts';
import { OWN_PREFIX, operation } from '../operation.ts';

export const JOIN_TYPES = ['left_outer', 'inner', 'outer', 'right_outer'] as const;

/** A key, a token or the text of a key file. Each kind of connector checks its own form. */
const secret = z.string().regex(/^[ -~\t\r\n]{1,16384}$/, 'must be ASCII text of up to 16,384 characters');

const NewConnector = z.object({
  name: name.trim().min(1),
  settings: ConnectorSettings,
  secret: secret.optional(),
  /** With one, a worker of that data plane reads the data, and the service does not. */
  data_plane_id: uuid.nullish(),
});
export type NewConnector = z.output<typeof NewConnector>;

const Check = z.object({ outcome: z.enum(['succeeded', 'failed']), reason: z.string().nullable(), at: z.int() });

export const Available = z.array(z.object({ location: z.string(), name: z.string(), files: z.int().nullable() }));
export const PreviewRows = z.array(z.record(z.string(), z.string().nullable()));

const Connector = NewConnector.omit({ secret: true }).extend({
  id: z.string(),
  has_secret: z.boolean(),
  data_plane_name: z.string().nullish(),
  last_check: Check.nullable(),
  /** What the last listing found. */
  available: Available,
  created_at: z.int(),
});
export type Connector = z.output<typeof Connector>;

const NewDataset = z.object({
  name: name.trim().min(1),
  connector_id: uuid,
  /** A file, a folder or a table; on a guardrail server, a task's id. Empty for everything. */
  location: filePath.default(''),
  join: z
    .object({ truth_location: filePath.min(1), key: name.min(1), type: z.enum(JOIN_TYPES).default('left_outer') })
    .nullish(),
  model_id: uuid.nullish(),
  every_minutes: z
    .int()
    .min(1)
    .max(366 * 1440)
    .nullish(),
  date_order: z.enum(['dmy', 'mdy']).optional(),
  /** Of a table. Without one, it is the model's own time column, or else the first that holds times. */
  time_column: name.min(1).optional(),
});
export type NewDataset = z.output<typeof NewDataset>;

export const DatasetColumn = z.object({
  name: z.string(),
  type: z.enum(['undefined', 'int', 'float', 'bool', 'str', 'uuid', 'timestamp', 'date', 'json']),
  role: z
    .enum([
      'llm_context',
      'llm_prompt',
      'llm_response',
      'primary_timestamp',
      'categorical',
      'continuous',
      'prediction',
      'ground_truth',
    ])
    .nullable(),
});
export type DatasetColumn = z.output<typeof DatasetColumn>;

export const Dataset = NewDataset.extend({
  id: z.string(),
  connector_name: z.string(),
  load_state: z.enum(['pending_load', 'loaded', 'expired']),
  columns: z.array(DatasetColumn),
  synced_at: z.int().nullable(),
  /** The new rows that the last sync took. */
  synced_rows: z.int().nullish(),
  /** The files or hours that the last sync left out, as broken or as skipped. */
  left_out: z.int().nullish(),
  created_at: z.int(),
});
export type Dataset = z.output<typeof Dataset>;

const CONNECTORS = `${OWN_PREFIX}/connectors`;
const DATASETS = `${OWN_PREFIX}/datasets`;
const reading = { method: 'GET', access: 'connectors:read', effect: 'read' } as const;
const creating = { method: 'POST', access: 'connectors:write', effect: 'write' } as const;
const changing = { access: 'connectors:write', effect: 'idempotent' } as const;
const connector = {
  ...changing,
  path: `${CONNECTORS}/{connector_id}`,
  params: z.object({ connector_id: uuid }),
} as const;
const dataset = { ...changing, path: `${DATASETS}/{dataset_id}`, params: z.object({ dataset_id: uuid }) } as const;
const Queued = z.object({ job_id: z.string() });

export const listConnectors = operation({
  ...reading,
  id: 'listConnectors',
  summary: 'List the connectors',
  path: CONNECTORS,
  response: z.array(Connector),
});

export const createConnector = operation({
  ...creating,
  id: 'createConnector',
  summary: 'Add a connector',
  path: CONNECTORS,
  body: NewConnector,
  response: Connector,
});

export const deleteConnector = operation({
  ...connector,
  id: 'deleteConnector',
  summary: 'Remove a connector that no dataset uses',
  method: 'DELETE',
  status: 204,
});

export const getConnectorSecret = operation({
  ...connector,
  ...reading,
  id: 'getConnectorSecret',
  summary: "A connector's secret",
  path: `${connector.path}/secret`,
  access: 'connector-secrets:read',
  response: z.object({ secret: z.string().nullable() }),
});

export const setConnectorSecret = operation({
  ...connector,
  id: 'setConnectorSecret',
  summary: "Replace a connector's secret",
  method: 'PUT',
  path: `${connector.path}/secret`,
  status: 204,
  body: z.object({ secret }),
});

export const queueConnectorJob = operation({
  ...connector,
  id: 'queueConnectorJob',
  summary: 'Queue a check of a connector, or a listing of its datasets',
  method: 'POST',
  path: `${connector.path}/jobs`,
  body: z.object({ kind: z.enum(['connector_check', 'list_datasets']) }),
  response: Queued,
});

export const listDatasets = operation({
  ...reading,
  id: 'listDatasets',
  summary: 'List the datasets',
  path: DATASETS,
  response: z.array(Dataset),
});

export const createDataset = operation({
  ...creating,
  id: 'createDataset',
  summary: 'Add a dataset',
  path: DATASETS,
  body: NewDataset,
  response: Dataset,
});

export const scheduleDataset = operation({
  ...dataset,
  id: 'scheduleDataset',
  summary: 'Change how often a dataset is synced',
  method: 'PATCH',
  body: NewDataset.pick({ every_minutes: true }),
  response: Dataset,
});

export const deleteDataset = operation({
  ...dataset,
  id: 'deleteDataset',
  summary: 'Remove a dataset. What it loaded stays.',
  method: 'DELETE',
  status: 204,
});

export const queueDatasetJob = operation({
  ...dataset,
  id: 'queueDatasetJob',
  summary: "Queue an inspection of a dataset's schema, or a sync",
  method: 'POST',
  path: `${dataset.path}/jobs`,
  body: z.object({ kind: z.enum(['schema_inspection', 'fetch_data']), retry_failed: z.boolean().optional() }),
  response: Queued,
});

export const previewDataset = operation({
  ...dataset,
  id: 'previewDataset',
  summary: 'The first rows of a dataset, joined',
  method: 'GET',
  path: `${dataset.path}/rows`,
  effect: 'read',
  timeoutMs: 600_000,
  response: PreviewRows,
});
