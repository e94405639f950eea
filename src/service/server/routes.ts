import { getDescription, getHealth } from '../../api/server.ts';
import { VERSION } from '../../config/version.ts';
import type { Area } from '../areas.ts';
import { type Route, route } from '../route.ts';

export const serverRoutes = (areas: readonly Area[]): Route[] => [
  route(getHealth, async () => ({ message: 'ok', build_version: VERSION })),
  route(getDescription, async () => (await import('./description.ts')).describeService(areas)),
];
