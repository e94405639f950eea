import { changedSettings, settingsOf } from '../../api/tasks/guarding.ts';
import { kindOf } from '../tasks/task-kind.ts';
import { defaultSwitches, type Plan, type RulePlan, type TaskPlan } from './plan.ts';
import type { Change, Leftover } from './steps.ts';
import { written } from './written.ts';

function bookChanges({ add, set, remove }: RulePlan, task: string | null): Change[] {
  const about = ({ name }: { name: string }) =>
    ({ kind: task === null ? 'default_rule' : 'rule', task, name }) as const;
  return [
    ...add.map(
      ({ rule, enabled, replaces }): Change => ({
        action: replaces ? 'replace' : 'create',
        ...about(rule),
        before: replaces && written(replaces, replaces.enabled),
        after: written(rule, enabled),
      }),
    ),
    ...set.flatMap(({ rule, enabled, observe }): Change[] => [
      ...(enabled === undefined ? [] : [{ action: enabled ? 'enable' : 'disable', ...about(rule) } as const]),
      ...(observe === undefined ? [] : [{ action: observe ? 'observe' : 'enforce', ...about(rule) } as const]),
    ]),
    ...remove
      .filter(({ rule }) => !add.some(({ replaces }) => replaces === rule))
      .map(({ rule }): Change => ({ action: 'delete', ...about(rule), before: written(rule, rule.enabled) })),
  ];
}

function optOutChanges(plan: Plan, each: TaskPlan): Change[] {
  const { task, defaultsOn } = each;
  const added = plan.defaults.add.flatMap(({ rule, replaces }) => {
    const enabled = defaultsOn.get(rule.name) ?? true;
    return enabled === (task?.rules.find(({ id }) => id === replaces?.id)?.enabled !== false)
      ? []
      : [{ rule, enabled }];
  });
  return [...defaultSwitches(plan, each, task?.rules ?? plan.server.defaults), ...added].map(({ rule, enabled }) => ({
    action: enabled ? 'enable' : 'disable',
    kind: 'default_rule',
    task: each.name,
    name: rule.name,
  }));
}

const ofTask = (action: Change['action'], name: string): Change => ({ action, kind: 'task', task: name, name });

function taskChanges({ task, name, settings }: TaskPlan): Change[] {
  const changes = Object.keys(settings).length > 0;
  if (!task) return [{ ...ofTask('create', name), ...(changes && { after: settings }) }];
  const before = changedSettings(settingsOf(task), settingsOf(settings, settingsOf(task)));
  return changes ? [{ ...ofTask('update', name), before, after: settings }] : [];
}

export function changesIn(plan: Plan): Change[] {
  return [
    ...bookChanges(plan.defaults, null),
    ...plan.tasks.flatMap((each, at) => [
      ...taskChanges(each),
      ...bookChanges(each, each.name),
      ...optOutChanges(plan, each),
      ...(plan.alerts?.steps ?? []).filter(({ taskAt }) => taskAt === at).map(({ change }) => change),
    ]),
    ...plan.removedTasks.map((task) => ({ ...ofTask('delete', task.name), task_kind: kindOf(task) })),
  ];
}

export function leftoversIn({ defaults, tasks, alerts }: Plan): Leftover[] {
  return [
    ...defaults.leftovers.map(({ name }): Leftover => ({ kind: 'default_rule', task: null, name })),
    ...tasks.flatMap(({ name: task, listed, leftovers }): Leftover[] =>
      listed ? leftovers.map(({ name }) => ({ kind: 'rule', task, name })) : [{ kind: 'task', task, name: task }],
    ),
    ...tasks.flatMap(({ name: task, unstated }) => unstated.map((name): Leftover => ({ kind: 'setting', task, name }))),
    ...(alerts?.leftovers ?? []),
  ];
}

export const prunes = ({ defaults, tasks, removedTasks, alerts }: Plan): number =>
  removedTasks.length +
  (alerts?.steps ?? []).filter(({ wanted }) => !wanted).length +
  [defaults, ...tasks].flatMap(({ remove }) => remove).filter(({ pruned }) => pruned).length;
