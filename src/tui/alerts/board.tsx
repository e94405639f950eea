import { boundText, metricText, valueText } from '../../api/alerts/alert-text.ts';
import {
  ALERT_STATUSES,
  type AlertStatus,
  type AlertSummary,
  checkAlerts,
  getAlertSummary,
  listAlerts,
  moveAlert,
} from '../../api/alerts/alerts.ts';
import type { Client } from '../../client/client.ts';
import { fitTo, truncate } from '../../drawing/cells.ts';
import { axisText, columnChart } from '../../drawing/charts.ts';
import { theme } from '../../drawing/theme.ts';
import { ALERTS, alertFilterIn, BOARD_FILTERS } from '../../sheets/alerts/alerts.ts';
import { subjectChoices } from '../../sheets/names.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useLinkedRow, useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import { listLine } from '../widgets/grid.ts';
import { clamp, Lines, padded, type Size, spread } from '../widgets/lines.tsx';
import { Loaded } from '../widgets/loaded.tsx';
import { detailLines, useSheetFilters, wordText } from '../widgets/sheet-table.tsx';
import { useSelection, useWindowTop } from '../widgets/use-list.ts';
import { useSheetActions } from '../widgets/use-sheet-actions.tsx';
import { byCause, type Cause } from './causes.ts';
import { inferencesLinkOf } from './inferences-link.ts';
import { BOARD_KEYS } from './keys.ts';

const CARD_LINES = 4;
const MOST_CARDS = 500;
const RELOAD_MS = 5000;

interface CardsProps {
  readonly columns: readonly { count: number; alerts: Cause[] }[];
  readonly days: AlertSummary['days'];
  readonly note: string;
  readonly size: Size;
}

function cardLines(
  { rule, subject_name, value, triggers, triggered_at, others }: Cause,
  selected: boolean,
  width: number,
): string[] {
  const inside = width - 3;
  const lines = [
    spread(theme.strong(cleanField(rule.name)), others.length > 0 ? `+${others.length}` : '', inside),
    spread(cleanField(subject_name), wordText(rule.severity), inside),
    spread(cleanField(metricText(rule)), `${theme.strong(valueText(value))} ${boundText(rule)}`, inside),
    theme.muted(spread(formatTime(triggered_at, 'grid'), `${triggers}x`, inside)),
  ];
  return lines.map((line, at) => (at === 0 ? listLine(truncate(line, inside), selected, width - 1) : `  ${line}`));
}

function Cards({ columns, days, note, size: { width, height } }: CardsProps) {
  const { client, may } = useSession();
  const { go } = useNavigation();
  const action = useAction();
  const { show } = useSheetActions();
  const linkedId = useLinkedRow();
  const isLinked = (cause: Cause) => [cause, ...cause.others].some(({ id }) => id === linkedId);
  const firstColumn = columns.find(({ alerts }) => alerts.some(isLinked)) ?? columns.find(({ count }) => count > 0);
  const [side, setSide] = useRemembered('column', firstColumn ? columns.indexOf(firstColumn) : 0);
  const dateOf = (at: number) => new Date(days.at(at)?.start_time ?? 0).toISOString().slice(0, 10);
  const chart = [
    spread(`${theme.secondary(theme.glyphs.full)} ${t('Times fired a day (UTC)')}`, note, width),
    ...columnChart(
      {
        values: days.map(({ triggers }) => triggers),
        label: axisText,
        ends: [dateOf(0), dateOf(-1)],
        paint: theme.secondary,
      },
      width,
      height > 30 ? 6 : 2,
    ),
  ];
  const room = height - chart.length - 1;
  const fitting = Math.max(1, Math.floor((room + 1) / (CARD_LINES + 1)));
  const cards = columns[side]?.alerts ?? [];
  const { index, select } = useSelection(
    cards.map(({ id }) => id),
    fitting,
    { name: 'cards', startAt: cards.find(isLinked)?.id },
  );
  const top = useWindowTop(index, index + 1, fitting, cards.length, 'cards');
  const card = cards[index];
  const together = card ? [card, ...card.others] : [];
  async function moveTogether(status: AlertStatus, signal: AbortSignal): Promise<void> {
    for (const { id } of together) await client.call(moveAlert, { params: { alert_id: id }, body: { status } }, signal);
  }
  const move = (to: number) => {
    const status = ALERT_STATUSES[to];
    const onDone = () => {
      setSide(to);
      select(card?.id);
    };
    return (
      card &&
      status &&
      may('alerts:resolve') &&
      (() =>
        action.run((signal) => moveTogether(status, signal), {
          failure: t('That did not work'),
          onDone,
        }))
    );
  };
  useKeys(BOARD_KEYS, {
    left: () => setSide(clamp(side - 1, 0, 2)),
    right: () => setSide(clamp(side + 1, 0, 2)),
    forward: move(side + 1),
    backward: move(side - 1),
    open: card && (() => go(inferencesLinkOf(card))),
    details:
      card &&
      (() =>
        show(
          t('Details'),
          together.flatMap((each) => [...detailLines(ALERTS, each), '']),
        )),
    check:
      may('alerts:write') &&
      (() =>
        action.run(
          async (signal) => {
            const { problems } = await client.call(checkAlerts, {}, signal);
            if (problems.length > 0) throw new Error(problems.join(' '));
          },
          { failure: t('That did not work'), success: t('Checked the rules') },
        )),
  });
  const cells = Math.floor(width / 3);
  const titles = [t('New'), t('Acknowledged'), t('Resolved')];
  const drawn = columns.map(({ count, alerts }, at) => {
    const title = `${titles[at]} (${count})`;
    const first = at === side ? top : 0;
    const more = alerts.length > first + fitting ? theme.muted(` ${theme.glyphs.down}`) : '';
    const lines = alerts
      .slice(first, first + fitting)
      .flatMap((each) => [...cardLines(each, each === card, cells), '']);
    return [
      (at === side ? theme.strong(theme.primary(`[${title}]`)) : ` ${title}`) + more,
      ...padded(count > 0 ? lines : [theme.muted(`  ${t('No alerts')}`)], room),
    ];
  });
  return (
    <Lines
      lines={[
        ...padded([], room + 1).map((_, row) => drawn.map((lines) => fitTo(lines[row] ?? '', cells)).join('')),
        ...chart,
      ]}
    />
  );
}

/** The alerts that are not resolved, each by its rule's name. */
export async function activeAlerts(client: Client, signal: AbortSignal): Promise<{ id: string; name: string }[]> {
  const { alerts } = await client.call(
    listAlerts,
    { query: { statuses: ['new', 'acknowledged'], page_size: MOST_CARDS } },
    signal,
  );
  return alerts.map(({ id, rule }) => ({ id, name: rule.name }));
}

export function Board({ size }: { size: Size }) {
  const { client } = useSession();
  const { filters, readFilters, note, filter } = useSheetFilters(BOARD_FILTERS, subjectChoices);
  useKeys(BOARD_KEYS, { filter });
  async function load(signal: AbortSignal) {
    const query = await alertFilterIn(client, readFilters());
    const columns = await Promise.all(
      ALERT_STATUSES.map((status) =>
        client.call(listAlerts, { query: { ...query, statuses: [status], page_size: MOST_CARDS } }, signal),
      ),
    );
    const { days } = await client.call(getAlertSummary, { query }, signal);
    return { columns: columns.map(({ count, alerts }) => ({ count, alerts: byCause(alerts) })), days };
  }
  return (
    <Loaded id={['board', filters]} size={size} everyMs={RELOAD_MS} load={load}>
      {(board) => <Cards {...board} note={note} size={size} />}
    </Loaded>
  );
}
