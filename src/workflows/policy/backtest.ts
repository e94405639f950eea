import { type Inference, type InferenceFilter, resultsOf } from '../../api/inferences/inferences.ts';
import { counted } from '../../api/inferences/rule-result.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Client } from '../../client/client.ts';
import { allTasks } from '../../client/tasks.ts';
import { asksLanguageModel } from '../../rule-types/registry.ts';
import { eachInference } from '../inferences/log.ts';
import { isMaskIn } from '../inferences/recheck.ts';
import { enginesOf } from '../tasks/engines.ts';
import { defaultsAfter, ownRules, type Plan, type TaskPlan } from './plan.ts';
import { NO_RESPONSE, replay } from './replay.ts';
import type { AnyRule } from './written.ts';

export const REMOTE_ROWS = 1000;
const ROWS_PER_STEP = 500;
const EXAMPLES = 3;

export const DIRECTIONS = ['newly_failing', 'newly_passing', 'newly_masked'] as const;

export interface Flip {
  readonly inference_id: string;
  readonly rules: string[];
}

/** What one rule would do differently, whether or not another rule decides the same inference. */
export interface RuleEffect {
  readonly task: string;
  readonly name: string;
  readonly direction: (typeof DIRECTIONS)[number];
  count: number;
  /** Of those, the ones whose overall verdict stays as it is. */
  verdict_unchanged: number;
  with_feedback: number;
  /** Of those that newly pass, the ones that the rule had masked. Only where there are some. */
  unmasked?: number;
  readonly examples: { inference_id: string; prompt: string; response: string | null }[];
}

/** The lists hold the inferences whose overall verdict changes. `checked` counts the unavailable ones too. */
export interface Backtest {
  checked: number;
  readonly newly_failing: Flip[];
  readonly newly_passing: Flip[];
  /** Only where there are some. */
  newly_masked?: Flip[];
  unavailable: number;
  /** Of the unavailable, those that only lack a response for a rule to check. Their verdict cannot newly fail. */
  without_response: number;
  readonly rules: RuleEffect[];
}

/** The rules that stop and start counting on a task, and those that go on as they are. */
interface Shift {
  readonly task: string;
  readonly before: readonly Rule[];
  readonly after: readonly AnyRule[];
  readonly steady: readonly Rule[];
}

function shiftOf(plan: Plan, each: TaskPlan): Shift {
  const settingOf = (rule: object) =>
    [...each.set, ...plan.defaults.set].find((set) => 'id' in rule && set.rule.id === rule.id);
  const had = each.task?.rules ?? [];
  const defaults = defaultsAfter(plan).flatMap((rule) => {
    const own = 'id' in rule ? had.find(({ id }) => id === rule.id) : undefined;
    // A restored task lacks the default rules that were made while it was archived.
    if ('id' in rule && each.task && !own) return [];
    return [{ rule: own ?? rule, enabled: each.defaultsOn.get(rule.name) ?? own?.enabled !== false }];
  });
  const staying = ownRules(each.task)
    .filter(({ id }) => !each.remove.some(({ rule }) => rule.id === id))
    .map((rule) => ({ rule, enabled: settingOf(rule)?.enabled ?? rule.enabled !== false }));
  const will = [...defaults, ...staying, ...each.add]
    .filter(({ rule, enabled }) => enabled && !(settingOf(rule)?.observe ?? rule.observe))
    .map(({ rule }): AnyRule => rule);
  const was = had.filter((rule) => rule.enabled !== false && !rule.observe);
  return {
    task: each.name,
    before: was.filter((rule) => !will.includes(rule)),
    after: will.filter((rule) => !was.includes(rule as Rule)),
    steady: was.filter((rule) => will.includes(rule)),
  };
}

const changing = (plan: Plan) =>
  plan.tasks
    .map((each) => ({ each, shift: shiftOf(plan, each) }))
    .filter(({ shift }) => shift.before.length + shift.after.length > 0);

/** Whether a back-test would send texts to a language model, which may cost money. */
export async function isPaid(client: Client, plan: Plan): Promise<boolean> {
  const types = changing(plan)
    .flatMap(({ shift }) => [...shift.before, ...shift.after].map(({ type }) => type))
    .filter(asksLanguageModel);
  if (types.length === 0) return false;
  const engines = await enginesOf(client);
  return types.some((type) => engines.find(({ rule_type }) => rule_type === type)?.engine.startsWith('judge') ?? true);
}

