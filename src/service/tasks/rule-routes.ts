import { getRevision, getRuleVersions, listRevisions } from '../../api/tasks/revisions.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { changeDefaultRules, changeTaskRules } from '../../api/tasks/rule-changes.ts';
import {
  createDefaultRule,
  createTaskRule,
  deleteDefaultRule,
  deleteTaskRule,
  listDefaultRules,
  searchRules,
  switchTaskRule,
} from '../../api/tasks/rules.ts';
import { findRevisions, revising, ruleVersions, wholeRevision } from '../../store/tasks/revisions.ts';
import { changeDefaults, changeTask } from '../../store/tasks/rule-changes.ts';
import { addRule, defaultRules, findRules, removeRule, switchRule } from '../../store/tasks/rules.ts';
import { liveTask } from '../../store/tasks/tasks.ts';
import { route } from '../route.ts';

/** Outside a task, an Arthur engine leaves a rule's null fields out. */
function withoutNulls(rule: Rule): Rule {
  return JSON.parse(JSON.stringify(rule, (_, value: unknown) => value ?? undefined));
}

export const routes = [
  route(createTaskRule, ({ store, params: { task_id }, body }) =>
    revising(store, task_id, (within) => addRule(within, task_id, body)),
  ),
  route(switchTaskRule, async ({ store, params, body }) => {
    await revising(store, params.task_id, (within) => switchRule(within, params.task_id, params.rule_id, body.enabled));
    return liveTask(store, params.task_id);
  }),
  route(deleteTaskRule, ({ store, params }) =>
    revising(store, params.task_id, (within) => removeRule(within, params.task_id, params.rule_id)),
  ),
  route(listDefaultRules, async ({ store }) => (await defaultRules(store)).map(withoutNulls)),
  route(createDefaultRule, async ({ store, body }) =>
    withoutNulls(await revising(store, null, (within) => addRule(within, null, body))),
  ),
  route(deleteDefaultRule, ({ store, params }) =>
    revising(store, null, (within) => removeRule(within, null, params.rule_id)),
  ),
  route(changeTaskRules, async ({ store, body }) => ({ task_id: await changeTask(store, body.task, body) })),
  route(changeDefaultRules, ({ store, body }) => changeDefaults(store, body)),
  route(listRevisions, ({ store, query }) => findRevisions(store, query)),
  route(getRevision, ({ store, params }) => wholeRevision(store, Number(params.revision))),
  route(getRuleVersions, ({ store, query }) => ruleVersions(store, query.rule_ids)),

  route(searchRules, async ({ store, body, query }) => {
    const { count, rows } = await findRules(store, body, query);
    return { count, rules: rows.map(withoutNulls) };
  }),
];
