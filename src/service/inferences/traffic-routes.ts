import { getBreakdown } from '../../api/inferences/breakdown.ts';
import { getChanges, getStats, pruneInferences } from '../../api/inferences/traffic.ts';
import { breakdownOf } from '../../store/inferences/breakdown.ts';
import { changesAfter } from '../../store/inferences/changes.ts';
import { statsOf } from '../../store/inferences/stats.ts';
import { reportRoute } from '../engines/report-route.ts';
import { route } from '../route.ts';

export const routes = [
  route(pruneInferences, async ({ store, body }) => {
    const { countPrunable, prune } = await import('../../store/inferences/prune.ts');
    return { removed: await (body.dry_run ? countPrunable : prune)(store, body) };
  }),
  route(getChanges, ({ store, query }) => changesAfter(store, query, query.after)),
  route(getStats, ({ store, query, signal }) => statsOf(store, query, signal)),
  // There may be as many groups as inferences.
  reportRoute(getBreakdown, ({ store, query }) => breakdownOf(store, query)),
];
