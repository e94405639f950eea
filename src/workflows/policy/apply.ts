import { getMe } from '../../api/account/account.ts';
import { allows } from '../../api/permissions.ts';
import { changeDefaultRules, changeTaskRules } from '../../api/tasks/rule-changes.ts';
import { archiveTask } from '../../api/tasks/tasks.ts';
import type { Client } from '../../client/client.ts';
import { allOf } from '../../client/concurrent-calls.ts';
import { ApiError } from '../../client/errors.ts';
import { failing } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import { type ApplyOptions, applyStepwise, TASKS_AT_ONCE } from './apply-stepwise.ts';
import { defaultSwitches, type Plan, type RulePlan, type TaskPlan } from './plan.ts';
import { readServer } from './server-state.ts';

const isEmpty = ({ add, set, remove }: RulePlan) => add.length + set.length + remove.length === 0;

function onTheWire({ add, set, remove }: RulePlan) {
  return {
    add: add.map(({ rule, enabled, replaces }) => ({ rule, enabled, succeeds: replaces?.id })),
    set: set.map(({ rule, ...changes }) => ({ id: rule.id, ...changes })),
    remove: remove.map(({ rule }) => rule.id),
  };
}

/** One commit for the default rules and one for each task. Default rules are pruned last, once tasks have what takes their place. */
async function applyAtomically(client: Client, plan: Plan, { signal, onProgress }: ApplyOptions): Promise<string[]> {
  const { defaults } = plan;
  const pruned = defaults.remove.filter((removal) => removal.pruned || removal.successor);
  const first = { ...defaults, remove: defaults.remove.filter((removal) => !pruned.includes(removal)) };
  if (!isEmpty(first)) await client.call(changeDefaultRules, { body: onTheWire(first) }, signal);
  const server = defaults.add.length > 0 ? await readServer(client, signal) : plan.server;

  let done = 0;
  async function applyTo(each: TaskPlan): Promise<string> {
    const { task, name, settings } = each;
    const rules = server.tasks.find(({ id }) => id === task?.id)?.rules ?? server.defaults;
    const rulePlan = { ...each, set: [...each.set, ...defaultSwitches(plan, each, rules)] };
    const body = { ...onTheWire(rulePlan), settings, task: task ? { id: task.id } : { name } };
    const id =
      task && isEmpty(rulePlan) && Object.keys(settings).length === 0
        ? task.id
        : (await client.call(changeTaskRules, { body }, signal).catch(failing(`Task ${quoted(name)}`))).task_id;
    onProgress?.(++done, plan.tasks.length);
    return id;
  }
  const ids = await allOf(plan.tasks, TASKS_AT_ONCE, applyTo);
  if (pruned.length > 0)
    await client.call(changeDefaultRules, { body: { remove: pruned.map(({ rule }) => rule.id) } }, signal);
  return ids;
}

/** A caller who may do only a part must not begin. */
async function requireRights(client: Client, plan: Plan, signal: AbortSignal | undefined): Promise<void> {
  const needs = [
    { needed: !isEmpty(plan.defaults), permission: 'default-rules:write', what: 'default rules' },
    { needed: Boolean(plan.alerts?.steps.length), permission: 'alerts:write', what: 'alert rules' },
  ] as const;
  for (const { needed, permission, what } of needs) {
    if (needed && !allows((await client.call(getMe, {}, signal)).roles, permission))
      throw new ApiError(403, `You do not have permission to change ${what}. Nothing was changed.`);
  }
}

/** Carries a plan out, and gives the id of each of its tasks. Running a policy again finishes what an interruption left. */
export async function applyPlan(client: Client, plan: Plan, applyOptions: ApplyOptions = {}): Promise<string[]> {
  await requireRights(client, plan, applyOptions.signal);
  const ids = await (plan.server.ours ? applyAtomically : applyStepwise)(client, plan, applyOptions);
  if (plan.alerts) await (await import('./alerts.ts')).applyAlerts(client, plan.alerts, ids);
  await allOf(plan.removedTasks, TASKS_AT_ONCE, ({ id }) =>
    client.call(archiveTask, { params: { task_id: id } }, applyOptions.signal),
  );
  return ids;
}
