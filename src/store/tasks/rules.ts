import { type Selectable, sql } from 'kysely';
import type { NewRule } from '../../api/tasks/new-rule.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { RuleFilter } from '../../api/tasks/rules.ts';
import { audit } from '../account/audit.ts';
import type { Db } from '../database.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { chunksOf, groupBy, type Page, type PageRequest, pageOf } from '../paging.ts';
import type { ScopedStore } from '../store.ts';
import type { Tables } from '../tables.ts';

export function toRule(row: Selectable<Tables['rules']> & { enabled?: number }): Rule {
  return {
    id: row.id,
    name: row.name,
    type: row.type,
    apply_to_prompt: row.apply_to_prompt === 1,
    apply_to_response: row.apply_to_response === 1,
    ...(row.enabled !== undefined && { enabled: row.enabled === 1 }),
    ...(row.observe === 1 && { observe: true }),
    ...(row.action === 'mask' && { action: row.action }),
    scope: row.task_id === null ? 'default' : 'task',
    created_at: row.created_at,
    updated_at: row.updated_at,
    config: JSON.parse(row.config),
  };
}

function factsOf(row: Selectable<Tables['rules']>): object {
  const { id: _, created_at: __, updated_at: ___, ...rule } = toRule(row);
  return { ...rule, task_id: row.task_id };
}

/** The rules of each task, its default rules included, oldest first. */
export async function rulesByTask(db: Db, taskIds: readonly string[]): Promise<Map<string, Rule[]>> {
  const rules = new Map<string, Rule[]>();
  for (const ids of chunksOf(taskIds, 1000)) {
    const rows = await db
      .selectFrom('task_rules')
      .innerJoin('rules', 'rules.id', 'task_rules.rule_id')
      .selectAll('rules')
      .select(['task_rules.task_id as holder', 'task_rules.enabled'])
      .where('task_rules.task_id', 'in', ids)
      .orderBy('rules.created_at')
      .orderBy('rules.id')
      .execute();
    for (const [id, group] of groupBy(rows, (row) => row.holder)) rules.set(id, group.map(toRule));
  }
  return rules;
}

export async function requireLiveTask(db: Db, project: number, taskId: string): Promise<void> {
  const task = db.selectFrom('tasks').select('id').where('id', '=', taskId).where('project', '=', project);
  if (!(await task.where('archived', '=', 0).executeTakeFirst())) throw missing('Task', taskId);
}

export async function defaultRules({ db, project }: ScopedStore): Promise<Rule[]> {
  const rules = db.selectFrom('rules').selectAll().where('project', '=', project).where('task_id', 'is', null);
  return (await rules.orderBy('created_at').orderBy('id').execute()).map(toRule);
}

/** Adds a rule to one task or, with no task, as a default rule to every live one. `replaces` is the id of the rule that it is an edit of. */
export function addRule(store: ScopedStore, taskId: string | null, rule: NewRule, replaces?: string): Promise<Rule> {
  const { write, project } = store;
  return write(async ({ db }) => {
    if (taskId !== null) await requireLiveTask(db, project, taskId);
    const now = Date.now();
    const row = {
      id: newId(),
      project,
      task_id: taskId,
      name: rule.name,
      type: rule.type,
      apply_to_prompt: Number(rule.apply_to_prompt),
      apply_to_response: Number(rule.apply_to_response),
      config: JSON.stringify(rule.config),
      observe: Number(rule.observe ?? false),
      action: rule.action ?? 'block',
      created_at: now,
      updated_at: now,
    };
    await db.insertInto('rules').values(row).execute();
    const tasks = db
      .selectFrom('tasks')
      .select(['id', sql.val(row.id).as('rule_id'), sql.lit(1).as('enabled')])
      .where('project', '=', project)
      .where('archived', '=', 0)
      .$if(taskId !== null, (query) => query.where('id', '=', taskId));
    await db.insertInto('task_rules').columns(['task_id', 'rule_id', 'enabled']).expression(tasks).execute();
    await audit({ ...store, db }, 'rule', row, null, { ...factsOf(row), replaces });
    return toRule(taskId === null ? row : { ...row, enabled: 1 });
  });
}

export function switchRule(store: ScopedStore, taskId: string, ruleId: string, enabled: boolean): Promise<void> {
  return store.write(async ({ db }) => {
    await requireLiveTask(db, store.project, taskId);
    const rule = (await rulesByTask(db, [taskId])).get(taskId)?.find(({ id }) => id === ruleId);
    if (!rule) throw missing('Rule', ruleId);
    await db
      .updateTable('task_rules')
      .where('task_id', '=', taskId)
      .where('rule_id', '=', ruleId)
      .set({ enabled: Number(enabled) })
      .execute();
    await audit(
      { ...store, db },
      'rule',
      rule,
      { task_id: taskId, enabled: rule.enabled },
      { task_id: taskId, enabled },
    );
  });
}

/** Removes one of a task's own rules or, with no task, a default rule. Logged results keep its name. */
export function removeRule(store: ScopedStore, taskId: string | null, ruleId: string): Promise<void> {
  const { write, project } = store;
  return write(async ({ db }) => {
    if (taskId !== null) await requireLiveTask(db, project, taskId);
    const found = db.selectFrom('rules').selectAll().where('id', '=', ruleId).where('project', '=', project);
    const row = await found.executeTakeFirst();
    if (row?.task_id !== taskId) {
      if (taskId === null) throw missing('Default rule', ruleId);
      throw conflict(
        row?.task_id === null
          ? 'A default rule cannot be deleted through a task. Disable it for the task instead.'
          : 'This rule id is not associated with this task.',
      );
    }
    await db.deleteFrom('rules').where('id', '=', ruleId).execute();
    await audit({ ...store, db }, 'rule', row, factsOf(row), null);
  });
}

export async function findRules(
  { db, project }: ScopedStore,
  filter: RuleFilter,
  page: PageRequest,
): Promise<Page<Rule>> {
  const { rule_ids, rule_types, rule_scopes, prompt_enabled, response_enabled } = filter;
  let query = db
    .selectFrom('rules')
    .leftJoin('tasks', 'tasks.id', 'rules.task_id')
    .selectAll('rules')
    .where('rules.project', '=', project)
    .where((row) => row('tasks.archived', 'is', null).or('tasks.archived', '=', 0));
  if (rule_ids?.length) query = query.where('rules.id', 'in', rule_ids);
  if (rule_types?.length) query = query.where('type', 'in', rule_types);
  if (new Set(rule_scopes).size === 1)
    query = query.where('task_id', rule_scopes?.[0] === 'task' ? 'is not' : 'is', null);
  if (typeof prompt_enabled === 'boolean') query = query.where('apply_to_prompt', '=', Number(prompt_enabled));
  if (typeof response_enabled === 'boolean') query = query.where('apply_to_response', '=', Number(response_enabled));
  const { count, rows } = await pageOf(query, 'rules', page);
  return { count, rows: rows.map(toRule) };
}
