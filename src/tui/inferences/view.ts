import { GROUPINGS, type Grouping } from '../../api/inferences/breakdown.ts';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { LIMITS } from '../../api/limits.ts';
import type { Sort } from '../../client/inference-paging.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { t } from '../../text/translate.ts';
import { FILTER_FIELDS, type FilterField, type Selection } from '../../workflows/inferences/query/fields.ts';
import { rangeNameOf } from '../../workflows/inferences/query/resolve.ts';
import type { CommandFlags } from '../shell/command-line.ts';
import { pageIn, type QueryChanges, wholeNumberIn } from '../shell/location.ts';
import type { PageSize } from '../widgets/use-pager.tsx';

export const PAGE_SIZES: readonly PageSize[] = [5, 10, 20, 50, 'fit'];
const FIRST_PAGE_SIZE = 10;

export const choiceName = (field: FilterField, value: string): string =>
  t(field.key === 'rule_types' ? describeRuleType(value).label : value);

/** What the log's location says. */
export interface InferenceView {
  readonly selection: Selection;
  readonly page: number;
  readonly pageSize: PageSize;
  readonly sort: Sort;
  readonly follow: boolean;
  readonly overview: boolean;
  /** In the overview, a table by this in place of the charts. */
  readonly by: Grouping | undefined;
  readonly review: boolean;
}

export function inferenceViewOf(queryText: string): InferenceView {
  const query = new URLSearchParams(queryText);
  const filters = FILTER_FIELDS.map(({ key }) => [key, query.getAll(key).filter(Boolean)] as const);
  return {
    selection: {
      filters: Object.fromEntries(filters.filter(([, values]) => values.length > 0)),
      search: query.get('searchQuery')?.trim() ?? '',
      range: query.get('range') || undefined,
      since: query.get('start_time') || undefined,
      until: query.get('end_time') || undefined,
    },
    page: pageIn(query),
    pageSize:
      query.get('pageSize') === 'fit'
        ? 'fit'
        : wholeNumberIn(query, 'pageSize', { lowest: 1, highest: LIMITS.pageSize, fallback: FIRST_PAGE_SIZE }),
    sort: query.get('sort') === 'asc' ? 'asc' : 'desc',
    follow: query.has('follow'),
    overview: query.get('view') === 'overview',
    by: GROUPINGS.find((grouping) => grouping === query.get('by')),
    review: query.get('view') === 'review',
  };
}

/** The size that the user last chose takes the place of the first one. A link to a later page keeps its own. */
export function withRememberedSize(view: InferenceView, remembered: PageSize | undefined): InferenceView {
  const applies = view.page === 0 && view.pageSize === FIRST_PAGE_SIZE;
  return applies && remembered && PAGE_SIZES.includes(remembered) ? { ...view, pageSize: remembered } : view;
}

/** The changes that put a selection in a location, in place of the one that is there. */
export function changesFor({ filters, search, range, since, until }: Selection): QueryChanges {
  return {
    ...Object.fromEntries(FILTER_FIELDS.map(({ key }) => [key, filters[key]])),
    searchQuery: search,
    range,
    start_time: since,
    end_time: until,
  };
}

export function commandFlagsOf({ selection, sort, overview, by }: InferenceView, found: InferenceFilter): CommandFlags {
  const range = rangeNameOf(selection, found);
  const values: Record<string, unknown> = {
    ...selection.filters,
    ...found,
    ...(found.short_id && { inference_id: found.short_id }),
  };
  return {
    ...Object.fromEntries(FILTER_FIELDS.map(({ key, flag }) => [flag, values[key]])),
    search: found.search,
    range: range !== 'all' && range,
    since: selection.since,
    until: selection.until,
    sort: sort === 'asc' && !overview && sort,
    by: overview && by,
  };
}
