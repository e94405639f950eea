import { isShortId, UUID } from '../../api/ids.ts';
import type { Task, TaskFilter } from '../../api/tasks/tasks.ts';
import type { Client } from '../../client/client.ts';
import { ApiError, hasStatus } from '../../client/errors.ts';
import { allTasks } from '../../client/tasks.ts';
import { isNamedBy, pick } from '../naming.ts';

const STATES = { live: {}, archived: { only_archived: true }, any: { include_archived: true } } satisfies Record<
  string,
  TaskFilter
>;

async function candidates(client: Client, reference: string, state: TaskFilter): Promise<Task[]> {
  const byId = UUID.test(reference) ? await allTasks(client, { ...state, task_ids: [reference.toLowerCase()] }) : [];
  if (byId.length > 0) return byId;
  const tasks = await allTasks(client, isShortId(reference) ? state : { ...state, task_name: reference });
  return tasks.filter((task) => isNamedBy(task, reference));
}

/** A task by id, exact name or short id. With `any`, a live one is preferred to archived namesakes. */
export async function findTask(client: Client, reference: string, state: keyof typeof STATES = 'live'): Promise<Task> {
  const all = await candidates(client, reference, state === 'archived' ? STATES.archived : STATES.any);
  const live = all.filter((task) => !task.is_archived);
  if (state === 'archived') return pick('archived task', reference, all, 'See: handrail task list --archived');
  const advice = all.length > 0 ? 'It is archived; see: handrail task restore' : 'See: handrail task list';
  return pick('task', reference, state === 'live' || live.length > 0 ? live : all, advice);
}

/** A key that may only validate cannot look tasks up, so then the id is taken as given and the rules are not known. */
export async function taskForValidation(client: Client, reference: string): Promise<Pick<Task, 'id'> & Partial<Task>> {
  try {
    return await findTask(client, reference);
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    if (UUID.test(reference)) return { id: reference };
    throw new ApiError(403, "This key may not look tasks up by name. Give the task's full id.");
  }
}

export async function liveTaskNamed(client: Client, name: string): Promise<Task | undefined> {
  return (await allTasks(client, { task_name: name })).find((task) => task.name.trim() === name);
}

/** The ids of some tasks, live or archived. A whole id is taken as given. */
export function taskIdsOf(client: Client, references: readonly string[]): Promise<string[]> {
  const idOf = async (reference: string) =>
    UUID.test(reference) ? reference.toLowerCase() : (await findTask(client, reference, 'any')).id;
  return Promise.all(references.map(idOf));
}

/** A task's name in place of its id, unless that name could mean another task. */
export async function plainestReference(client: Client, id: string): Promise<string> {
  const [task] = await candidates(client, id, STATES.any);
  const namesakes = task ? await candidates(client, task.name, STATES.any) : [];
  return task && namesakes.length === 1 ? task.name : id;
}
