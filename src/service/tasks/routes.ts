import {
  archiveTask,
  createTask,
  editTask,
  getTask,
  listTasks,
  redirectToTasks,
  restoreTask,
  searchTasks,
} from '../../api/tasks/tasks.ts';
import { addTask, archive, edit, findTasks, liveTask, unarchive } from '../../store/tasks/tasks.ts';
import { route } from '../route.ts';

const EVERY_TASK = { sort: 'desc', page: 0, page_size: 2 ** 31 } as const;

export const routes = [
  route(createTask, ({ store, body }) => addTask(store, body)),
  route(redirectToTasks, async () => new Response(null, { status: 307, headers: { location: createTask.path } })),
  route(listTasks, async ({ store }) => (await findTasks(store, {}, EVERY_TASK)).rows),
  route(searchTasks, async ({ store, body, query }) => {
    const { count, rows } = await findTasks(store, body, query);
    return { count, tasks: rows };
  }),
  route(getTask, ({ store, params }) => liveTask(store, params.task_id)),
  route(editTask, async ({ store, params, body }) => {
    const { revising } = await import('../../store/tasks/revisions.ts');
    return revising(store, params.task_id, (within) => edit(within, params.task_id, body));
  }),
  route(archiveTask, ({ store, params }) => archive(store, params.task_id)),
  route(restoreTask, ({ store, params }) => unarchive(store, params.task_id)),
];
