import { changedSettings, type SomeSettings, settingsOf, type TaskSettings } from '../../api/tasks/guarding.ts';
import type { NewRule } from '../../api/tasks/new-rule.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Task } from '../../api/tasks/tasks.ts';
import { InputError } from '../../errors/input-error.ts';
import { didYouMean } from '../../formats/yaml.ts';
import { quoted } from '../../text/clean.ts';
import { lacks, refusalOf } from '../tasks/arthur-refusal.ts';
import { type Policy, policyError, type WantedRule, type WantedTask } from './policy.ts';
import type { ServerState } from './server-state.ts';
import type { AlertPlan } from './steps.ts';
import { essenceOf } from './written.ts';

/** What is to happen to one task's own rules, or to the default rules. */
export interface RulePlan {
  /** `replaces` is among `remove`. */
  readonly add: { rule: NewRule; enabled: boolean; replaces?: Rule | undefined }[];
  readonly set: { rule: Rule; enabled?: boolean | undefined; observe?: boolean | undefined }[];
  /** `successor` is the rule that an interrupted run has already made in its place. */
  readonly remove: { rule: Rule; pruned?: boolean; successor?: Rule | undefined }[];
  /** On the server, not in the file, and left alone. */
  readonly leftovers: Rule[];
}

export interface TaskPlan extends RulePlan {
  readonly name: string;
  /** Undefined for a task that is to be made. */
  readonly task: Task | undefined;
  /** Those that are to change. */
  readonly settings: Partial<TaskSettings>;
  /** Settings that are not the defaults, and that the file does not state, such as `log: none`. */
  readonly unstated: readonly string[];
  /** Whether the file has it. The others are here for what the default rules do to them. */
  readonly listed: boolean;
  /** Whether each default rule is to be on here, by its name after the change. */
  readonly defaultsOn: ReadonlyMap<string, boolean>;
}

export interface Plan {
  readonly server: ServerState;
  readonly defaults: RulePlan;
  readonly tasks: readonly TaskPlan[];
  readonly removedTasks: readonly Task[];
  readonly alerts?: AlertPlan;
}

export interface Pruning {
  readonly prune?: boolean;
  readonly pruneTasks?: boolean;
  readonly pruneDefaults?: boolean;
}

const emptyRulePlan = (): RulePlan => ({ add: [], set: [], remove: [], leftovers: [] });
export const ownRules = (task: Task | undefined): Rule[] =>
  task?.rules.filter(({ scope }) => scope !== 'default') ?? [];
const oldestFirst = (rules: readonly Rule[]) => rules.toSorted((a, b) => a.created_at - b.created_at);

/** A name in the file claims every rule of that name, which is how a replacement that was interrupted gets finished. */
function bookFor(
  wanted: readonly WantedRule[],
  existing: readonly Rule[],
  server: ServerState,
  prune = false,
): RulePlan {
  const rulePlan = emptyRulePlan();
  const spare = new Map(oldestFirst(existing).map((rule) => [rule, essenceOf(rule)]));
  const kept: Rule[] = [];
  const unmatched: WantedRule[] = [];
  for (const each of wanted) {
    const { at, rule, enabled } = each;
    const refusal = refusalOf(rule, server);
    if (refusal) throw policyError(at, refusal);
    const essence = essenceOf(rule);
    const same = [...spare].flatMap(([other, its]) => (its === essence ? [other] : []));
    const match = same.find((other) => (other.enabled !== false) === enabled) ?? same[0];
    if (!match) {
      unmatched.push(each);
      continue;
    }
    spare.delete(match);
    kept.push(match);
    const changes = {
      ...((match.enabled !== false) !== enabled && { enabled }),
      ...(Boolean(match.observe) !== Boolean(rule.observe) && { observe: Boolean(rule.observe) }),
    };
    if (Object.keys(changes).length > 0) rulePlan.set.push({ rule: match, ...changes });
  }
  for (const { at, rule, enabled } of unmatched) {
    if (rule.name.trim() === '') throw policyError(at, 'name must not be blank.');
    if (wanted.filter((other) => other.rule.name === rule.name).length > 1)
      throw policyError(at, `two rules here are named ${quoted(rule.name)}. Give each its own name.`);
    rulePlan.add.push({ rule, enabled, replaces: [...spare.keys()].find(({ name }) => name === rule.name) });
  }
  for (const rule of spare.keys()) {
    if (wanted.some((each) => each.rule.name === rule.name))
      rulePlan.remove.push({ rule, successor: kept.find(({ name }) => name === rule.name) });
    else if (prune) rulePlan.remove.push({ rule, pruned: true });
    else rulePlan.leftovers.push(rule);
  }
  return rulePlan;
}

function taskFor({ at, name, id }: WantedTask, server: ServerState): Task | undefined {
  const matching = server.tasks.filter((task) => (id ? task.id === id : task.name.trim() === name));
  if (id && matching.length === 0)
    throw policyError(at, `the server has no live task ${id}. Restore it, or leave the id out to go by the name.`);
  if (matching.length > 1)
    throw policyError(
      at,
      `${matching.length} tasks are named ${quoted(name)}. Pin one with id: ${matching.map((task) => task.id).join(', ')}.`,
    );
  if (matching[0]?.is_system_task)
    throw policyError(at, `${quoted(name)} is a system task, which a policy never changes.`);
  return matching[0];
}

