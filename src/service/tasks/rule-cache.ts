import QuickLRU from 'quick-lru';
import type { UncountedRules } from '../../api/inferences/rule-result.ts';
import { settingsOf, type TaskSettings } from '../../api/tasks/guarding.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Stage } from '../../api/tasks/stages.ts';
import type { ScopedStore } from '../../store/store.ts';
import { defaultRules } from '../../store/tasks/rules.ts';
import { liveTaskCalled } from '../../store/tasks/tasks.ts';

const REMEMBERED_TASKS = 1000;

/** What checking a text needs to know of a task. Its lists hold the enabled rules, newest first. */
export interface TaskPolicy {
  /** Null for the default rules by themselves. */
  readonly id: string | null;
  readonly name: string;
  readonly settings: TaskSettings;
  readonly rules: readonly Rule[];
  readonly prompt: readonly Rule[];
  readonly response: readonly Rule[];
}

const caches = new WeakMap<ScopedStore['db'], QuickLRU<string, { revision: number; policy: TaskPolicy }>>();

async function readPolicy(store: ScopedStore, reference: string | null): Promise<TaskPolicy> {
  const task = reference === null ? undefined : await liveTaskCalled(store, reference);
  const rules = (task?.rules ?? (await defaultRules(store))).filter(({ enabled }) => enabled !== false).reverse();
  return {
    id: task?.id ?? null,
    name: task?.name ?? '',
    settings: settingsOf(task ?? {}),
    rules,
    prompt: rules.filter((rule) => rule.apply_to_prompt),
    response: rules.filter((rule) => rule.apply_to_response),
  };
}

/** By a task's id or name, or with neither the default rules. Any change raises the revision, so it counts at once on every replica. */
export async function policyFor(store: ScopedStore, task: string | null, revision: number): Promise<TaskPolicy> {
  const cache = caches.get(store.db) ?? new QuickLRU({ maxSize: REMEMBERED_TASKS });
  caches.set(store.db, cache);
  const key = task === null ? `${store.project}` : `${store.project} ${task}`;
  const cached = cache.get(key);
  if (cached?.revision === revision) return cached.policy;
  const policy = await readPolicy(store, task);
  cache.set(key, { revision, policy });
  return policy;
}

/** Why an answer has no results although the task has rules. */
export function uncountedRules(
  { rules }: TaskPolicy,
  stages: readonly Stage[],
  results: readonly unknown[],
): UncountedRules | undefined {
  if (results.length > 0 || rules.length === 0) return undefined;
  const applying = rules.filter((rule) => stages.some((stage) => rule[`apply_to_${stage}`]));
  return { observing: applying.filter(({ observe }) => observe).length, other_stage: rules.length - applying.length };
}
