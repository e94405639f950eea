import {
  type Inference,
  type InferenceFilter,
  OWN_FILTER_NAMES,
  queryInferences,
} from '../../api/inferences/inferences.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { inferencePages, type Sort, wireQuery } from '../../client/inference-paging.ts';

import { passesOwnFilters } from './matching.ts';
import { ratedInferences } from './rated.ts';

const SCAN_PAGE_SIZE = 500;

export interface ReadOptions {
  readonly sort: Sort;
  /** How many rows the caller expects to take, where it knows. */
  readonly wanted?: number;
  readonly signal?: AbortSignal;
  /** Told how many rows have been read, matching or not. */
  readonly onProgress?: (read: number) => void;
}

/** The part of a filter that the server heeds, and whether the rest must be applied here. */
async function divide(client: Client, filter: InferenceFilter): Promise<{ sent: InferenceFilter; scans: boolean }> {
  const sent = { ...filter };
  let scans = false;
  for (const name of OWN_FILTER_NAMES) {
    if (!filter[name] || (await offers(client, queryInferences, name))) continue;
    delete sent[name];
    scans = true;
  }
  return { sent, scans };
}

/** Each matching inference once, on any server. */
export async function* eachInference(
  client: Client,
  filter: InferenceFilter,
  reading: ReadOptions,
): AsyncGenerator<Inference> {
  const { sent, scans } = await divide(client, filter);
  const rated =
    filter.feedback && !sent.feedback && !filter.inference_id && (await ratedInferences(client, filter, reading));
  if (rated) return yield* rated;
  const pageSize = scans ? SCAN_PAGE_SIZE : Math.min(SCAN_PAGE_SIZE, (reading.wanted ?? SCAN_PAGE_SIZE) + 1);
  let read = 0;
  for await (const page of inferencePages(client, sent, { ...reading, pageSize })) {
    read += page.length;
    reading.onProgress?.(read);
    yield* scans ? page.filter((inference) => passesOwnFilters(inference, filter)) : page;
  }
}

/** One numbered page, without waiting for a count. */
export async function pageOfLog(
  client: Client,
  filter: InferenceFilter,
  page: number,
  size: number,
  reading: ReadOptions,
): Promise<Inference[]> {
  const { sent, scans } = await divide(client, filter);
  if (!scans) {
    const query = { ...wireQuery(sent), sort: reading.sort, page, page_size: size, include_count: false };
    return (await client.call(queryInferences, { query }, reading.signal)).inferences;
  }
  const rows: Inference[] = [];
  let toSkip = page * size;
  for await (const inference of eachInference(client, filter, reading)) {
    if (toSkip-- <= 0 && rows.push(inference) === size) break;
  }
  return rows;
}

/** How many inferences match, or null where only reading them all could tell. */
export async function countOfLog(
  client: Client,
  filter: InferenceFilter,
  signal?: AbortSignal,
): Promise<number | null> {
  const { sent, scans } = await divide(client, filter);
  return scans
    ? null
    : (await client.call(queryInferences, { query: { ...wireQuery(sent), page_size: 1 } }, signal)).count;
}
