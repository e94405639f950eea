import { useQueries, useQueryClient } from '@tanstack/react-query';
import { getStats, type Stats } from '../../api/inferences/traffic.ts';
import { statsOfLog } from '../../workflows/inferences/stats.ts';
import { useSession } from '../shell/session.ts';
import { useOffers } from '../shell/use-offers.ts';

const WEEK_MS = 7 * 24 * 3_600_000;
const CHART_POINTS = 60;
const ALL_TASKS = '';

/** The last seven days. A figure is missing while it loads, and where the server or the user's roles give none. */
export interface Traffic {
  readonly offered: boolean;
  readonly overall: Stats | undefined;
  /** Without an id, of all tasks. */
  of(taskId: string | undefined): Stats | undefined;
}

/**
 * The traffic of all tasks, and in detail that of some. It follows the list, which was loaded at `listedAt`,
 * and not the console's reload: a change to a rule would otherwise wait for the log to be counted.
 */
export function useTraffic(taskIds: readonly string[], listedAt: number): Traffic {
  const { client, may } = useSession();
  const cache = useQueryClient();
  const offered = useOffers(getStats) && may('inferences:read');
  const ids = [ALL_TASKS, ...new Set(taskIds)];
  const results = useQueries({
    queries: ids.map((id) => ({
      queryKey: ['task-traffic', id, listedAt],
      enabled: offered && listedAt > 0,
      staleTime: 'static' as const,
      placeholderData: () =>
        cache.getQueriesData<Stats>({ queryKey: ['task-traffic', id] }).findLast(([, stats]) => stats)?.[1],
      queryFn({ signal }: { signal: AbortSignal }) {
        const filter = { start_time: listedAt - WEEK_MS, task_ids: id === ALL_TASKS ? undefined : [id] };
        return statsOfLog(client, filter, CHART_POINTS, { signal });
      },
    })),
  });
  const of = (taskId = ALL_TASKS) => results[ids.indexOf(taskId)]?.data;
  return { offered, overall: of(), of };
}
