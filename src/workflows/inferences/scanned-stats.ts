import type { Breakdown, BreakdownQuery } from '../../api/inferences/breakdown.ts';
import { BreakdownSums, type CallSums, QUARTER_HOUR_MS } from '../../api/inferences/breakdown-sums.ts';
import {
  type Inference,
  type InferenceFilter,
  latencyOf,
  modelOf,
  resultsOf,
} from '../../api/inferences/inferences.ts';
import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { emptySteps, OUTCOMES, type RuleSums, StatsSums } from '../../api/inferences/stats-sums.ts';
import type { Stats, StatsQuery } from '../../api/inferences/traffic.ts';
import type { Client } from '../../client/client.ts';
import { eachInference, pageOfLog, type ReadOptions } from './log.ts';

// The statistics of a server that has none, worked out here by reading its log.

export type Scanning = Pick<ReadOptions, 'signal' | 'onProgress'>;

const outcomeOf = ({ result }: RuleResult): number =>
  result === 'Fail' ? OUTCOMES.failed : result === 'Pass' ? OUTCOMES.passed : OUTCOMES.notRun;

function ruleSumsOf(row: Inference): RuleSums[] {
  const results = resultsOf(row);
  return [...new Set(results.map(({ name }) => name))].map((rule_name) => {
    const own = results.filter(({ name }) => name === rule_name);
    const judge = own.reduce((sum, { usage }) => sum + (usage ? usage.prompt_tokens + usage.completion_tokens : 0), 0);
    return { rule_name, worst: Math.max(...own.map(outcomeOf)), ms: Math.round(latencyOf(own)), count: 1, judge };
  });
}

/** Reads the matching inferences, and gives the names of the tasks that it met. */
async function scan(
  client: Client,
  filter: InferenceFilter,
  scanning: Scanning,
  add: (row: Inference) => void,
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for await (const row of eachInference(client, filter, { ...scanning, sort: 'desc' })) {
    if (row.task_id && row.task_name) names.set(row.task_id, row.task_name);
    add(row);
  }
  return names;
}

export async function scannedStats(
  client: Client,
  filter: InferenceFilter,
  query: Pick<StatsQuery, 'points' | 'utc_offset'>,
  scanning: Scanning,
): Promise<Stats> {
  const edge = async (sort: 'asc' | 'desc') => {
    const { start_time, end_time } = filter;
    return (await pageOfLog(client, { start_time, end_time }, 0, 1, { sort, signal: scanning.signal }))[0]?.created_at;
  };
  const end_time = filter.end_time ?? Math.max(Date.now(), (await edge('desc')) ?? 0) + 1;
  const series = emptySteps(filter.start_time ?? (await edge('asc')) ?? end_time, end_time, query);
  const { start = 0, end = 1 } = series[0] ?? {};
  const sums = new StatsSums(series);
  const names = await scan(client, { ...filter, end_time }, scanning, (row) => {
    const { inference_prompt: prompt, inference_response: response } = row;
    sums.addInferences({
      step: Math.floor((row.created_at - start) / (end - start)),
      task_id: row.task_id ?? null,
      count: 1,
      failed: Number(row.result !== 'Pass'),
      prompt: prompt.tokens ?? 0,
      response: response?.tokens ?? 0,
    });
    for (const rule of ruleSumsOf(row)) sums.addResults(rule);
    for (const results of [prompt.prompt_rule_results, response?.response_rule_results ?? []]) {
      if (results.length > 0) sums.latency.add(Math.round(latencyOf(results)), 1);
    }
  });
  return sums.stats(names);
}

function callSumsOf(row: Inference): CallSums {
  const { usage, inference_prompt, inference_response } = row;
  const isReported = typeof usage?.prompt_tokens === 'number';
  return {
    model: modelOf(row) ?? null,
    reached: Number(Boolean(inference_response) || isReported),
    reported: Number(isReported),
    prompt: usage?.prompt_tokens ?? inference_prompt.tokens ?? 0,
    response: usage?.completion_tokens ?? inference_response?.tokens ?? 0,
  };
}

const KEYS = {
  task: (row: Inference) => row.task_id,
  user: (row: Inference) => row.user_id,
  model: modelOf,
  day: (row: Inference) => Math.floor(row.created_at / QUARTER_HOUR_MS),
};

export async function scannedBreakdown(
  client: Client,
  filter: InferenceFilter,
  query: Pick<BreakdownQuery, 'by' | 'time_zone' | 'limit'>,
  scanning: Scanning,
): Promise<Breakdown> {
  const { by } = query;
  const sums = new BreakdownSums(query);
  const names = await scan(client, filter, scanning, (row) => {
    const call = callSumsOf(row);
    if (by === 'match') {
      sums.addMatches(
        resultsOf(row).filter(({ result }) => result === 'Fail'),
        call,
      );
    } else if (by === 'rule') {
      for (const { rule_name, worst } of ruleSumsOf(row))
        sums.add({ ...call, key: rule_name, count: 1, failed: Number(worst === OUTCOMES.failed) });
    } else sums.add({ ...call, key: KEYS[by](row) ?? null, count: 1, failed: Number(row.result !== 'Pass') });
  });
  return sums.breakdown(names);
}
