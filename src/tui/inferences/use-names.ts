import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { UUID } from '../../api/ids.ts';
import type { Selection } from '../../workflows/inferences/query/fields.ts';
import { type Names, namesInUse } from '../../workflows/inferences/query/names.ts';
import { plainestReference } from '../../workflows/tasks/find-task.ts';
import { useSession } from '../shell/session.ts';

const NO_NAMES: Names = { task: [], rule: [] };

/** The tasks and rules to choose from. Until they have come, or if they cannot, a name can still be typed. */
export function useNames(): Names {
  const { client } = useSession();
  return useQuery({ queryKey: ['log-names'], queryFn: ({ signal }) => namesInUse(client, signal) }).data ?? NO_NAMES;
}

/** A link gives a task by its id. This is the same selection as a person would write it, once the names have come. */
export function useNamedTasks(selection: Selection): Selection {
  const { client } = useSession();
  const tasks = selection.filters.task_ids ?? [];
  const { data: task_ids } = useQuery({
    queryKey: ['task-references', tasks],
    enabled: tasks.some((task) => UUID.test(task)),
    queryFn: () => Promise.all(tasks.map((task) => (UUID.test(task) ? plainestReference(client, task) : task))),
  });
  return useMemo(
    () => (task_ids ? { ...selection, filters: { ...selection.filters, task_ids } } : selection),
    [selection, task_ids],
  );
}
