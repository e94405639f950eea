import { sql } from 'kysely';
import { emptySteps, type InferenceSums, type RuleSums, StatsSums } from '../../api/inferences/stats-sums.ts';
import type { Stats, StatsQuery } from '../../api/inferences/traffic.ts';
import { type ScopedStore, scanning } from '../store.ts';
import { isVisible } from './hidden.ts';
import { rangeOf } from './position.ts';
import { chosenSlices, FAILED, reviewsIn, sum, taskNames, WORST } from './sums.ts';

/** An open start is the first inference; an open end is now, or the last. */
async function stepsOf({ db, project }: ScopedStore, query: StatsQuery): Promise<Stats['series']> {
  const range = rangeOf(query);
  const edge = async (sort: 'asc' | 'desc') => {
    const rows = db
      .selectFrom('inferences')
      .select('created_at')
      .where('project', '=', project)
      .where(isVisible(project, sql`inferences.position`));
    const within = rows.where('position', '>=', range.from).where('position', '<', range.to);
    return (await within.orderBy('position', sort).limit(1).executeTakeFirst())?.created_at;
  };
  const end = query.end_time ?? Math.max(Date.now(), (await edge('desc')) ?? 0) + 1;
  return emptySteps(query.start_time ?? (await edge('asc')) ?? end, end, query);
}

export async function statsOf(scoped: ScopedStore, query: StatsQuery, signal?: AbortSignal): Promise<Stats> {
  const store = scanning(scoped, signal);
  const { db } = store;
  const series = await stepsOf(store, query);
  const { start = 0, end = 1 } = series[0] ?? {};
  const range = rangeOf({ ...query, end_time: query.end_time ?? series.at(-1)?.end });
  const sums = new StatsSums(series);

  for await (const slice of chosenSlices(store, query, range)) {
    const byStep = await sql<InferenceSums>`
      select (created_at - ${BigInt(start)}) / ${BigInt(end - start)} as step, task_id, count(*) as count,
        ${sum(FAILED)} as failed, ${sum('prompt_tokens')} as prompt, ${sum('response_tokens')} as response
      from inferences found where ${slice.chosen} group by 1, 2`.execute(db);
    for (const row of byStep.rows) sums.addInferences(row);
    const byRule = await sql<RuleSums>`
      select rule_name, worst, ms, count(*) as count, ${sum('judged')} as judge from (
        select rule_name, ${WORST} as worst, round(max(latency_ms)) as ms, sum(sent_tokens + received_tokens) as judged
        from ${slice.results} group by r.position, rule_name) each_rule
      group by 1, 2, 3`.execute(db);
    for (const row of byRule.rows) sums.addResults(row);
    const byLatency = await sql<{ ms: number; count: number }>`
      select ms, count(*) as count from (
        select round(max(latency_ms)) as ms from ${slice.results} group by r.position, stage) each_stage
      group by 1`.execute(db);
    for (const { ms, count } of byLatency.rows) sums.latency.add(ms, count);
    for (const row of await reviewsIn(store, slice)) sums.addReviews(row);
  }
  return sums.stats(await taskNames(store));
}
