import { MINUTE_MS } from '../../time/units.ts';
import type { Breakdown, BreakdownQuery, Group } from './breakdown.ts';
import { findings, type RuleResult } from './rule-result.ts';
import { entry, type ReviewSums, worstFirst } from './stats-sums.ts';

/** Every time zone begins its days at a multiple of this. */
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;

/** Some inferences of one group that went to one model, or to none. */
export interface GroupSums {
  /** By task it is an id, and by day a number of quarter hours since 1970. */
  readonly key: string | number | null;
  readonly rule?: string;
  readonly model: string | null;
  /** 1 if they reached the model. */
  readonly reached: number;
  /** 1 if their tokens are the provider's counts. */
  readonly reported: number;
  readonly count: number;
  readonly failed: number;
  readonly prompt: number;
  readonly response: number;
}

export type CallSums = Pick<GroupSums, 'model' | 'reached' | 'reported' | 'prompt' | 'response'>;

/** The sums behind a breakdown. The store adds up groups of rows, and a scan of an Arthur engine one row at a time. */
export class BreakdownSums {
  private readonly groups = new Map<string | null, Group>();
  private readonly days = new Map<number, string>();
  private readonly calendar: Intl.DateTimeFormat;

  constructor(private readonly query: Pick<BreakdownQuery, 'by' | 'time_zone' | 'limit'>) {
    // Sweden writes a date as ISO 8601 does.
    this.calendar = new Intl.DateTimeFormat('sv-SE', { timeZone: query.time_zone });
  }

  private groupOf(key: GroupSums['key'], rule?: string): Group {
    const name =
      typeof key === 'number' ? entry(this.days, key, () => this.calendar.format(key * QUARTER_HOUR_MS)) : key;
    return entry(this.groups, rule === undefined ? name : JSON.stringify([rule, name]), () => ({
      name,
      ...(rule !== undefined && { rule }),
      count: 0,
      failed: 0,
      ...(this.query.by === 'rule' && { reviewed: 0, false_alarms: 0 }),
      tokens: { prompt: 0, response: 0 },
      estimated: 0,
      models: [],
    }));
  }

  add({ key, rule, model, reached, reported, count, failed, prompt, response }: GroupSums): void {
    const group = this.groupOf(key, rule);
    group.count += count;
    group.failed += failed;
    group.tokens.prompt += prompt;
    group.tokens.response += response;
    if (!reached) return;
    if (!reported) group.estimated += count;
    const known = group.models.find(({ name }) => name === model);
    if (!known) group.models.push({ name: model, prompt, response });
    else Object.assign(known, { prompt: known.prompt + prompt, response: known.response + response });
  }

  /** One inference's failures. What a rule found several times in it counts once. */
  addMatches(failures: readonly Pick<RuleResult, 'name' | 'details'>[], call: CallSums): void {
    const found = new Map<string, Set<string>>();
    for (const failure of failures) {
      for (const match of findings(failure)) entry(found, failure.name, () => new Set()).add(match);
    }
    for (const [rule, matches] of found) {
      for (const key of matches) this.add({ ...call, key, rule, count: 1, failed: 1 });
    }
  }

  addReviews({ rule_name, reviewed, false_alarms }: ReviewSums): void {
    const group = this.groupOf(rule_name);
    group.reviewed = (group.reviewed ?? 0) + reviewed;
    group.false_alarms = (group.false_alarms ?? 0) + false_alarms;
  }

  /** Days come newest first, and other groups with the most failures first. */
  breakdown(taskNames: ReadonlyMap<string, string>): Breakdown {
    const { by, limit } = this.query;
    const groups = [...this.groups.values()].map((group) =>
      by === 'task' && group.name !== null
        ? { ...group, id: group.name, name: taskNames.get(group.name) ?? group.name }
        : group,
    );
    const sorted =
      by === 'day' ? groups.sort((a, b) => (String(a.name) < String(b.name) ? 1 : -1)) : worstFirst(groups);
    return { groups: sorted.slice(0, limit), total_groups: groups.length };
  }
}
