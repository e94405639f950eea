import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { getStats, type Stats } from '../../api/inferences/traffic.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { wireQuery } from '../../client/inference-paging.ts';
import type { Scanning } from './scanned-stats.ts';

/** A server without statistics has its log read instead, which `scanning` can follow and stop. */
export async function statsOfLog(
  client: Client,
  filter: InferenceFilter,
  points: number,
  scanning: Scanning = {},
): Promise<Stats> {
  const query = { points, utc_offset: -Math.round(new Date().getTimezoneOffset()) };
  if (await offers(client, getStats))
    return client.call(getStats, { query: { ...wireQuery(filter), ...query } }, scanning.signal);
  return (await import('./scanned-stats.ts')).scannedStats(client, filter, query, scanning);
}

export const rateOf = ({ count, failed }: { count: number; failed: number }): number => failed / (count || 1);
export const percent = (share: number): string => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
