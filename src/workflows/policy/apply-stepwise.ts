import { setTimeout as sleep } from 'node:timers/promises';
import type { Rule } from '../../api/tasks/rule.ts';
import { switchTaskRule } from '../../api/tasks/rules.ts';
import { createTask } from '../../api/tasks/tasks.ts';
import type { Client } from '../../client/client.ts';
import { allOf } from '../../client/concurrent-calls.ts';
import { failing, InputError } from '../../errors/input-error.ts';
import { asksLanguageModel } from '../../rule-types/registry.ts';
import { quoted } from '../../text/clean.ts';
import { createRule, deleteRule } from '../tasks/rules.ts';
import { defaultSwitches, type Plan, type TaskPlan } from './plan.ts';
import { readServer } from './server-state.ts';

// Applying a plan to an Arthur engine, which takes one change a call.

export const TASKS_AT_ONCE = 12;

export interface ApplyOptions {
  /** False removes old rules without waiting for the new ones to count. */
  readonly wait?: boolean | undefined;
  readonly allowGap?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  onProgress?(done: number, total: number): void;
  onWait?(secondsLeft: number): void;
  /** Called before any change, where not waiting leaves a time in which neither the old rule nor the new one runs. */
  onGap?(seconds: number): Promise<void>;
}

/** The task is at the cap on model rules, and the user has not allowed a gap. */
export class GapNeeded extends InputError {}

const isCapped = (rule: { type: string; enabled?: boolean | null }) =>
  asksLanguageModel(rule.type) && rule.enabled !== false;

/** Whether a task must give up its old model rules before it can take the new ones. It is an error if even that will not do. */
function needsRoom(plan: Plan, each: TaskPlan): boolean {
  const adding = each.add.filter(({ rule }) => asksLanguageModel(rule.type));
  if (adding.length === 0) return false;
  const present = (each.task?.rules ?? plan.server.defaults).filter(isCapped);
  const newDefaults = plan.defaults.add.map(({ rule }) => rule).filter(isCapped);
  // One that is to be disabled takes a place for a moment.
  const wanted = Math.max(1, adding.filter(({ enabled }) => enabled).length);
  const peak = present.length + newDefaults.length + wanted;
  const freed =
    leaving(plan, each, present).length + newDefaults.filter(({ name }) => each.defaultsOn.get(name) === false).length;
  const { modelRules } = plan.server;
  if (peak - freed > modelRules)
    throw new InputError(
      `Task ${quoted(each.name)} would have more than the ${modelRules} hallucination and sensitive-data rules that this server allows. Nothing was changed.`,
    );
  return peak > modelRules;
}

/** Those of a task's rules that are to go or to be turned off. */
function leaving(plan: Plan, each: TaskPlan, rules: readonly Rule[]): Rule[] {
  const off = [...each.set, ...defaultSwitches(plan, each, rules)].filter(({ enabled }) => enabled === false);
  const ids = new Set([...off, ...each.remove, ...plan.defaults.remove].map(({ rule }) => rule.id));
  return rules.filter(({ id }) => ids.has(id));
}

/** Refuses a plan that the cap on model rules stands in the way of. */
export function requireRoom(plan: Plan, allowGap: boolean | undefined): void {
  const [full] = plan.server.ours ? [] : plan.tasks.filter((each) => needsRoom(plan, each) && each.task);
  if (full && !allowGap)
    throw new GapNeeded(
      `Task ${quoted(full.name)} is at this server's cap of ${plan.server.modelRules} model rules, so the old rule must go before the new one counts, for up to ${plan.server.ruleCacheSeconds} s. Pass --allow-gap to accept that.`,
    );
}

/** How long until every rule that takes over from a removed one counts. */
function waitFor({ server, defaults, tasks }: Plan, roomMade: ReadonlySet<Rule>): number {
  const memoryMs = server.ruleCacheSeconds * 1000;
  const gains = (each: TaskPlan) => [...each.add, ...each.set].some(({ enabled }) => enabled);
  return Math.max(
    0,
    ...[defaults, ...tasks].flatMap((rulePlan) => {
      const fresh = defaults.add.length > 0 || ('task' in rulePlan ? gains(rulePlan as TaskPlan) : tasks.some(gains));
      return rulePlan.remove.map(({ rule, successor }) => {
        if (rule.enabled === false || roomMade.has(rule)) return 0;
        return fresh ? memoryMs : Math.min(memoryMs, (successor?.created_at ?? 0) + memoryMs - Date.now());
      });
    }),
  );
}

/** Makes everything new, waits once until it counts, and only then removes the old. */
export async function applyStepwise(client: Client, plan: Plan, applyOptions: ApplyOptions): Promise<string[]> {
  const { signal } = applyOptions;
  requireRoom(plan, applyOptions.allowGap);
  const gapMs = applyOptions.wait === false ? waitFor(plan, new Set()) : 0;
  if (gapMs > 0) await applyOptions.onGap?.(Math.ceil(gapMs / 1000));
  for (const { rule } of plan.defaults.add) await createRule(client, null, rule, signal);
  const server = plan.defaults.add.length > 0 ? await readServer(client, signal) : plan.server;
  const gone = new Set<Rule>();
  let done = 0;

  async function extend(each: TaskPlan): Promise<string> {
    const task =
      server.tasks.find(({ id }) => id === each.task?.id) ??
      (await client.call(createTask, { body: { name: each.name } }, signal));
    const turn = ({ id }: Rule, enabled: boolean) =>
      client.call(switchTaskRule, { params: { task_id: task.id, rule_id: id }, body: { enabled } }, signal);
    for (const rule of needsRoom(plan, each) ? leaving(plan, each, task.rules.filter(isCapped)) : []) {
      const removal = each.remove.find((other) => other.rule.id === rule.id);
      await (removal ? deleteRule(client, task.id, rule.id, signal) : turn(rule, false));
      if (removal) gone.add(removal.rule);
    }
    for (const { rule, enabled } of each.add.toSorted((a, b) => Number(a.enabled) - Number(b.enabled))) {
      const made = await createRule(client, task.id, rule, signal);
      if (!enabled) await turn(made, false);
    }
    const switches = [...each.set, ...defaultSwitches(plan, each, task.rules)];
    for (const wanted of [true, false])
      for (const { rule, enabled } of switches) if (enabled === wanted) await turn(rule, wanted);
    applyOptions.onProgress?.(++done, plan.tasks.length);
    return task.id;
  }
  const ids = await allOf(plan.tasks, TASKS_AT_ONCE, (each) =>
    extend(each).catch(failing(`Task ${quoted(each.name)}`)),
  );

  const until = performance.now() + (applyOptions.wait === false ? 0 : waitFor(plan, gone));
  for (let left = until - performance.now(); left > 0; left = until - performance.now()) {
    applyOptions.onWait?.(Math.ceil(left / 1000));
    await sleep(Math.min(left, 1000), undefined, { signal });
  }
  const removals = [plan.defaults, ...plan.tasks].flatMap(({ remove }, at) =>
    remove.filter(({ rule }) => !gone.has(rule)).map(({ rule }) => ({ owner: ids[at - 1] ?? null, rule })),
  );
  await allOf(removals, TASKS_AT_ONCE, ({ owner, rule }) => deleteRule(client, owner, rule.id, signal));
  return ids;
}
