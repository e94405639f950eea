import { DAY_MS, MINUTE_MS } from '../../time/units.ts';
import type { Latency, Stats, StatsQuery } from './traffic.ts';

// The sums behind the statistics. The store adds up groups of rows, and a scan of an Arthur engine one row at a time.

const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440].map((minutes) => minutes * MINUTE_MS);

/** How often each latency came. */
class Histogram {
  private readonly counts = new Map<number, number>();

  add(milliseconds: number, count: number): void {
    this.counts.set(milliseconds, (this.counts.get(milliseconds) ?? 0) + count);
  }

  /** By nearest rank. */
  percentiles(): Latency {
    const sorted = [...this.counts].sort(([a], [b]) => a - b);
    const total = sorted.reduce((sum, [, count]) => sum + count, 0);
    const at = (percent: number) => {
      let seen = 0;
      for (const [milliseconds, count] of sorted) {
        seen += count;
        if (seen * 100 >= total * percent) return milliseconds;
      }
      return 0;
    };
    return { p50: at(50), p90: at(90), p95: at(95), p99: at(99), max: at(100) };
  }
}

/** Empty steps of a round length over a range. */
export function emptySteps(
  from: number,
  end: number,
  { points, utc_offset }: Pick<StatsQuery, 'points' | 'utc_offset'>,
): Stats['series'] {
  const start = Math.min(from, end - 1);
  const least = (end - start) / (points - 1);
  const step = STEPS.find((each) => each >= least) ?? Math.ceil(least / DAY_MS) * DAY_MS;
  const round = Math.min(step, DAY_MS);
  const first = Math.floor((start + utc_offset * MINUTE_MS) / round) * round - utc_offset * MINUTE_MS;
  return Array.from({ length: Math.ceil((end - first) / step) }, (_, at) => ({
    start: first + at * step,
    end: first + (at + 1) * step,
    count: 0,
    failed: 0,
  }));
}

export function entry<K, V>(map: Map<K, V>, key: K, fresh: () => V): V {
  const value = map.get(key) ?? fresh();
  map.set(key, value);
  return value;
}

export const worstFirst = <T extends { name: string | null; count: number; failed: number }>(rows: T[]): T[] =>
  rows.sort((a, b) => b.failed - a.failed || b.count - a.count || (String(a.name) < String(b.name) ? -1 : 1));

export interface InferenceSums {
  /** Its place in the series. */
  readonly step: number;
  readonly task_id: string | null;
  readonly count: number;
  readonly failed: number;
  /** Tokens. */
  readonly prompt: number;
  readonly response: number;
}

/** How a rule did on an inference, over both stages. The worse outcome has the higher number. */
export const OUTCOMES = { passed: 0, notRun: 1, failed: 2 } as const;

export interface RuleSums {
  readonly rule_name: string;
  readonly worst: number;
  readonly ms: number;
  readonly count: number;
  /** Tokens. */
  readonly judge: number;
}

export interface ReviewSums {
  readonly rule_name: string;
  readonly reviewed: number;
  readonly false_alarms: number;
}

export class StatsSums {
  /** Of each validation. */
  readonly latency = new Histogram();
  private readonly total = { count: 0, failed: 0 };
  private readonly tokens = { prompt: 0, response: 0, judge: 0 };
  private readonly tasks = new Map<string | null, { count: number; failed: number }>();
  private readonly rules = new Map<string, ReturnType<typeof emptyRule>>();

  constructor(private readonly series: Stats['series']) {}

  addInferences({ step, task_id, count, failed, prompt, response }: InferenceSums): void {
    for (const tally of [this.total, this.series[step], entry(this.tasks, task_id, () => ({ count: 0, failed: 0 }))]) {
      if (!tally) continue;
      tally.count += count;
      tally.failed += failed;
    }
    this.tokens.prompt += prompt;
    this.tokens.response += response;
  }

  addResults({ rule_name, worst, ms, count, judge }: RuleSums): void {
    const rule = entry(this.rules, rule_name, emptyRule);
    rule.count += count;
    if (worst === OUTCOMES.failed) rule.failed += count;
    if (worst === OUTCOMES.notRun) rule.not_run += count;
    rule.latency.add(ms, count);
    this.tokens.judge += judge;
  }

  addReviews({ rule_name, reviewed, false_alarms }: ReviewSums): void {
    const rule = entry(this.rules, rule_name, emptyRule);
    rule.reviewed += reviewed;
    rule.false_alarms += false_alarms;
  }

  stats(taskNames: ReadonlyMap<string, string>): Stats {
    const { total, series, tokens } = this;
    const tasks = [...this.tasks].map(([id, tally]) => ({ id, name: taskNames.get(id ?? '') ?? null, ...tally }));
    const rules = [...this.rules].map(([name, { latency, ...tally }]) => ({
      name,
      ...tally,
      latency_ms: latency.percentiles(),
    }));
    return {
      ...total,
      fail_rate: total.failed / (total.count || 1),
      series,
      tasks: worstFirst(tasks),
      rules: worstFirst(rules),
      latency_ms: this.latency.percentiles(),
      tokens,
    };
  }
}

function emptyRule() {
  return { count: 0, failed: 0, not_run: 0, reviewed: 0, false_alarms: 0, latency: new Histogram() };
}
