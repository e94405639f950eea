import { addDays } from 'date-fns';
import type { Grouping } from '../../api/inferences/breakdown.ts';
import { cellWidth, truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { falseAlarmText } from '../../reports/inferences.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { readTime } from '../../time/time-range.ts';
import {
  breakdownOfLog,
  type PricedBreakdown,
  type PricedGroup,
  type Ranking,
} from '../../workflows/inferences/breakdown.ts';
import { percent, rateOf } from '../../workflows/inferences/stats.ts';
import { useKeys } from '../keys/use-keys.ts';
import type { QueryChanges } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import type { GridColumn } from '../widgets/grid.ts';
import { Lines, spread, useBody } from '../widgets/lines.tsx';
import { Menu, type MenuItem } from '../widgets/menu.tsx';
import { Notice, Unloaded } from '../widgets/notice.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useTable } from '../widgets/use-table.ts';
import { OVERVIEW_KEYS, VIEW_KEYS } from './keys.ts';
import { selectionLine } from './status.ts';
import { useFigures } from './use-figures.ts';
import { groupingTitle, useGrouping } from './use-grouping.tsx';
import { useNamedTasks } from './use-names.ts';
import { useViewKeys } from './use-view-keys.tsx';
import type { InferenceView } from './view.ts';

const MOST_ROWS = 1000;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const costText = ({ cost, estimated }: PricedGroup): string =>
  cost === null ? '' : `${estimated > 0 ? '~' : ''}${cost.toFixed(cost < 1 ? 4 : 2)}`;

function columnsFor(by: Grouping, groups: readonly PricedGroup[]): GridColumn<PricedGroup>[] {
  const name: GridColumn<PricedGroup> = {
    title: t('Name'),
    // A match may begin with its kind, and what tells two apart comes after that.
    width: by === 'match' ? 30 : 19,
    grows: true,
    cell: (group) => (group.name === null ? theme.muted(t('None')) : cleanField(group.name)),
  };
  const count: GridColumn<PricedGroup> = { title: t('Total'), width: 7, cell: (group) => String(group.count) };
  const failed: GridColumn<PricedGroup> = {
    title: t('Failed'),
    width: 13,
    cell: (group) => `${group.failed} (${percent(rateOf(group))})`,
  };
  const reviews: GridColumn<PricedGroup> = { title: t('Reviewed'), width: 20, cell: falseAlarmText };
  const rule: GridColumn<PricedGroup> = {
    title: t('Rule Name'),
    width: 16,
    grows: true,
    cell: (group) => cleanField(group.rule ?? ''),
  };
  const spending: GridColumn<PricedGroup>[] = [
    { title: t('Tokens in'), width: 6, givesWay: 2, cell: ({ tokens }) => compact.format(tokens.prompt) },
    { title: t('Tokens out'), width: 6, givesWay: 1, cell: ({ tokens }) => compact.format(tokens.response) },
  ];
  if (groups.some(({ cost }) => cost !== null))
    spending.push({ title: t('Cost'), width: 9, givesWay: 3, cell: costText });
  if (by === 'match') return [name, rule, count, ...spending];
  return [name, count, failed, ...(by === 'rule' ? [reviews] : []), ...spending];
}

/** The filters that show a group's inferences. */
function behind(by: Grouping, { name, id, rule }: PricedGroup, failedOnly: boolean): QueryChanges | undefined {
  if (name === null) return undefined;
  if (by === 'rule') return { rule_name: name, ...(failedOnly && { rule_statuses: 'Fail' }) };
  // A finding of personal data or of a secret begins with its kind, which is not in the text.
  if (by === 'match')
    return {
      rule_name: rule,
      rule_statuses: 'Fail',
      searchQuery: name.replace(/^[A-Z][A-Z_\d]+ |…$/g, ''),
    };
  const result = failedOnly ? { result: 'Fail' } : {};
  if (by !== 'day')
    return { ...result, ...{ task: { task_ids: id }, user: { user_id: name }, model: { model_name: name } }[by] };
  const start = new Date(readTime(name, 'start', Date.now()));
  return { ...result, range: undefined, start_time: start.toISOString(), end_time: addDays(start, 1).toISOString() };
}

function rankingItems(by: Grouping, choose: (ranking: Ranking | undefined) => void): MenuItem[] {
  return [
    { label: by === 'day' ? t('By day') : t('Failed'), run: () => choose(undefined) },
    { label: t('Total'), run: () => choose('count') },
    { label: t('Tokens'), run: () => choose('tokens') },
    { label: t('Cost'), run: () => choose('cost') },
    ...(by === 'rule' ? [{ label: t('False alarms'), run: () => choose('false-alarms') }] : []),
  ];
}

function footnote({ groups, total_groups, unpriced }: PricedBreakdown): string {
  if (total_groups > groups.length)
    return t('The first {{shown}} of {{total}}', { shown: groups.length, total: total_groups });
  return unpriced.length > 0
    ? `${t('To see the cost:')} handrail config set prices "${cleanField(unpriced[0] ?? '*')}=IN/OUT"`
    : '';
}

/** The selection as a table, with a row for each task, rule, user, model, match or day. */
export function BreakdownTable({ view, by }: { view: InferenceView; by: Grouping }) {
  const { client, factory } = useSession();
  const { change } = useNavigation();
  const { width, height } = useBody();
  const [ranking, setRanking] = useRemembered<Ranking | undefined>('ranking', undefined);
  const { open } = useOverlays();
  const { figures, found, unloaded } = useFigures(view.selection, [by, ranking], (filter, scanning) =>
    breakdownOfLog(client, filter, { by, ranking, limit: MOST_ROWS, env: factory.env, ...scanning }),
  );
  const room = { width, height: height - 2 };
  const rows = figures?.groups ?? [];
  const idOf = ({ name, id, rule }: PricedGroup) => JSON.stringify([name, id, rule]);
  const { lines, row } = useTable({
    rows,
    columns: columnsFor(by, rows),
    size: room,
    idOf,
    content: `${by} ${ranking}`,
  });
  function opening(failedOnly: boolean) {
    const filters = row && behind(by, row, failedOnly);
    return filters && (() => change({ view: undefined, by: undefined, page: 0, ...filters }));
  }
  const named = useNamedTasks(view.selection);
  useKeys(VIEW_KEYS, useViewKeys(view, found));
  useKeys(OVERVIEW_KEYS, {
    open: opening(Boolean(row?.failed)),
    openAll: opening(false),
    by: useGrouping(by),
    sort: () => open((close) => <Menu title={t('Sort')} items={rankingItems(by, setRanking)} onClose={close} />),
    log: () => change({ view: undefined, by: undefined }),
  });

  const heading = theme.strong(groupingTitle(by));
  return (
    <>
      <Lines lines={[spread(selectionLine(named, found, width - cellWidth(heading) - 2), heading, width)]} />
      {!figures && <Unloaded {...unloaded} size={room} />}
      {figures && rows.length === 0 && (
        <Notice heading={t('No Rows')} text={[t('Press t to change the date range.')]} size={room} />
      )}
      {figures && rows.length > 0 && <Lines lines={[...lines, truncate(theme.muted(footnote(figures)), width)]} />}
    </>
  );
}