/** A default rule that changes stays on or off for each task as the one before it was. */
function carriedOver(defaults: RulePlan, task: Task | undefined): Map<string, boolean> {
  const wasOn = (old: Rule | undefined) => task?.rules.find(({ id }) => id === old?.id)?.enabled !== false;
  return new Map([
    ...defaults.remove
      .toReversed()
      .flatMap(({ rule, successor }) => (successor ? [[successor.name, wasOn(rule)] as const] : [])),
    ...defaults.add.map(({ rule, replaces }) => [rule.name, wasOn(replaces)] as const),
  ]);
}

const unlisted = (defaults: RulePlan, task: Task): TaskPlan => ({
  ...emptyRulePlan(),
  name: task.name,
  task,
  settings: {},
  unstated: [],
  listed: false,
  defaultsOn: carriedOver(defaults, task),
});

function unstatedIn(task: Task, given: SomeSettings, statesOptOuts: boolean): string[] {
  const settings = Object.entries(changedSettings(task)).filter(
    ([key]) => given[key as keyof SomeSettings] === undefined,
  );
  const optOuts = statesOptOuts
    ? []
    : task.rules.filter(({ scope, enabled }) => scope === 'default' && enabled === false);
  return [
    ...settings.map(([key, value]) => `${key}: ${value}`),
    ...optOuts.map(({ name }) => `disabled_default_rules: ${name}`),
  ];
}

/** The default rules that stay, and those to be added. */
export function defaultsAfter({ server, defaults }: Pick<Plan, 'server' | 'defaults'>): (Rule | NewRule)[] {
  const staying = server.defaults.filter(({ id }) => !defaults.remove.some(({ rule }) => rule.id === id));
  return [...staying, ...defaults.add.map(({ rule }) => rule)];
}

/** What it takes to make a server agree with a policy. Whatever would stop that is an error here, before any change. */
export function planFor(policy: Policy, server: ServerState, pruning: Pruning = {}): Plan {
  const defaults = bookFor(policy.defaults, server.defaults, server, pruning.pruneDefaults || policy.pruneDefaults);
  const defaultNames = defaultsAfter({ server, defaults }).map(({ name }) => name);
  const seen = new Set<Task>();

  const listed = policy.tasks.map((wanted): TaskPlan => {
    const { at, name, rules } = wanted;
    // A file that owns its tasks means the default by what it leaves out. Otherwise that stays as it is.
    const optOuts = wanted.optOuts ?? (wanted.prune ? [] : undefined);
    const given = wanted.prune ? settingsOf(wanted.settings) : wanted.settings;
    const task = taskFor(wanted, server);
    if (task && seen.has(task)) throw policyError(at, `the task ${task.id} is listed twice.`);
    if (task) seen.add(task);
    const unknown = optOuts?.find((each) => !defaultNames.includes(each.name));
    if (unknown)
      throw policyError(
        unknown.at,
        `there is no default rule ${quoted(unknown.name)}.${didYouMean(unknown.name, defaultNames)}`,
      );
    const defaultsOn = optOuts
      ? new Map(defaultNames.map((each) => [each, !optOuts.some((optOut) => optOut.name === each)]))
      : carriedOver(defaults, task);
    const settings = changedSettings(given, settingsOf(task ?? {}));
    const [changed] = Object.keys(settings);
    if (changed && !server.guards) throw policyError(at, lacks(`${changed} setting for tasks`));
    return {
      ...bookFor(rules, ownRules(task), server, pruning.prune || wanted.prune),
      name,
      task,
      settings,
      unstated: task ? unstatedIn(task, given, optOuts !== undefined) : [],
      listed: true,
      defaultsOn,
    };
  });

  const others = server.tasks.filter((task) => !seen.has(task) && !task.is_system_task);
  return pruning.pruneTasks
    ? { server, defaults, tasks: listed, removedTasks: others }
    : { server, defaults, tasks: [...listed, ...others.map((task) => unlisted(defaults, task))], removedTasks: [] };
}

/** The plan that makes one rule what `rule` says, or without `old` adds it. `taskId` is null for a default rule. */
export function planForRule(server: ServerState, taskId: string | null, old: Rule | undefined, rule: NewRule): Plan {
  const refusal = refusalOf(rule, server);
  if (refusal) throw new InputError(refusal);
  const rulePlan = emptyRulePlan();
  if (old && essenceOf(old) === essenceOf(rule)) {
    if (Boolean(old.observe) !== Boolean(rule.observe))
      rulePlan.set.push({ rule: old, observe: Boolean(rule.observe) });
  } else {
    rulePlan.add.push({ rule, enabled: taskId === null || old?.enabled !== false, replaces: old });
    if (old) rulePlan.remove.push({ rule: old });
  }
  const defaults = taskId === null ? rulePlan : emptyRulePlan();
  const tasks = server.tasks
    .filter((task) => (taskId === null ? !task.is_system_task : task.id === taskId))
    .map((task) => ({ ...unlisted(defaults, task), ...(taskId !== null && rulePlan) }));
  if (taskId !== null && tasks.length === 0) throw new InputError('The task no longer exists.');
  return { server, defaults, tasks, removedTasks: [] };
}

/** The default rules that a task has and keeps, where it must turn them on or off. */
export function defaultSwitches(
  { defaults }: Plan,
  { defaultsOn }: TaskPlan,
  rules: readonly Rule[],
): { rule: Rule; enabled: boolean }[] {
  return rules.flatMap((rule) => {
    const enabled = defaultsOn.get(rule.name);
    const stays = rule.scope === 'default' && !defaults.remove.some((removal) => removal.rule.id === rule.id);
    return stays && enabled !== undefined && enabled !== (rule.enabled !== false) ? [{ rule, enabled }] : [];
  });
}
