import { getDescription, getHealth, getMetrics, getReadiness } from '../../api/server.ts';
import { VERSION } from '../../config/version.ts';
import { requireReady } from '../../store/readiness.ts';
import { denial } from '../identity/caller.ts';
import { type Route, type RouteGroup, route } from '../route.ts';

export const serverRoutes = (groups: readonly RouteGroup[]): Route[] => [
  route(getHealth, async () => ({ message: 'ok', build_version: VERSION })),
  route(getReadiness, async ({ root }) => {
    await requireReady(root);
    return { message: 'ok' };
  }),
  route(getMetrics, async ({ root, store, metrics }) => {
    // They count every organisation's requests.
    if (store.organisation !== root.defaultScope.organisation) throw denial();
    return new Response((await metrics?.text(store.project)) ?? '', {
      headers: { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' },
    });
  }),
  route(getDescription, async () => (await import('./description.ts')).describeService(groups)),
];
