import type { Dataset, DatasetColumn } from '../../api/connectors/connectors.ts';
import type { Synced } from '../../api/connectors/worker.ts';
import { ImportedInference } from '../../api/inferences/imported-inference.ts';
import type { Inference } from '../../api/inferences/inferences.ts';
import { check } from '../../api/problems.ts';
import { Client } from '../../client/client.ts';
import { fixedKey } from '../../client/credentials.ts';
import { inferencePages } from '../../client/inference-paging.ts';
import { allTasks } from '../../client/tasks.ts';
import type { DatasetReader } from '../../sources/findings.ts';
import { changeDataset, placeIn } from '../../store/connectors/datasets.ts';
import { importInferences } from '../../store/inferences/import.ts';
import { publishingToo, runLongWrite } from '../../store/long-writes/long-write.ts';
import type { ScopedStore } from '../../store/store.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Outbound } from '../outbound.ts';
import { takeLateAdditions } from './late-additions.ts';

/** A row can become visible some time after its timestamp. */
const LOOK_BACK_MS = 300_000;
/** How long a prompt is left there for its response to come. */
const ANSWER_MS = 120_000;
const PAGE_SIZE = 500;

const INFERENCE_COLUMNS: DatasetColumn[] = [
  { name: 'id', type: 'uuid', role: null },
  { name: 'created_at', type: 'timestamp', role: 'primary_timestamp' },
  { name: 'task_name', type: 'str', role: 'categorical' },
  { name: 'result', type: 'str', role: 'categorical' },
  { name: 'prompt', type: 'str', role: 'llm_prompt' },
  { name: 'response', type: 'str', role: 'llm_response' },
  { name: 'context', type: 'str', role: 'llm_context' },
];

const filterOf = (location: string) => (location ? { task_ids: [location] } : {});

async function latestInferences(client: Client, location: string, pageSize: number) {
  const latest: Inference[] = [];
  for await (const page of inferencePages(client, filterOf(location), { sort: 'desc', pageSize })) {
    if (latest.push(...page) >= pageSize) break;
  }
  return latest
    .slice(0, pageSize)
    .map(({ id, created_at, task_name, result, inference_prompt, inference_response }) => ({
      id,
      created_at: new Date(created_at).toISOString(),
      task_name: task_name ?? null,
      result,
      prompt: inference_prompt.message,
      response: inference_response?.message ?? null,
      context: inference_response?.context ?? null,
    }));
}

/** Copies the new inferences into this log. */
async function syncInferences(job: JobContext, client: Client, { id, location }: Dataset): Promise<Synced> {
  const place = await placeIn(job.store, id);
  const now = Date.now();
  const filter = { ...filterOf(location), start_time: Math.max(0, place - LOOK_BACK_MS) };
  // These come first: once the place has moved on, feedback from before it is not asked for again.
  const copied = { filter: filterOf(location), until: place, feedbackSince: filter.start_time };
  const problems = place > 0 ? await takeLateAdditions(job, client, copied) : [];
  let added = 0;
  let latest = place;
  let firstLeft = now;
  for await (const page of inferencePages(client, filter, { sort: 'asc', pageSize: PAGE_SIZE })) {
    const rows: Inference[] = [];
    for (const inference of page) {
      const checked = check(ImportedInference, inference, 'it');
      latest = Math.max(latest, inference.created_at);
      if (checked.problem !== undefined) problems.push(`Inference ${inference.id}: ${checked.problem}`);
      else if (inference.inference_response || inference.result === 'Fail' || inference.created_at < now - ANSWER_MS)
        rows.push(checked.value);
      else firstLeft = Math.min(firstLeft, inference.created_at);
    }
    const notePlace = (within: ScopedStore) => changeDataset(within, id, { place: Math.min(latest, firstLeft) });
    added += (await runLongWrite(job.store, publishingToo(importInferences([rows]), notePlace), job.write)).added;
  }
  await job.log('info', `Took ${added} new inferences.`);
  return { rows: added, problems, left_out: problems.length };
}

export function inferenceReader(
  address: string,
  apiKey: string | undefined,
  outbound: Outbound,
  signal: AbortSignal,
  job: () => JobContext,
): DatasetReader {
  const client = new Client({
    transport: outbound.transport,
    baseUrl: address.replace(/\/+$/, ''),
    signal,
    credentials: fixedKey(apiKey, "Check the connector's API key."),
  });
  return {
    check: () => latestInferences(client, '', 1),
    listDatasets: async () => (await allTasks(client, {})).map(({ id, name }) => ({ location: id, name, files: null })),
    columns: async () => INFERENCE_COLUMNS,
    preview: ({ location }, rowCount) => latestInferences(client, location, rowCount),
    sync: (dataset) => syncInferences(job(), client, dataset),
  };
}
