import { useEffect, useMemo, useState } from 'react';
import { UUID } from '../../api/ids.ts';
import { GROUPINGS } from '../../api/inferences/breakdown.ts';
import type { Inference } from '../../api/inferences/inferences.ts';
import { t } from '../../text/translate.ts';
import { readQuery } from '../../workflows/inferences/query/language.ts';
import { SavedViews } from '../../workflows/inferences/query/saved-views.ts';
import type { AreaCode } from '../shell/area-code.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useProfileState } from '../shell/use-profile-state.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import { useUndoKey } from '../shell/use-rule-edit.tsx';
import { useBody } from '../widgets/lines.tsx';
import { useSelection } from '../widgets/use-list.ts';
import { BreakdownTable } from './breakdown.tsx';
import { Drawer, type DrawerPage } from './drawer.tsx';
import * as keys from './keys.ts';
import { Overview } from './overview.tsx';
import { Review } from './review.tsx';
import { GRID_TRIM, Rows, type ShownPage } from './rows.tsx';
import { useFollow } from './use-follow.ts';
import { groupingTitle } from './use-grouping.tsx';
import { useLog } from './use-log.ts';
import { changesFor, type InferenceView, inferenceViewOf, withRememberedSize } from './view.ts';

const NO_ROWS: readonly Inference[] = [];

function InferencesScreen() {
  const { query } = useNavigation().location;
  const [state] = useProfileState();
  const view = useMemo(() => withRememberedSize(inferenceViewOf(query), state?.pageSize), [query, state?.pageSize]);
  useUndoKey();
  if (view.review) return <Review view={view} />;
  if (view.overview && view.by) return <BreakdownTable view={view} by={view.by} />;
  return view.overview ? <Overview view={view} /> : <Log view={view} />;
}

interface SteppingProps {
  readonly shown: ShownPage;
  readonly start: DrawerPage | undefined;
  onClose(): void;
}

/** The drawer on the log's selected row. It moves that selection, across pages too. */
function SteppingDrawer({ shown, start, onClose }: SteppingProps) {
  const { view, rows, size, hasNext, log, turnTo } = shown;
  const { location } = useNavigation();
  const ids = rows.map(({ id }) => id);
  const { index, select } = useSelection(ids, size, { name: 'log', content: location.query, active: false });
  const [landsOnLast, setLandsOnLast] = useState(false);
  const isTurning = log.page.isPlaceholderData;
  useEffect(() => {
    if (!landsOnLast || isTurning) return;
    select(ids.at(-1));
    setLandsOnLast(false);
  });
  const row = rows[index];
  if (!row) return null;

  function toPageBefore(): void {
    turnTo(view.page - 1);
    setLandsOnLast(true);
  }
  const next = index + 1 < rows.length ? () => select(ids[index + 1]) : hasNext && (() => turnTo(view.page + 1));
  const previous = index > 0 ? () => select(ids[index - 1]) : view.page > 0 && toPageBefore;
  const number = view.page * size + index + 1;
  const position = typeof log.count === 'number' ? t('{{number}} of {{total}}', { number, total: log.count }) : '';
  return (
    <Drawer
      row={row}
      start={start === 'feedback' && row.inference_feedback.length === 0 ? undefined : start}
      position={isTurning ? t('Loading...') : position}
      onNext={!isTurning && next}
      onPrevious={!isTurning && previous}
      onClose={onClose}
    />
  );
}

function Log({ view }: { view: InferenceView }) {
  const { change } = useNavigation();
  const { height } = useBody();
  const size = view.pageSize === 'fit' ? height - GRID_TRIM : view.pageSize;
  const log = useLog(view, size);
  const data = log.page.isError && !view.follow ? undefined : log.page.data;
  const rows = data?.rows ?? NO_ROWS;
  const lost = useFollow(
    view.follow,
    data?.found?.task_ids ?? view.selection.filters.task_ids?.filter((id) => UUID.test(id)),
  );
  const [drawer, setDrawer] = useRemembered<{ start?: DrawerPage } | undefined>('drawer', undefined);

  const pages = typeof log.count === 'number' ? Math.max(1, Math.ceil(log.count / size)) : undefined;
  const hasNext =
    !log.page.isPlaceholderData && rows.length === size && view.page + 1 < (pages ?? Number.POSITIVE_INFINITY);
  const turnTo: ShownPage['turnTo'] = (page, pageSize = view.pageSize) => change({ page, pageSize }, { replace: true });
  const shown = { view, log, data, rows, size, pages, hasNext, turnTo };
  if (drawer && rows.length > 0)
    return <SteppingDrawer shown={shown} start={drawer.start} onClose={() => setDrawer(undefined)} />;
  return <Rows shown={shown} lost={lost} onDrawer={(start) => setDrawer({ start })} />;
}

export const INFERENCES_AREA: AreaCode = {
  Screen: InferencesScreen,
  keys,
  tabs: () => [
    { title: t('Overview'), query: { view: 'overview' } },
    ...GROUPINGS.map((by) => ({ title: groupingTitle(by), query: { view: 'overview', by } })),
  ],
  named: async ({ factory, target }) =>
    (await new SavedViews(factory.folders, target).list()).map(({ name, query }) => ({
      title: name,
      kind: t('saved view'),
      query: changesFor(readQuery(query)),
    })),
};
