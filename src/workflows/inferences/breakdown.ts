import { type Group, type Grouping, getBreakdown, MOST_GROUPS } from '../../api/inferences/breakdown.ts';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { wireQuery } from '../../client/inference-paging.ts';
import type { Environment } from '../../config/paths.ts';
import { type Prices, priceOf, pricesIn } from '../../config/prices.ts';
import { readSettings } from '../../config/settings.ts';
import { type Scanning, scannedBreakdown } from './scanned-stats.ts';

const MILLION = 1e6;

export interface PricedGroup extends Group {
  /** Null where a model that it used has no price, since a part of the cost would pass for the whole. */
  readonly cost: number | null;
}

export interface PricedBreakdown {
  readonly groups: PricedGroup[];
  readonly total_groups: number;
  /** The models that have no price. Null stands for the inferences that name none. */
  readonly unpriced: (string | null)[];
}

function costOf({ models }: Group, prices: Prices): number | null {
  if (prices.size === 0) return null;
  let cost = 0;
  for (const { name, prompt, response } of models) {
    const price = priceOf(prices, name);
    if (!price) return null;
    cost += prompt * price.prompt + response * price.response;
  }
  return Math.round(cost) / MILLION;
}

/** What else the groups can be ranked by. The server ranks them by their failures, and days by their date. */
export const RANKINGS = {
  count: (group: PricedGroup) => group.count,
  tokens: ({ tokens }: PricedGroup) => tokens.prompt + tokens.response,
  cost: ({ cost }: PricedGroup) => cost ?? -1,
  'false-alarms': ({ false_alarms = 0 }: PricedGroup) => false_alarms,
};
export type Ranking = keyof typeof RANKINGS;

interface Asked extends Scanning {
  readonly ranking?: Ranking | undefined;
  readonly by: Grouping;
  readonly limit: number;
  /** Where the prices are set. */
  readonly env: Environment;
}

export async function breakdownOfLog(
  client: Client,
  filter: InferenceFilter,
  { by, limit, ranking, env, ...scanning }: Asked,
): Promise<PricedBreakdown> {
  const prices = pricesIn(readSettings(env).prices);
  const query = {
    by,
    limit: ranking ? MOST_GROUPS : limit,
    time_zone: new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC',
  };
  const { groups, total_groups } = (await offers(client, getBreakdown))
    ? await client.call(getBreakdown, { query: { ...wireQuery(filter), ...query } }, scanning.signal)
    : await scannedBreakdown(client, filter, query, scanning);
  const models = new Set(groups.flatMap((group) => group.models.map(({ name }) => name)));
  const priced = groups.map((group) => ({ ...group, cost: costOf(group, prices) }));
  if (ranking) priced.sort((a, b) => RANKINGS[ranking](b) - RANKINGS[ranking](a));
  return {
    groups: priced.slice(0, limit),
    total_groups,
    unpriced: [...models].filter((name) => !priceOf(prices, name)),
  };
}
