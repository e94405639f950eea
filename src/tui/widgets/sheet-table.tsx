import { cellWidth, fitTo, truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { type Inputs, readValues, type Texts, type Values } from '../../sheets/inputs.ts';
import type { Action, Choices, Named, Sheet, SheetColumn } from '../../sheets/sheet.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useLinkedRow, useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { ActionForm } from './action-form.tsx';
import { cellText } from './flat-lines.ts';
import { SHEET_KEYS } from './keys.ts';
import { centre, Lines, padded, type Size } from './lines.tsx';
import { Loaded } from './loaded.tsx';
import { Menu } from './menu.tsx';
import { useOverlays } from './overlays.tsx';
import { useSelectAdded } from './use-list.ts';
import { useSheetActions } from './use-sheet-actions.tsx';
import { useTable } from './use-table.ts';

const FEWEST_PREVIEW_LINES = 6;

const TONES: Record<string, 'bad' | 'warning' | 'muted' | undefined> = {
  critical: 'bad',
  failed: 'bad',
  deleted: 'bad',
  firing: 'bad',
  warning: 'warning',
  pending: 'warning',
  expired: 'warning',
  disabled: 'muted',
  cancelled: 'muted',
};

export const wordText = (word: string): string => (TONES[word] ? theme[TONES[word]](t(word)) : cleanField(t(word)));

function cellOf<Row>({ kind, translated, value }: SheetColumn<Row>, row: Row): string {
  const cell = value(row) ?? '';
  if (typeof cell === 'boolean') return cell ? t('yes') : t('no');
  if (kind === 'time') return cell ? formatTime(Number(cell), 'grid') : '';
  return translated && cell ? wordText(String(cell)) : cleanField(cellText(cell));
}

export function detailLines<Row extends Named>({ columns }: Sheet<Row>, row: Row): string[] {
  const facts = [['ID', row.id] as const, ...columns.map((each) => [t(each.title), cellOf(each, row)] as const)].filter(
    ([, text]) => text,
  );
  const width = Math.max(...facts.map(([label]) => cellWidth(label))) + 2;
  return facts.map(([label, text]) => theme.muted(fitTo(label, width)) + text);
}

/** Filters that are kept in the location, and the action that changes them. */
export function useSheetFilters<Declared extends Inputs>(inputs: Declared, choicesOf?: Sheet<Named>['filterChoices']) {
  const { client } = useSession();
  const action = useAction();
  const { location, change } = useNavigation();
  const { open } = useOverlays();
  const query = new URLSearchParams(location.query);
  const declared = Object.entries(inputs);
  const filters: Texts = Object.fromEntries(declared.map(([id]) => [id, query.get(id) || undefined]));
  const inUse = declared.filter(([id]) => filters[id]).map(([id, { label }]) => `${t(label)}: ${filters[id]}`);
  // A location holds text, so the form takes each filter as one text or one choice.
  const textInputs: Inputs = Object.fromEntries(
    declared.map(([id, { label, hint, options }]) => [id, { label, hint, options: options && ['', ...options] }]),
  );
  const ask = (choices: Choices | undefined) =>
    open((close) => (
      <ActionForm
        title={t('Filters')}
        inputs={textInputs}
        initial={filters}
        choices={choices}
        onSubmit={(values) => change(values as Texts)}
        onClose={close}
      />
    ));
  return {
    filters,
    /** Called while loading, so that a filter which cannot be read is shown as a failed load. */
    readFilters: () => readValues(inputs, filters) as Values<Declared>,
    note: theme.muted(cleanField(inUse.join('   '))),
    filter:
      declared.length > 0 &&
      (() =>
        action.run(async () => choicesOf?.(client), { failure: t('Failed to load'), readOnly: true, onDone: ask })),
  };
}

interface SheetProps<Row extends Named> {
  readonly sheet: Sheet<Row>;
  readonly size: Size;
  /** In place of a line for each column. */
  describe?(row: Row): string[];
}

function Rows<Row extends Named>({
  sheet,
  rows,
  size,
  note,
  describe = (row) => detailLines(sheet, row),
}: SheetProps<Row> & { rows: readonly Row[]; note: string }) {
  const { may, copy } = useSession();
  const { open } = useOverlays();
  const { start, show, busy } = useSheetActions();
  // What the rows leave free shows the selected one.
  const free = size.height - 2 - rows.length;
  const previewHeight = free >= FEWEST_PREVIEW_LINES ? free : 0;
  const { lines, row, select } = useTable({
    rows,
    idOf: ({ id }) => id,
    startAt: useLinkedRow(),
    size: { ...size, height: size.height - 1 - previewHeight },
    columns: sheet.columns.flatMap((each) =>
      each.width
        ? {
            title: t(each.title),
            width: each.width,
            grows: each.grows,
            givesWay: each.givesWay,
            cell: (one: Row) => cellOf(each, one),
          }
        : [],
    ),
  });
  const offered = sheet.actions.filter(
    ({ permission, needsNoRow, applies }) =>
      (!permission || may(permission)) && (needsNoRow || (row && (applies?.(row) ?? true))),
  );
  const selectAdded = useSelectAdded(rows, select);
  const begin = (action: Action<Row>) => () =>
    start(action, (action.needsNoRow ? undefined : row) as Row, action.key === 'add' ? selectAdded : undefined);
  const details = row && (() => show(t('Details'), describe(row)));
  const keyed = (key: Action<Row>['key']) => offered.filter((action) => action.key === key).map(begin)[0];
  const items = [
    ...(details ? [{ label: t('Details'), run: details }] : []),
    ...offered.map((action) => ({ label: t(action.summary), run: begin(action) })),
  ];
  useKeys(SHEET_KEYS, {
    open: keyed('open') ?? details,
    add: keyed('add'),
    edit: keyed('edit'),
    remove: keyed('remove'),
    toggle: keyed('toggle'),
    run: keyed('run'),
    actions: items.length > 0 && (() => open((close) => <Menu title={t('Actions')} items={items} onClose={close} />)),
    copy: row && (() => copy(row.id, 'ID')),
  });
  const preview = row ? ['', theme.muted(theme.glyphs.horizontal.repeat(size.width)), ...describe(row)] : [];
  const previewLines = padded(preview, previewHeight).map((line) => truncate(line, size.width));
  const empty = ['', '', theme.strong(t(sheet.empty)), keyed('add') ? t('Press n to add one.') : ''].map((line) =>
    centre(line, size.width),
  );
  return (
    <Lines
      lines={[
        ...(rows.length > 0 ? [...lines, ...previewLines] : padded(empty, size.height - 1)),
        busy ? theme.muted(t('Working...')) : note,
      ]}
    />
  );
}

/** A sheet as a table, with a key or a menu entry for each action that the user may take. */
export function SheetTable<Row extends Named>({ sheet, size, describe }: SheetProps<Row>) {
  const { client } = useSession();
  const { filters, readFilters, note, filter } = useSheetFilters(sheet.filters ?? {}, sheet.filterChoices);
  useKeys(SHEET_KEYS, { filter });
  return (
    <Loaded
      key={sheet.noun}
      id={[sheet.noun, filters]}
      size={size}
      everyMs={sheet.everyMs}
      load={(signal) => sheet.list(client, readFilters(), signal)}
    >
      {(rows) => <Rows sheet={sheet} rows={rows} size={size} note={note} describe={describe} />}
    </Loaded>
  );
}
