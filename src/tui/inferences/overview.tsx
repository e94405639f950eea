import { useMemo } from 'react';
import { cellWidth } from '../../drawing/cells.ts';
import { AXIS_CELLS } from '../../drawing/charts.ts';
import { theme } from '../../drawing/theme.ts';
import { chartLines, MEASURES, tallyLine, totalLines } from '../../reports/inferences.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { timesOf } from '../../workflows/inferences/query/resolve.ts';
import { percent, rateOf, statsOfLog } from '../../workflows/inferences/stats.ts';
import { useKeys } from '../keys/use-keys.ts';
import type { QueryChanges } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import { listLine } from '../widgets/grid.ts';
import { clamp, Lines, padded, spread, useBody } from '../widgets/lines.tsx';
import { Notice, Unloaded } from '../widgets/notice.tsx';
import { useSelection, useWindowTop } from '../widgets/use-list.ts';
import { OVERVIEW_KEYS, VIEW_KEYS } from './keys.ts';
import { selectionLine } from './status.ts';
import { useFigures } from './use-figures.ts';
import { useGrouping } from './use-grouping.tsx';
import { useNamedTasks } from './use-names.ts';
import { useViewKeys } from './use-view-keys.tsx';
import type { InferenceView } from './view.ts';

/** The selection as figures. Enter opens the inferences behind the one that has the focus. */
export function Overview({ view }: { view: InferenceView }) {
  const { client } = useSession();
  const { change } = useNavigation();
  const { width, height } = useBody();
  const { selection } = view;
  const points = width - AXIS_CELLS;
  const {
    figures: stats,
    found,
    unloaded,
  } = useFigures(selection, [points], (filter, scanning) => statsOfLog(client, filter, points, scanning));
  const { series = [], tasks = [], rules = [] } = stats ?? {};
  const [measure, setMeasure] = useRemembered<keyof typeof MEASURES>('measure', 'rate');
  const [moved, setMoved] = useRemembered<number | undefined>('chart cursor', undefined);
  const cursor = clamp(moved ?? series.findLastIndex(({ count }) => count > 0), 0, series.length - 1);
  const step = series[cursor];
  const { index } = useSelection(
    ['chart', ...tasks.map(({ id }) => `task ${id}`), ...rules.map(({ name }) => `rule ${name}`)],
    5,
    { name: 'overview' },
  );

  function behind(failedOnly: boolean): QueryChanges {
    const [task, rule] = [tasks[index - 1], rules[index - 1 - tasks.length]];
    if (rule) return { rule_name: rule.name, ...(failedOnly && { rule_statuses: 'Fail' }) };
    const result = failedOnly ? { result: 'Fail' } : {};
    if (task || !step) return { ...result, ...(task?.id && { task_ids: task.id }) };
    // The first and last steps may reach beyond the range.
    const { start = step.start, end = step.end } = timesOf(selection, found ?? {}, Date.now());
    const [from, to] = [Math.max(start, step.start), Math.min(end, step.end)].map((time) =>
      new Date(time).toISOString(),
    );
    return { ...result, range: undefined, start_time: from, end_time: to };
  }
  const open = (failedOnly: boolean) => stats && (() => change({ view: undefined, page: 0, ...behind(failedOnly) }));
  const named = useNamedTasks(view.selection);
  useKeys(VIEW_KEYS, useViewKeys(view, found));
  useKeys(OVERVIEW_KEYS, {
    open: open(index > 0 || measure === 'rate'),
    openAll: open(false),
    earlier: index === 0 && (() => setMoved(cursor - 1)),
    later: index === 0 && (() => setMoved(cursor + 1)),
    measure: () => setMeasure(measure === 'rate' ? 'volume' : 'rate'),
    by: useGrouping(undefined),
    log: () => change({ view: undefined }),
  });

  const chartRows = clamp(Math.floor(height / 3) - 2, 3, 12);
  const chart = useMemo(
    () => (stats ? chartLines(stats, measure, width, chartRows, index === 0 ? cursor : undefined) : []),
    [stats, measure, width, chartRows, index, cursor],
  );
  const row = (offset: number) => (tally: Parameters<typeof tallyLine>[0], at: number) =>
    listLine(tallyLine(tally, width - 2), index === offset + at, width);
  const list = [
    theme.strong(t('By task')),
    ...tasks.map(row(1)),
    theme.strong(t('By rule')),
    ...rules.map(row(1 + tasks.length)),
  ];
  const listRows = height - chart.length - 5;
  const line = index + Number(index > tasks.length);
  const top = useWindowTop(Math.max(0, line - 1), line + 1, listRows, list.length, 'overview');
  const heading = theme.strong(t('Overview'));
  const chosen = selectionLine(named, found, width - cellWidth(heading) - 2);
  const status = <Lines lines={[spread(chosen, heading, width)]} />;
  const room = { width, height: height - 1 };

  if (!stats || stats.count === 0) {
    return (
      <>
        {status}
        {stats ? (
          <Notice heading={t('No Rows')} text={[t('Press t to change the date range.')]} size={room} />
        ) : (
          <Unloaded {...unloaded} size={room} />
        )}
      </>
    );
  }
  const reading =
    step &&
    `${formatTime(step.start, 'grid')} - ${formatTime(step.end, 'grid')}: ${t('{{failed}} of {{total}}', { failed: step.failed, total: step.count })} (${percent(rateOf(step))})`;
  const title = listLine(
    spread(MEASURES[measure].title(), index === 0 ? (reading ?? '') : '', width - 2),
    index === 0,
    width,
  );
  return (
    <>
      {status}
      <Lines lines={[...totalLines(stats, width), title, ...chart, ...padded(list.slice(top), listRows)]} />
    </>
  );
}
