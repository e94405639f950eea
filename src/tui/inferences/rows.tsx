import { useMemo } from 'react';
import type { Inference } from '../../api/inferences/inferences.ts';
import { cellWidth, truncate } from '../../drawing/cells.ts';
import { sparkline } from '../../drawing/charts.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import { filterOf } from '../../workflows/inferences/query/resolve.ts';
import { REVIEWS_CAME_WITH } from '../../workflows/inferences/reviews.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useOffers } from '../shell/use-offers.ts';
import { useProfileState } from '../shell/use-profile-state.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import { Checklist } from '../widgets/checklist.tsx';
import { listLine } from '../widgets/grid.ts';
import { clamp, Lines, padded, type Size, spread, useBody } from '../widgets/lines.tsx';
import { Unloaded } from '../widgets/notice.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useSelection, useWindowTop } from '../widgets/use-list.ts';
import { type PageSize, usePager } from '../widgets/use-pager.tsx';
import { COLUMNS, inferenceGrid, rowHint, visibleColumns } from './columns.ts';
import { detailOf } from './detail.ts';
import type { DrawerPage } from './drawer.tsx';
import { NoRows } from './empty.tsx';
import { ExportForm } from './export-form.tsx';
import { INFERENCE_KEYS, VERDICT_KEYS, VIEW_KEYS } from './keys.ts';
import { previewOf, SMALLEST_PREVIEW } from './preview.ts';
import { positionText, selectionLine } from './status.ts';
import type { Log, LogPage } from './use-log.ts';
import { useNamedTasks } from './use-names.ts';
import { useRowKeys } from './use-row-keys.tsx';
import { useVerdictKeys } from './use-verdict-keys.tsx';
import { useViewKeys } from './use-view-keys.tsx';
import { type InferenceView, PAGE_SIZES } from './view.ts';

/** The lines above and below the rows. */
export const GRID_TRIM = 4;

/** The page of the log that is on screen. */
export interface ShownPage {
  readonly view: InferenceView;
  readonly log: Log;
  /** Missing while it loads, and after a failure. */
  readonly data: LogPage | undefined;
  readonly rows: readonly Inference[];
  readonly size: number;
  readonly pages: number | undefined;
  readonly hasNext: boolean;
  turnTo(page: number, pageSize?: PageSize): void;
}

/** The row that is expanded, its panel, and the keys that scroll the panel. */
function useExpansion(rows: readonly Inference[], room: Size) {
  const [expansion, setExpansion] = useRemembered<{ id: string; scroll: number } | undefined>('expansion', undefined);
  const at = rows.findIndex(({ id }) => id === expansion?.id);
  const row = rows[at];
  const detail = useMemo(() => row && detailOf(row, room.width - 2, room.height - 1), [row, room.width, room.height]);
  const scroll = expansion?.scroll ?? 0;
  const panel = useMemo(() => detail?.lines(scroll) ?? [], [detail, scroll]);
  const scrollBy = (lines: number) => () =>
    expansion && detail && setExpansion({ ...expansion, scroll: clamp(scroll + lines, ...detail.reach) });
  const step = Math.max(1, Math.floor(panel.length / 2) - 1);
  const scrolls = detail?.reach.some((lines) => lines !== 0);
  return {
    at,
    row,
    panel,
    moves: scrolls ? { pageUp: scrollBy(-step), pageDown: scrollBy(step) } : {},
    expand: (chosen: Inference | undefined) => setExpansion(chosen && { id: chosen.id, scroll: 0 }),
  };
}

/** The right end of the top line: whether it follows, which rows these are, and their volume over time. */
function positionLine({ view, log, data, rows, size }: ShownPage, lost: boolean): string {
  const following = lost ? theme.warning(t('reconnecting')) : theme.good(t('following'));
  const isLoading = log.page.isFetching && data && !view.follow;
  const parts = [
    view.follow && following,
    isLoading ? theme.muted(t('Loading...')) : positionText(view.page * size, rows.length, log.count),
    log.volume?.length && theme.primary(sparkline(log.volume)),
  ];
  return parts.filter(Boolean).join('  ');
}

interface RowsProps {
  readonly shown: ShownPage;
  /** While following, the connection is lost. */
  readonly lost: boolean;
  onDrawer(start?: DrawerPage): void;
}

