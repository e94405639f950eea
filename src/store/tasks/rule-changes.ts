import type { SomeSettings } from '../../api/tasks/guarding.ts';
import type { RuleChanges } from '../../api/tasks/rule-changes.ts';
import { quoted } from '../../text/clean.ts';
import { audit } from '../account/audit.ts';
import { conflict, missing } from '../errors.ts';
import { atomically, type ScopedStore } from '../store.ts';
import { revising } from './revisions.ts';
import { addRule, removeRule, requireLiveTask, switchRule } from './rules.ts';
import { addTask, edit } from './tasks.ts';

const raced = (what: string) =>
  conflict(`${what} already exists; someone else may just have made it. Nothing was changed.`);

async function carryOut(store: ScopedStore, taskId: string | null, { add, set, remove }: RuleChanges): Promise<void> {
  const { db, project } = store;
  const own = db
    .selectFrom('rules')
    .where('project', '=', project)
    .where('task_id', taskId === null ? 'is' : '=', taskId);
  const staying = (await own.select(['id', 'name', 'observe']).execute()).filter(({ id }) => !remove.includes(id));

  for (const { rule, enabled, succeeds } of add) {
    if (staying.some(({ name }) => name === rule.name)) throw raced(`A rule named ${quoted(rule.name)}`);
    const { id } = await addRule(store, taskId, rule, succeeds);
    if (taskId !== null && !enabled) await switchRule(store, taskId, id, false);
    if (taskId !== null || !succeeds) continue;
    // Archived tasks too, so that one which is restored is not left without the rule.
    await db.deleteFrom('task_rules').where('rule_id', '=', id).execute();
    const tasks = db
      .selectFrom('tasks')
      .leftJoin('task_rules', (join) => join.onRef('task_id', '=', 'tasks.id').on('rule_id', '=', succeeds))
      .select((row) => ['tasks.id', row.val(id).as('rule_id'), row.fn.coalesce('enabled', row.lit(1)).as('enabled')])
      .where('project', '=', project);
    await db.insertInto('task_rules').columns(['task_id', 'rule_id', 'enabled']).expression(tasks).execute();
  }
  for (const { id, enabled, observe } of set) {
    if (enabled !== undefined) {
      if (taskId === null) throw conflict('A default rule is enabled and disabled for each task.');
      await switchRule(store, taskId, id, enabled);
    }
    if (observe === undefined) continue;
    const rule = staying.find((each) => each.id === id);
    if (!rule) throw missing('Rule', id);
    await audit(store, 'rule', rule, { observe: rule.observe === 1 }, { observe });
    await db
      .updateTable('rules')
      .set({ observe: Number(observe), updated_at: Date.now() })
      .where('id', '=', id)
      .execute();
  }
  for (const id of remove) await removeRule(store, taskId, id);
}

export function changeDefaults(store: ScopedStore, changes: RuleChanges): Promise<void> {
  return revising(store, null, (within) => carryOut(within, null, changes));
}

/** Changes a task's rules in one commit, and gives its id. A task that is named is made in that commit. */
export function changeTask(
  outer: ScopedStore,
  task: { id: string } | { name: string },
  changes: RuleChanges & { settings?: SomeSettings },
): Promise<string> {
  return atomically(outer, async (store) => {
    const { db, project } = store;
    if ('name' in task) {
      const live = db.selectFrom('tasks').select('id').where('project', '=', project).where('archived', '=', 0);
      if (await live.where('name', '=', task.name).executeTakeFirst()) throw raced(`A task named ${quoted(task.name)}`);
    } else await requireLiveTask(db, project, task.id);
    const { id } = 'name' in task ? await addTask(store, { name: task.name, is_agentic: false }) : task;
    await revising(store, id, async () => {
      if (Object.keys(changes.settings ?? {}).length > 0) await edit(store, id, { ...changes.settings });
      await carryOut(store, id, changes);
    });
    return id;
  });
}