type Results = Map<string, string[]>;
const fails = (statuses: readonly string[] = []) => statuses.includes('Fail');
const masks = (statuses: readonly string[] = []) => statuses.includes('Masked') && !fails(statuses);
const runs = (statuses: readonly string[] = []) => statuses.every((status) => status === 'Pass' || status === 'Masked');
const statusIn = (row: Inference, rule: AnyRule | undefined) => (status: string) =>
  isMaskIn(row, rule, status) ? 'Masked' : status;
const passes = (statuses: readonly string[] = []) => statuses.every((status) => status === 'Pass');

/** A rule that only stops observing has its results in the log, also where the log has masked or left out the text. */
function orAsLogged(replayed: string[], row: Inference, rule: AnyRule): string[] {
  if (!replayed.includes('Unavailable') || !('id' in rule)) return replayed;
  const logged = resultsOf(row).filter(({ id }) => id === rule.id);
  return logged.length === replayed.length ? logged.map(({ result }) => result) : replayed;
}

/** The results by rule name that a row had, and that it would have. A logged result is used where the rule is the same one. */
async function compare(
  client: Client,
  shift: Shift,
  rows: readonly Inference[],
  imported: boolean,
  signal?: AbortSignal,
) {
  const sides = new Map(rows.map((row) => [row, { before: new Map() as Results, after: new Map() as Results }]));
  const note = (results: Results | undefined, name: string, statuses: readonly string[]) =>
    results?.set(name, [...(results.get(name) ?? []), ...statuses]);
  for (const [row, { before, after }] of sides) {
    // A rule that failed in a row which went on can only have masked, also if that rule has gone since.
    const logged = resultsOf(row).map((each) => {
      const rule = [...shift.before, ...shift.steady].find(({ id }) => id === each.id);
      const wentOn = row.action === 'mask' && each.result === 'Fail' && !each.observed && !rule;
      return { ...each, result: wentOn ? 'Masked' : statusIn(row, rule)(each.result) };
    });
    for (const { id, name, result } of logged)
      if (shift.before.some((rule) => rule.id === id)) note(before, name, [result]);
    for (const { id, name, result } of counted(logged)) {
      const namedIn = (rules: readonly AnyRule[]) => rules.some((rule) => rule.name === name);
      const changes = (namedIn(shift.before) || namedIn(shift.after)) && !shift.steady.some((rule) => rule.id === id);
      if (changes && imported && !namedIn(shift.before)) note(before, name, [result]);
      // By id, since a default rule and a task's own may share a name.
      if (!changes && (imported || namedIn(shift.steady))) for (const side of [before, after]) note(side, id, [result]);
    }
  }
  for (const rule of shift.before) {
    const unlogged = rows.filter((row) => !resultsOf(row).some(({ id }) => id === rule.id));
    for (const [row, statuses] of await replay(client, rule, unlogged, signal))
      note(sides.get(row)?.before, rule.name, statuses.map(statusIn(row, rule)));
  }
  for (const rule of shift.after)
    for (const [row, statuses] of await replay(client, rule, rows, signal))
      note(sides.get(row)?.after, rule.name, orAsLogged(statuses, row, rule).map(statusIn(row, rule)));
  return sides;
}

interface ReplayOptions {
  readonly filter: InferenceFilter;
  /** The newest so many; without it, all. */
  readonly limit?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  onProgress?(checked: number): void;
  /** Hears of each inference that a rule decides differently. */
  onEffect?(row: Inference, effect: RuleEffect): void;
}

