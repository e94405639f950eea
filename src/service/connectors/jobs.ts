import type { Dataset } from '../../api/connectors/connectors.ts';
import { CONNECTOR_JOBS, type ConnectorJobName, type Findings } from '../../api/connectors/worker.ts';
import { shortId } from '../../api/ids.ts';
import { messageOf } from '../../errors/input-error.ts';
import { findingsOf } from '../../sources/findings.ts';
import {
  changeConnector,
  queueConnectorWork,
  requireConnector,
  type StoredConnector,
} from '../../store/connectors/connectors.ts';
import { changeDataset, requireDataset, takeDueDatasets } from '../../store/connectors/datasets.ts';
import type { JobContext } from '../jobs/context.ts';
import { openReader } from './open-reader.ts';

const MOST_LOGGED = 1000;
const MOST_NAMED = 10;

interface Subject {
  readonly name: ConnectorJobName;
  readonly stored: StoredConnector;
  readonly dataset: Dataset | undefined;
}

/** What a connector's job works on. */
export async function subjectOf({ store, job }: JobContext): Promise<Subject> {
  const name = CONNECTOR_JOBS.find((known) => known === job.name);
  if (!name) throw new Error(`This version cannot run a ${job.name} job.`);
  const isOfConnector = name === 'connector_check' || name === 'list_datasets';
  const dataset = isOfConnector ? undefined : await requireDataset(store, job.subject);
  return { name, dataset, stored: await requireConnector(store, dataset?.connector_id ?? job.subject) };
}

/** Stores what the service itself or a worker found. It throws if the job has failed. */
export async function recordFindings(work: JobContext, findings: Findings): Promise<void> {
  const { available, columns, preview, sync, error } = findings;
  const { name, stored, dataset } = await subjectOf(work);
  const { id } = stored.connector;
  if (name === 'connector_check') {
    const check = { outcome: error === undefined ? 'succeeded' : 'failed', reason: error ?? null, at: Date.now() };
    await work.write((within) => changeConnector(within, id, { last_check: JSON.stringify(check) }));
  }
  if (error !== undefined) throw new Error(error);
  if (available) await work.write((within) => changeConnector(within, id, { available: JSON.stringify(available) }));
  if (!dataset) return;
  if (columns) await work.write((within) => changeDataset(within, dataset.id, { columns: JSON.stringify(columns) }));
  if (preview) await work.write((within) => changeDataset(within, dataset.id, { preview: JSON.stringify(preview) }));
  if (!sync) return;

  const { rows, problems, left_out } = sync;
  if (dataset.join) await (await import('./take-rows.ts')).addMatchedRows(work, dataset);
  for (const problem of problems.slice(0, MOST_LOGGED)) await work.log('error', problem);
  await work.write((within) =>
    changeDataset(within, dataset.id, { synced_at: Date.now(), synced_rows: rows, left_out }),
  );
  if (problems.length === 0) return;
  const more = problems.length > MOST_NAMED ? ` See the others with: handrail job logs ${shortId(work.job.id)}` : '';
  const named = problems.slice(0, MOST_NAMED).join(' ');
  throw new Error(`${problems.length} could not be taken, and the rest gave ${rows} new rows. ${named}${more}`);
}

export async function runConnectorJob(work: JobContext): Promise<void> {
  const { name, stored, dataset } = await subjectOf(work);
  const findings = await openReader(stored, work, work)
    .then((reader) => findingsOf(name, reader, dataset, work.log))
    .catch((error: unknown) => ({ error: messageOf(error) }));
  await recordFindings(work, findings);
}

export async function queueDueSyncs({ write }: JobContext): Promise<void> {
  await write(async (within) => {
    for (const id of await takeDueDatasets(within))
      await queueConnectorWork(within, 'fetch_data', await requireDataset(within, id), 'schedule');
  });
}
