import { type Inference, resultsOf } from '../../api/inferences/inferences.ts';
import { settingsOf } from '../../api/tasks/guarding.ts';
import { NewRule } from '../../api/tasks/new-rule.ts';
import {
  getRuleVersions,
  listRevisions,
  MOST_RULE_VERSIONS,
  type Revision,
  type RuleVersion,
  type WholeRevision,
} from '../../api/tasks/revisions.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { hasStatus } from '../../client/errors.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import { wholeDraftOf } from '../tasks/draft.ts';
import { type Plan, planFor } from './plan.ts';
import type { ServerState } from './server-state.ts';

const PAGE_SIZE = 200;

/** Newest first. A task's history has the revisions of the default rules too, since they run on it. */
export async function* eachRevision(client: Client, task_id: string | undefined): AsyncGenerator<Revision> {
  let page: Revision[] = [];
  do {
    page = await client.call(listRevisions, {
      query: { task_id, before: page.at(-1)?.revision, page_size: PAGE_SIZE },
    });
    yield* page;
  } while (page.length === PAGE_SIZE);
}

/** Only a task's own revisions, or with null only those of the default rules. */
async function* eachOwnRevision(client: Client, task_id: string | null): AsyncGenerator<Revision> {
  for await (const each of eachRevision(client, task_id ?? undefined)) if (each.task_id === task_id) yield each;
}

/** The one that a revision followed, of the same task or of the default rules. */
export async function revisionBefore(client: Client, { revision, task_id }: Revision): Promise<Revision | undefined> {
  for await (const each of eachOwnRevision(client, task_id)) if (each.revision < revision) return each;
  return undefined;
}

/** The number of the revision that undoes a task's latest change. */
export async function previousRevision(client: Client, task: { id: string; name: string }): Promise<string> {
  let seen = 0;
  for await (const { revision } of eachOwnRevision(client, task.id)) if (++seen === 2) return String(revision);
  throw new InputError(`The task ${quoted(task.name)} has no earlier revision.`);
}

/** What it takes to make a task's rules, or the default rules, what a revision left them as. Nothing else changes. */
export function planRollback(revision: WholeRevision, server: ServerState): Plan {
  const at = `Revision ${revision.revision}`;
  const rules = revision.rules.map((rule) => ({
    at,
    rule: NewRule.parse(wholeDraftOf(rule)),
    enabled: rule.enabled !== false,
  }));
  if (revision.task_id === null) return planFor({ defaults: rules, tasks: [], pruneDefaults: true }, server);

  const task = server.tasks.find(({ id }) => id === revision.task_id);
  if (!task)
    throw new InputError(`The task ${quoted(revision.task_name ?? '')} is deleted. First: handrail task restore`);
  const optOuts = revision.disabled_default_rules
    .filter((name) => server.defaults.some((rule) => rule.name === name))
    .map((name) => ({ name, at }));
  const wanted = {
    at,
    name: task.name,
    id: task.id,
    settings: settingsOf(revision.settings),
    optOuts,
    rules,
    tests: [],
    prune: true,
  };
  const plan = planFor({ defaults: [], tasks: [wanted] }, { ...server, tasks: [task] });
  return { ...plan, defaults: { ...plan.defaults, leftovers: [] } };
}

/** The rules that checked an inference, as they were then, by id. An Arthur engine does not keep them. */
export async function rulesAsLogged(
  client: Client,
  row: Inference,
  signal?: AbortSignal,
): Promise<Map<string, RuleVersion>> {
  const ids = [...new Set(resultsOf(row).map(({ id }) => id))];
  const versions = new Map<string, RuleVersion>();
  if (ids.length === 0 || !(await offers(client, getRuleVersions))) return versions;
  for (let from = 0; from < ids.length; from += MOST_RULE_VERSIONS) {
    const query = { rule_ids: ids.slice(from, from + MOST_RULE_VERSIONS) };
    const found = await client.call(getRuleVersions, { query }, signal).catch((error: unknown) => {
      if (hasStatus(error, 403)) return [];
      throw error;
    });
    for (const version of found) versions.set(version.id, version);
  }
  return versions;
}
