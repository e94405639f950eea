import { LIMITS } from '../../api/limits.ts';
import { pageIn, wholeNumberIn } from '../shell/location.ts';

export const TABS = ['tasks', 'defaults', 'archived'] as const;

export const PAGE_SIZES = [9, 18, 36];

/** What the Tasks location says. */
export interface TaskView {
  readonly tab: (typeof TABS)[number];
  readonly page: number;
  readonly pageSize: number;
  readonly search: string;
}

export function taskViewOf(queryText: string): TaskView {
  const query = new URLSearchParams(queryText);
  return {
    tab: TABS.find((tab) => tab === query.get('view')) ?? 'tasks',
    page: pageIn(query),
    pageSize: wholeNumberIn(query, 'pageSize', { lowest: 1, highest: LIMITS.pageSize, fallback: 9 }),
    search: query.get('searchQuery') ?? '',
  };
}
