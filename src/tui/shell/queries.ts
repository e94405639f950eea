import { environmentManager, QueryCache, QueryClient } from '@tanstack/react-query';
import type { Toasts } from './toasts.ts';

/** A query whose `meta.failure` holds the catalogue's text reports its errors as toasts. */
export function createQueries(toasts: Toasts): QueryClient {
  // The library takes Node for a web server, where it would never refetch.
  environmentManager.setIsServer(() => false);
  return new QueryClient({
    queryCache: new QueryCache({
      onError: (error, { meta }) => typeof meta?.failure === 'string' && toasts.fail(meta.failure, error),
    }),
    defaultOptions: { queries: { retry: false, networkMode: 'always', structuralSharing: false, gcTime: 60_000 } },
  });
}
