import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { t } from '../../text/translate.ts';
import { tail } from '../../workflows/inferences/tail.ts';
import { useSession } from '../shell/session.ts';

// However fast rows come, the page and its count are read again at most this often.
const REFRESH_MS = 300;
const COUNT_EVERY = 10;

/** While `on`, reloads the log whenever an inference comes or changes. Says whether the connection is lost. */
export function useFollow(on: boolean, taskIds: readonly string[] | undefined): boolean {
  const { client, toasts } = useSession();
  const queries = useQueryClient();
  const [lost, setLost] = useState(false);
  const tasks = taskIds?.join(' ') || undefined;

  useEffect(() => {
    if (!on) return undefined;
    const stop = new AbortController();
    let stale = false;
    let uncounted = 0;
    const timer = setInterval(() => {
      if (queries.isFetching({ queryKey: ['inferences'] }) > 0) return;
      if (stale) void queries.invalidateQueries({ queryKey: ['inferences'] });
      uncounted += Number(stale);
      if (uncounted >= (stale ? COUNT_EVERY : 1) && queries.isFetching({ queryKey: ['inference-count'] }) === 0) {
        void queries.invalidateQueries({ queryKey: ['inference-count'] });
        uncounted = 0;
      }
      stale = false;
    }, REFRESH_MS);
    const changed = () => {
      stale = true;
    };
    const onConnection = (error?: unknown) => {
      setLost(error !== undefined);
      if (!error) changed();
    };
    void (async () => {
      // No other filter is passed, since a row that stops matching must leave the page too.
      for await (const _ of tail(
        client,
        { task_ids: tasks?.split(' ') },
        { signal: stop.signal, onReady: changed, onConnection },
      ))
        changed();
    })().catch((error: unknown) => {
      if (stop.signal.aborted) return;
      setLost(true);
      toasts.fail(t('Failed to follow the log'), error);
    });
    return () => {
      stop.abort();
      clearInterval(timer);
      setLost(false);
    };
  }, [on, tasks, client, queries, toasts]);
  return lost;
}
