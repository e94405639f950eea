import { getChanges, getStats } from '../../api/traffic.ts';
import { changesAfter } from '../../store/inferences/changes.ts';
import { statsOf } from '../../store/inferences/stats.ts';
import { route } from '../route.ts';

export const routes = [
  route(getChanges, ({ store, query }) => changesAfter(store, query, query.after)),
  route(getStats, ({ store, query, signal }) => statsOf(store, query, signal)),
];
