import type { NewRule } from '../../api/tasks/new-rule.ts';
import { atomically, type ScopedStore } from '../store.ts';
import { revising } from '../tasks/revisions.ts';
import { addRule, requireLiveTask } from '../tasks/rules.ts';
import { addTask } from '../tasks/tasks.ts';

export async function chatTaskOf({ db, project }: ScopedStore): Promise<string | null> {
  const found = db.selectFrom('projects').select('chat_task_id').where('key', '=', project);
  return (await found.executeTakeFirstOrThrow()).chat_task_id;
}

export function chooseChatTask({ write, project }: ScopedStore, id: string): Promise<void> {
  return write(async ({ db }) => {
    await requireLiveTask(db, project, id);
    await db.updateTable('projects').set({ chat_task_id: id }).where('key', '=', project).execute();
  });
}

/** Makes a chat task with these rules, unless another request has just done so. */
export function startChatTask(outer: ScopedStore, rules: readonly NewRule[]): Promise<string> {
  return atomically(outer, async (store) => {
    const chosen = await chatTaskOf(store);
    if (chosen) return chosen;
    const taken = await store.db.selectFrom('tasks').select('name').where('project', '=', store.project).execute();
    let name = 'chat';
    for (let number = 2; taken.some((task) => task.name === name); number++) name = `chat-${number}`;
    const { id } = await addTask(store, { name, is_agentic: false });
    await revising(store, id, async () => {
      for (const rule of rules) await addRule(store, id, rule);
    });
    await chooseChatTask(store, id);
    return id;
  });
}

export async function chatTaskNameOf(store: ScopedStore): Promise<string | null> {
  const id = await chatTaskOf(store);
  if (id === null) return null;
  return (await store.db.selectFrom('tasks').select('name').where('id', '=', id).executeTakeFirst())?.name ?? null;
}