/** The log as a grid. The room that its rows leave free previews the selected one. */
export function Rows({ shown, lost, onDrawer }: RowsProps) {
  const { view, log, data, rows, pages, hasNext, turnTo } = shown;
  const { location, change } = useNavigation();
  const { open } = useOverlays();
  const { width, height } = useBody();
  const [state, saveState] = useProfileState();
  const { may } = useSession();
  const canReview = useOffers(REVIEWS_CAME_WITH) && may('feedback:write');
  const room = { width, height: height - GRID_TRIM };
  const expanded = useExpansion(rows, room);
  const { panel } = expanded;
  const { index, select } = useSelection(
    rows.map(({ id }) => id),
    room.height,
    { name: 'log', moves: expanded.moves, content: location.query },
  );
  const row = rows[index];

  function onSize(pageSize: PageSize): void {
    saveState({ pageSize });
    turnTo(0, pageSize);
  }
  const pageBar = usePager(
    { page: view.page, pages, hasNext, size: view.pageSize, sizes: PAGE_SIZES, onPage: turnTo, onSize },
    width,
  );

  const drawer = (start?: DrawerPage) => () => {
    // It stays on this inference while new ones arrive.
    select(row?.id);
    onDrawer(start);
  };
  const { openRule: _, ...verdictKeys } = useVerdictKeys(row);
  const found = data?.found;
  const filter = found && (() => filterOf(view.selection, found, Date.now()));

  // The footer lists the newest table first.
  useRowKeys(row);
  useKeys(VERDICT_KEYS, verdictKeys);
  const named = useNamedTasks(view.selection);
  useKeys(VIEW_KEYS, useViewKeys(view, found, rows, row));
  useKeys(INFERENCE_KEYS, {
    sort: () => change({ page: 0, sort: view.sort === 'desc' ? 'asc' : 'desc', follow: undefined }),
    follow: () =>
      change(view.follow ? { follow: undefined } : { follow: 1, page: 0, sort: undefined, end_time: undefined }, {
        replace: true,
      }),
    overview: () => change({ view: 'overview' }),
    review: canReview && (() => change({ view: 'review' })),
    export: filter && (() => open((close) => <ExportForm filter={filter()} sort={view.sort} onClose={close} />)),
    columns: () =>
      open((close) => (
        <Checklist
          title={t('Columns')}
          options={COLUMNS.map(({ key, label }) => ({ value: key, label: t(label) }))}
          initial={visibleColumns(state?.columns)}
          refuse={(ticked) => (ticked.length === 0 ? t('Keep at least one column') : undefined)}
          onChange={(columns) => saveState({ columns })}
          onClose={close}
        />
      )),
    detail: row && (() => expanded.expand(row === expanded.row ? undefined : row)),
    collapse: expanded.row && (() => expanded.expand(undefined)),
    tests: row && drawer(),
    feedback: row && row.inference_feedback.length > 0 && drawer('feedback'),
  });

  const grid = useMemo(() => inferenceGrid(state?.columns, view.sort, width - 2), [state?.columns, view.sort, width]);
  const position = positionLine(shown, lost);
  const statusWidth = width - cellWidth(position) - 2;
  const status = useMemo(() => selectionLine(named, found, statusWidth), [named, found, statusWidth]);
  const free = room.height - rows.length - panel.length;
  const previewed = free >= SMALLEST_PREVIEW && row !== expanded.row ? row : undefined;
  const preview = useMemo(
    () => (previewed ? previewOf(previewed, { width, height: free }) : []),
    [previewed, width, free],
  );
  const lineOf = (at: number) => at + (expanded.row && at > expanded.at ? panel.length : 0);
  const top = useWindowTop(lineOf(index), lineOf(index + 1), room.height, rows.length + panel.length, 'log');
  const lines = padded([], room.height).map((_, offset) => {
    const line = top + offset;
    const inPanel = line - expanded.at - 1;
    if (inPanel >= 0 && inPanel < panel.length) return `  ${panel[inPanel]}`;
    const at = inPanel >= 0 ? line - panel.length : line;
    const each = rows[at];
    if (!each) return preview[at - rows.length] ?? '';
    return listLine(grid.line(each), at === index, width, at === expanded.at ? theme.glyphs.open : ' ');
  });

  const notes = [
    grid.leftOut.length > 0 && theme.muted(t('No room for: {{columns}}', { columns: grid.leftOut.join(', ') })),
    top > 0 && `${theme.primary('g')} ${t('top')}`,
  ];
  const hint = spread(theme.muted(row ? rowHint(row) : ''), notes.filter(Boolean).join('  '), width);
  const busy = log.scanned > 0 ? t('Searching: {{scanned}} read. Ctrl+C stops.', { scanned: log.scanned }) : undefined;
  return (
    <>
      <Lines lines={[spread(status, position, width), truncate(`  ${grid.heading}`, width)]} />
      {!data && <Unloaded query={log.page} failure={t('Failed to load all messages')} busy={busy} size={room} />}
      {data && (rows.length > 0 ? <Lines lines={lines} /> : <NoRows view={view} page={data} size={room} />)}
      <Lines lines={[hint, pageBar]} />
    </>
  );
}