/** Replays logged inferences through the rules that a plan changes. Nothing is stored. */
export async function backtest(
  client: Client,
  plan: Plan,
  { filter, limit = Number.POSITIVE_INFINITY, signal, onProgress, onEffect }: ReplayOptions,
): Promise<Backtest> {
  const report: Backtest = {
    checked: 0,
    newly_failing: [],
    newly_passing: [],
    unavailable: 0,
    without_response: 0,
    rules: [],
  };
  const shifts = new Map<string, { shift: Shift; imported: boolean }>();
  // Imported history lies under an archived task, which the task of the same name stands for.
  const archived = await allTasks(client, { only_archived: true }, signal);
  for (const { each, shift } of changing(plan)) {
    if (each.task) shifts.set(each.task.id, { shift, imported: false });
    for (const { id, name } of archived)
      if (name.trim() === each.name.trim()) shifts.set(id, { shift, imported: true });
  }

  function tally(row: Inference, shift: Shift, { before, after }: { before: Results; after: Results }): void {
    const [failedBefore, failsAfter] = [before, after].map((side) => [...side.values()].some(fails));
    const [maskedBefore, masksAfter] = [before, after].map((side) => masks([...side.values()].flat()));
    const names = [...new Set([...shift.before, ...shift.after].map(({ name }) => name))];
    const flipped = {
      newly_failing: names.filter((name) => fails(after.get(name)) && !fails(before.get(name))),
      newly_passing: names.filter(
        (name) => (fails(before.get(name)) || masks(before.get(name))) && passes(after.get(name)),
      ),
      newly_masked: names.filter((name) => masks(after.get(name)) && !masks(before.get(name))),
    };
    const unsure = names.some((name) => !fails(after.get(name)) && !runs(after.get(name)));
    const turns = {
      newly_failing: failsAfter && !failedBefore,
      newly_passing: (failedBefore || maskedBefore) && [...after.values()].every(passes),
      newly_masked: masksAfter && !maskedBefore && [...after.values()].every(runs),
    };
    report.checked++;
    if (unsure && !turns.newly_failing) {
      report.unavailable++;
      const statuses = names.flatMap((name) => after.get(name) ?? []);
      if (statuses.every((status) => [NO_RESPONSE, 'Pass', 'Masked', 'Fail'].includes(status)))
        report.without_response++;
    }
    for (const direction of DIRECTIONS) {
      if (turns[direction]) {
        if (direction === 'newly_masked') report.newly_masked ??= [];
        report[direction]?.push({ inference_id: row.id, rules: flipped[direction] });
      }
      for (const name of flipped[direction]) {
        const known = report.rules.find(
          (each) => each.task === shift.task && each.name === name && each.direction === direction,
        );
        const effect = known ?? {
          task: shift.task,
          name,
          direction,
          count: 0,
          verdict_unchanged: 0,
          with_feedback: 0,
          examples: [],
        };
        if (!known) report.rules.push(effect);
        effect.count++;
        effect.verdict_unchanged += Number(!turns[direction]);
        effect.with_feedback += Number(row.inference_feedback.length > 0);
        if (direction === 'newly_passing' && masks(before.get(name))) effect.unmasked = (effect.unmasked ?? 0) + 1;
        if (effect.examples.length < EXAMPLES)
          effect.examples.push({
            inference_id: row.id,
            prompt: row.inference_prompt.message,
            response: row.inference_response?.message ?? null,
          });
        onEffect?.(row, effect);
      }
    }
  }

  const waiting: Inference[] = [];
  async function flush(): Promise<void> {
    const rows = waiting.splice(0);
    const sides = new Map<Inference, { before: Results; after: Results }>();
    for (const id of new Set(rows.map(({ task_id }) => task_id ?? ''))) {
      const { shift, imported } = shifts.get(id) ?? {};
      const own = rows.filter(({ task_id }) => task_id === id);
      if (shift)
        for (const [row, side] of await compare(client, shift, own, imported ?? false, signal)) sides.set(row, side);
    }
    for (const row of rows) {
      const [shift, side] = [shifts.get(row.task_id ?? '')?.shift, sides.get(row)];
      if (shift && side) tally(row, shift, side);
    }
    onProgress?.(report.checked);
  }

  const task_ids = [...shifts.keys()].filter((id) => filter.task_ids?.includes(id) ?? true);
  if (task_ids.length === 0) return report;
  // An address has room for only so many ids.
  const narrowed = task_ids.length <= 100 ? { ...filter, task_ids } : filter;
  const step = plan.server.ours ? ROWS_PER_STEP : ROWS_PER_STEP / 20;
  for await (const row of eachInference(client, narrowed, { sort: 'desc', wanted: limit, signal })) {
    if (shifts.has(row.task_id ?? '')) waiting.push(row);
    if (report.checked + waiting.length >= limit) break;
    if (waiting.length === step) await flush();
  }
  await flush();
  return report;
}
