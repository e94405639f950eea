import type { Connector, Dataset, DatasetColumn } from '../api/connectors/connectors.ts';
import type { ConnectorJobName, Findings, Synced } from '../api/connectors/worker.ts';
import type { LogLine } from '../api/jobs.ts';
import { columnsOf } from './columns.ts';
import type { Destination } from './destination.ts';
import { feedModel } from './feed.ts';
import { type Sampled, sampleOf } from './sample.ts';
import type { RowSource } from './source.ts';

export const PREVIEW_ROWS = 100;
const MOST_LISTED = 1000;

/** What is done with a connector, whatever its source holds. */
export interface DatasetReader {
  /** Throws if the source cannot be read. */
  check(): Promise<unknown>;
  listDatasets(): Promise<Connector['available']>;
  columns(dataset: Dataset): Promise<DatasetColumn[]>;
  preview(dataset: Dataset, rowCount: number): Promise<Sampled[]>;
  /** Takes what is new. */
  sync(dataset: Dataset): Promise<Synced>;
}

export const readerOf = (
  source: RowSource,
  destination: (dataset: Dataset) => Promise<Destination>,
): DatasetReader => ({
  check: () => source.check(),
  listDatasets: () => source.listDatasets(),
  columns: async (dataset) => columnsOf(await sampleOf(source, dataset), dataset.join?.key),
  preview: async (dataset, rowCount) => (await sampleOf(source, dataset)).slice(0, rowCount),
  sync: async (dataset) => feedModel(source, dataset, await destination(dataset)),
});

/** Does a job's work. Only a check and a listing have no dataset. */
export async function findingsOf(
  name: ConnectorJobName,
  reader: DatasetReader,
  dataset: Dataset | undefined,
  log: (level: LogLine['level'], message: string) => Promise<unknown>,
): Promise<Findings> {
  if (name === 'connector_check') return reader.check().then(() => ({}));
  if (name === 'list_datasets') {
    const available = await reader.listDatasets();
    if (available.length > MOST_LISTED) await log('warning', `Kept the first ${MOST_LISTED} of ${available.length}.`);
    return { available: available.slice(0, MOST_LISTED) };
  }
  if (!dataset) throw new Error('The job has no dataset.');
  if (name === 'schema_inspection') return { columns: await reader.columns(dataset) };
  if (name === 'preview') return { preview: await reader.preview(dataset, PREVIEW_ROWS) };
  return { sync: await reader.sync(dataset) };
}
