import { type Selectable, sql } from 'kysely';
import { changedSettings, settingsOf } from '../../api/tasks/guarding.ts';
import type { Revision, RevisionQuery, RuleVersion, Snapshot, WholeRevision } from '../../api/tasks/revisions.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { missing } from '../errors.ts';
import { atomically, type ScopedStore } from '../store.ts';
import type { Tables } from '../tables.ts';
import { defaultRules, toRule } from './rules.ts';
import { liveTask } from './tasks.ts';

const NOTHING: Snapshot = { rules: [], disabled_default_rules: [], settings: {} };

async function snapshotOf(store: ScopedStore, taskId: string | null): Promise<Snapshot> {
  if (taskId === null) return { ...NOTHING, rules: await defaultRules(store) };
  const task = await liveTask(store, taskId);
  const disabled = task.rules.filter(({ scope, enabled }) => scope === 'default' && !enabled);
  return {
    rules: task.rules.filter(({ scope }) => scope !== 'default'),
    disabled_default_rules: disabled.map(({ name }) => name),
    settings: changedSettings(settingsOf(task)),
  };
}

function actionsOn(rule: Rule, before: Snapshot, gone: readonly Rule[]): string[] {
  const old = before.rules.find(({ id }) => id === rule.id);
  if (!old) return [gone.some(({ name }) => name === rule.name) ? 'replace' : 'create'];
  return [
    ...(old.enabled === rule.enabled ? [] : [rule.enabled ? 'enable' : 'disable']),
    ...(old.observe === rule.observe ? [] : [rule.observe ? 'observe' : 'enforce']),
  ];
}

/** In the words of a plan. */
function changesBetween(before: Snapshot, after: Snapshot): Revision['changes'] {
  const gone = before.rules.filter(({ id }) => !after.rules.some((rule) => rule.id === id));
  const kept = after.rules.flatMap((rule) =>
    actionsOn(rule, before, gone).map((action) => ({ action, name: rule.name })),
  );
  const deleted = gone.filter(({ name }) => !kept.some((each) => each.name === name && each.action === 'replace'));
  const onlyIn = (one: Snapshot, other: Snapshot) =>
    one.disabled_default_rules.filter((name) => !other.disabled_default_rules.includes(name));
  const settings = changedSettings(settingsOf(after.settings), settingsOf(before.settings));
  return [
    ...kept,
    ...deleted.map(({ name }) => ({ action: 'delete', name })),
    ...onlyIn(after, before).map((name) => ({ action: 'disable', name })),
    ...onlyIn(before, after).map((name) => ({ action: 'enable', name })),
    ...Object.keys(settings).map((name) => ({ action: 'update', name })),
  ];
}

type NewRevision = Pick<Revision, 'task_id' | 'actor' | 'changes'> & { readonly snapshot: Snapshot };

async function addRevision({ db, project }: ScopedStore, { changes, snapshot, ...about }: NewRevision): Promise<void> {
  const next = db
    .selectFrom('rule_revisions')
    .select((row) => row(row.fn.coalesce(row.fn.max('revision'), row.lit(0)), '+', row.lit(1)).as('next'))
    .where('project', '=', project);
  const content = { changes: JSON.stringify(changes), snapshot: JSON.stringify(snapshot) };
  await db
    .insertInto('rule_revisions')
    .values({ project, revision: next, created_at: Date.now(), ...about, ...content })
    .execute();
}

/** Makes a change to a task's rules or, with no task, to the default rules, and keeps what it leaves as one revision. */
export function revising<T>(
  outer: ScopedStore,
  taskId: string | null,
  change: (store: ScopedStore) => Promise<T>,
): Promise<T> {
  return atomically(outer, async (store) => {
    const before = await snapshotOf(store, taskId);
    const result = await change(store);
    const snapshot = await snapshotOf(store, taskId);
    const changes = changesBetween(before, snapshot);
    if (changes.length === 0) return result;
    const own = store.db
      .selectFrom('rule_revisions')
      .select('revision')
      .where('project', '=', store.project)
      .where('task_id', taskId === null ? 'is' : '=', taskId);
    // The first change can be rolled back too.
    if (!(await own.limit(1).executeTakeFirst()))
      await addRevision(store, { task_id: taskId, actor: null, changes: [], snapshot: before });
    await addRevision(store, { task_id: taskId, actor: store.actor, changes, snapshot });
    return result;
  });
}

function revisionsIn({ db, project }: ScopedStore) {
  return db
    .selectFrom('rule_revisions')
    .leftJoin('tasks', 'tasks.id', 'task_id')
    .select(['revision', 'task_id', 'tasks.name as task_name', 'rule_revisions.created_at', 'actor', 'changes'])
    .select(sql<string | null>`(select description from api_keys where id = replace(actor, 'key ', ''))`.as('key_name'))
    .where('rule_revisions.project', '=', project);
}

export async function findRevisions(
  store: ScopedStore,
  { task_id, before, page_size }: RevisionQuery,
): Promise<Revision[]> {
  let query = revisionsIn(store);
  if (task_id) query = query.where((row) => row('task_id', '=', task_id).or('task_id', 'is', null));
  if (before) query = query.where('revision', '<', before);
  const rows = await query.orderBy('revision', 'desc').limit(page_size).execute();
  return rows.map((row) => ({ ...row, changes: JSON.parse(row.changes) }));
}

export async function wholeRevision(store: ScopedStore, revision: number): Promise<WholeRevision> {
  const row = await revisionsIn(store).select('snapshot').where('revision', '=', revision).executeTakeFirst();
  if (!row) throw missing('Revision', String(revision));
  const { snapshot, changes, ...about } = row;
  return { ...about, changes: JSON.parse(changes), ...JSON.parse(snapshot) };
}

function retiredRule(entry: Selectable<Tables['audit_entries']>): RuleVersion {
  const { task_id: _, ...rule } = JSON.parse(entry.before_change);
  const times = { created_at: entry.created_at, updated_at: entry.created_at, retired_at: entry.created_at };
  return { ...rule, id: entry.target_id, ...times };
}

/** An edit gives a rule a new id, so an id stands for one set of settings. The audit log has those of a rule that is gone. */
export async function ruleVersions({ db, project }: ScopedStore, ids: readonly string[]): Promise<RuleVersion[]> {
  if (ids.length === 0) return [];
  const live = await db.selectFrom('rules').selectAll().where('project', '=', project).where('id', 'in', ids).execute();
  const deletions = await db
    .selectFrom('audit_entries')
    .selectAll()
    .where('target_id', 'in', ids)
    .where((row) => row.and({ project, kind: 'rule', after_change: 'null' }))
    .execute();
  return [...live.map((row) => ({ ...toRule(row), retired_at: null })), ...deletions.map(retiredRule)];
}
