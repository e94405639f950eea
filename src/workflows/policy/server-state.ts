import { getEngineConfiguration } from '../../api/engine-configuration.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { listDefaultRules } from '../../api/tasks/rules.ts';
import { listTasks, type Task } from '../../api/tasks/tasks.ts';
import type { Client } from '../../client/client.ts';
import { AnswerError, hasStatus } from '../../client/errors.ts';
import { type Abilities, abilitiesOf } from '../tasks/arthur-refusal.ts';

/** An Arthur engine's own defaults. */
const USUAL_LIMITS = { modelRules: 3, ruleCacheSeconds: 60 };

export interface ServerState extends Abilities {
  /** On an Arthur engine: how many hallucination and sensitive-data rules a task may have. */
  readonly modelRules: number;
  /** On an Arthur engine: how long it remembers a task's rules, in which a new rule may not count. A deletion counts at once. */
  readonly ruleCacheSeconds: number;
  /** The live ones. */
  readonly tasks: readonly Task[];
  readonly defaults: readonly Rule[];
}

/** Few roles may read an engine's settings. */
async function configuredCap(client: Client, signal?: AbortSignal): Promise<number | undefined> {
  const configuration = await client.call(getEngineConfiguration, {}, signal).catch((error: unknown) => {
    if (hasStatus(error, 403, 404, 405) || error instanceof AnswerError) return undefined;
    throw error;
  });
  return configuration?.max_llm_rules_per_task_count ?? undefined;
}

export async function readServer(client: Client, signal?: AbortSignal): Promise<ServerState> {
  const [tasks, defaults, abilities] = await Promise.all([
    client.call(listTasks, {}, signal),
    client.call(listDefaultRules, {}, signal),
    abilitiesOf(client),
  ]);
  const given = client.engineLimits;
  const cap = given.modelRules ?? (abilities.ours ? undefined : await configuredCap(client, signal));
  const limits = {
    modelRules: cap ?? USUAL_LIMITS.modelRules,
    ruleCacheSeconds: given.ruleCacheSeconds ?? USUAL_LIMITS.ruleCacheSeconds,
  };
  return { tasks, defaults, ...abilities, ...limits };
}
