import type { Task } from '../../api/tasks/tasks.ts';

/** An Arthur engine keeps traces for these tasks, and Handrail shows none. */
export function kindOf({ is_system_task, is_agentic }: Task): 'system' | 'agentic' | undefined {
  if (is_system_task) return 'system';
  return is_agentic ? 'agentic' : undefined;
}
