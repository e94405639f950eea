import { useMemo, useState } from 'react';
import { postFeedback } from '../../api/feedback.ts';
import type { Inference } from '../../api/inferences.ts';
import { truncate } from '../../text/cells.ts';
import { theme } from '../../text/theme.ts';
import { t } from '../../text/translate.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useProfileState } from '../shell/use-profile-state.ts';
import { FeedbackDialog } from '../widgets/feedback.tsx';
import { listLine } from '../widgets/grid.ts';
import { clamp, Lines, padded, spread, useBody } from '../widgets/lines.tsx';
import { Unloaded } from '../widgets/notice.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useSelection, useWindowTop } from '../widgets/use-list.ts';
import { type PageSize, usePager } from '../widgets/use-pager.tsx';
import { inferenceGrid, rowHint } from './columns.ts';
import { detailOf } from './detail.ts';
import { Drawer, type DrawerPage, firstPageOf } from './drawer.tsx';
import { NoRows } from './empty.tsx';
import { INFERENCE_KEYS } from './keys.ts';
import { positionText, selectionLine } from './status.ts';
import { useLog } from './use-log.ts';
import { useViewKeys } from './use-view-keys.tsx';
import { inferenceViewOf, PAGE_SIZES } from './view.ts';

const NO_ROWS: readonly Inference[] = [];

export function InferencesScreen() {
  const { location, change } = useNavigation();
  const { client, may, copy } = useSession();
  const overlays = useOverlays();
  const { width, height } = useBody();
  const room = { width, height: height - 4 };
  const view = useMemo(() => inferenceViewOf(location.query), [location.query]);
  const size = view.pageSize === 'fit' ? room.height : view.pageSize;
  const { page: query, count, scanned } = useLog(view, size);
  const data = query.isError ? undefined : query.data;
  const rows = data?.rows ?? NO_ROWS;

  const [expansion, setExpansion] = useState<{ id: string; scroll: number }>();
  const expandedAt = rows.findIndex(({ id }) => id === expansion?.id);
  const expanded = rows[expandedAt];
  const detail = useMemo(
    () => expanded && detailOf(expanded, width - 2, room.height - 1),
    [expanded, width, room.height],
  );
  const scroll = expansion?.scroll ?? 0;
  const panel = useMemo(() => detail?.lines(scroll) ?? [], [detail, scroll]);
  const scrollBy = (lines: number) => () =>
    expansion && detail && setExpansion({ ...expansion, scroll: clamp(scroll + lines, ...detail.reach) });
  const step = Math.max(1, Math.floor(panel.length / 2) - 1);
  const scrolls = detail?.reach.some((lines) => lines !== 0)
    ? { pageUp: scrollBy(-step), pageDown: scrollBy(step) }
    : {};
  const index = useSelection(
    rows.map(({ id }) => id),
    room.height,
    { moves: scrolls, content: location.query },
  ).index;
  const row = rows[index];

  const pages = typeof count === 'number' ? Math.max(1, Math.ceil(count / size)) : undefined;
  const hasNext =
    !query.isPlaceholderData && rows.length === size && view.page + 1 < (pages ?? Number.POSITIVE_INFINITY);
  const turnTo = (page: number, pageSize: PageSize = view.pageSize) => change({ page, pageSize }, { replace: true });
  const pageBar = usePager(
    {
      page: view.page,
      pages,
      hasNext,
      size: view.pageSize,
      sizes: PAGE_SIZES,
      onPage: turnTo,
      onSize: (chosen) => turnTo(0, chosen),
    },
    width,
  );

  const drawer = (inference: Inference, start: DrawerPage) => () =>
    overlays.open((close) => <Drawer row={inference} start={start} onClose={close} />);
  const rate = (score: 0 | 1) =>
    row !== undefined &&
    may('feedback:write') &&
    (() =>
      overlays.open((close) => (
        <FeedbackDialog
          score={score}
          send={(body, signal) => client.call(postFeedback, { params: { inference_id: row.id }, body }, signal)}
          onClose={close}
        />
      )));
  useKeys(INFERENCE_KEYS, {
    ...useViewKeys(view, data?.found),
    detail: row && (() => setExpansion(row === expanded ? undefined : { id: row.id, scroll: 0 })),
    collapse: expanded && (() => setExpansion(undefined)),
    tests: row && drawer(row, firstPageOf(row)),
    feedback: row && row.inference_feedback.length > 0 && drawer(row, 'feedback'),
    thumbsUp: rate(1),
    thumbsDown: rate(0),
    copy: row && (() => copy(row.id, t('the id'))),
  });

  const [state] = useProfileState();
  const grid = useMemo(() => inferenceGrid(state?.columns, view.sort, width - 2), [state?.columns, view.sort, width]);
  const status = useMemo(() => selectionLine(view.selection, data?.found), [view.selection, data?.found]);
  const lineOf = (at: number) => at + (expandedAt >= 0 && at > expandedAt ? panel.length : 0);
  const top = useWindowTop(lineOf(index), lineOf(index + 1), room.height, rows.length + panel.length);
  const lines = padded([], room.height).map((_, offset) => {
    const line = top + offset;
    const inPanel = line - expandedAt - 1;
    if (inPanel >= 0 && inPanel < panel.length) return `  ${panel[inPanel]}`;
    const at = inPanel >= 0 ? line - panel.length : line;
    const each = rows[at];
    return each ? listLine(grid.line(each), at === index, width, at === expandedAt ? theme.glyphs.open : ' ') : '';
  });

  const position =
    query.isFetching && data ? theme.muted(t('Loading...')) : positionText(view.page * size, rows.length, count);
  const hint = spread(theme.muted(row ? rowHint(row) : ''), top > 0 ? `${theme.primary('g')} ${t('top')}` : '', width);
  const busy = scanned > 0 ? t('Searching: {{scanned}} read. Ctrl+C stops.', { scanned }) : undefined;
  return (
    <>
      <Lines lines={[spread(status, position, width), truncate(`  ${grid.heading}`, width)]} />
      {!data && <Unloaded query={query} failure={t('Failed to load all messages')} busy={busy} size={room} />}
      {data && (rows.length > 0 ? <Lines lines={lines} /> : <NoRows view={view} size={room} />)}
      <Lines lines={[hint, pageBar]} />
    </>
  );
}
