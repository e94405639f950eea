import * as z from 'zod';
import { ConnectorSettings } from '../../connectors/registry.ts';
import { uuid } from '../fields.ts';
import { LogLine } from '../jobs.ts';
import { Block } from '../monitoring/columns.ts';
import { ModelSchema } from '../monitoring/model-schema.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { Available, Dataset, DatasetColumn, PreviewRows } from './connectors.ts';
import { Delivery, Pieces } from './pieces.ts';

// All that a data plane's credential can do. Each call after the first names a run, and is refused once its lease is lost.

export const CONNECTOR_JOBS = [
  'connector_check',
  'list_datasets',
  'schema_inspection',
  'preview',
  'fetch_data',
] as const;
export type ConnectorJobName = (typeof CONNECTOR_JOBS)[number];

const Assignment = z.object({
  job_id: z.string(),
  run_id: z.string(),
  name: z.enum(CONNECTOR_JOBS),
  project_id: z.string(),
  heartbeat_ms: z.int(),
  connector_name: z.string(),
  settings: ConnectorSettings,
  secret: z.string().optional(),
  dataset: Dataset.optional(),
  /** Of the model that the dataset feeds. */
  schema: ModelSchema.optional(),
});
export type Assignment = z.output<typeof Assignment>;

const Synced = z.object({
  rows: z.int().min(0),
  problems: z.array(z.string()),
  /** The files or hours that are there and could not be taken, now or earlier. */
  left_out: z.int().min(0),
});
export type Synced = z.output<typeof Synced>;

/** What a job found out. Each kind of job gives its own part. */
const Findings = z.object({
  available: Available.optional(),
  columns: z.array(DatasetColumn).optional(),
  preview: PreviewRows.optional(),
  sync: Synced.optional(),
  error: z.string().optional(),
});
export type Findings = z.output<typeof Findings>;

const JOBS = `${OWN_PREFIX}/worker/jobs`;
const RUN = `${JOBS}/{job_id}/runs/{run_id}`;
const run = {
  method: 'POST',
  access: 'data-plane',
  effect: 'idempotent',
  params: z.object({ job_id: uuid, run_id: uuid }),
} as const;

export const takeNextJob = operation({
  id: 'takeNextJob',
  summary: "Take the data plane's next job under a lease, if there is one",
  method: 'POST',
  path: `${JOBS}/next`,
  access: 'data-plane',
  effect: 'write',
  response: z.object({ data_plane: z.string(), job: Assignment.nullable() }),
});

export const renewRun = operation({
  ...run,
  id: 'renewRun',
  summary: 'Renew the lease',
  path: `${RUN}/heartbeat`,
  status: 204,
  body: z.object({ progress: z.int().min(0).max(100).optional() }),
});

export const addRunLog = operation({
  ...run,
  id: 'addRunLog',
  summary: "Add a line to the job's log",
  path: `${RUN}/logs`,
  status: 204,
  body: LogLine.omit({ at: true }),
});

export const findUnchangedPieces = operation({
  ...run,
  id: 'findUnchangedPieces',
  summary: 'Of these files or hours, those that an earlier sync has seen as they are',
  path: `${RUN}/unchanged`,
  body: z.object({ pieces: Pieces }),
  response: Pieces,
});

export const putRunBlock = operation({
  ...run,
  id: 'putRunBlock',
  summary: 'Upload a block of rows. Without a batch, it starts one.',
  path: `${RUN}/blocks`,
  body: z.object({ batch_id: uuid.optional(), number: z.int().min(0).max(1_000_000), block: Block }),
  response: z.object({ batch_id: z.string() }),
});

export const deliverRows = operation({
  ...run,
  id: 'deliverRows',
  summary: "Give the model a batch's new rows, all or none",
  path: `${RUN}/deliveries`,
  timeoutMs: 3_600_000,
  body: Delivery,
  response: z.object({ added: z.int() }),
});

export const noteBrokenPieces = operation({
  ...run,
  id: 'noteBrokenPieces',
  summary: 'Note files or hours that are not to be read again until they change',
  path: `${RUN}/broken`,
  status: 204,
  body: z.object({ pieces: Pieces }),
});

export const endRun = operation({
  ...run,
  id: 'endRun',
  summary: 'End the job with what it found. Without findings, it goes back to the queue.',
  path: `${RUN}/end`,
  timeoutMs: 3_600_000,
  status: 204,
  body: z.object({ findings: Findings.optional() }),
});
