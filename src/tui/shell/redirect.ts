import { INFERENCES_HOME, type Location, PATHS } from './location.ts';

export interface Flags {
  readonly isAdmin: boolean;
  readonly hasChatAccess: boolean;
  readonly hasBench?: boolean;
  readonly hasModels?: boolean;
  readonly hasAlerts?: boolean;
  readonly hasAccounts?: boolean;
}

const at = (path: string): Location => ({ path, query: '' });

/** Where a user ends up who asks for a location. A path that nothing answers stays, and shows 'Page not found'. */
export function redirect(
  location: Location,
  { isAdmin, hasChatAccess, hasBench, hasModels, hasAlerts, hasAccounts }: Flags,
): Location {
  const { path, query } = location;
  const home = isAdmin ? INFERENCES_HOME : at(hasChatAccess ? PATHS.chat : PATHS.error);
  if (path === '/' || path === '/login') return home;
  if (path === PATHS.chat) return hasChatAccess ? location : home;
  if (path === PATHS.bench) return hasBench ? location : home;
  if (path === PATHS.alerts) return hasAlerts ? location : home;
  if (path === PATHS.account || path === PATHS.organisation) return hasAccounts ? location : home;
  if (path === PATHS.models) return hasModels ? location : home;
  if (path !== '/admin' && !path.startsWith('/admin/')) return location;
  if (!isAdmin) return home;
  return path === PATHS.tasks ? location : { path: PATHS.inferences, query: query || INFERENCES_HOME.query };
}
