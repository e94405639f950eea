import { Box } from 'ink';
import { useEffect, useState } from 'react';
import { cellWidth } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import { useKeys } from '../keys/use-keys.ts';
import { Dialog, useDialogRoom } from './dialog.tsx';
import { type FormRow, formLines, fractionOf, isFocusable } from './form-rows.ts';
import { scrollNote } from './frame.ts';
import { FORM_KEYS } from './keys.ts';
import { padded } from './lines.tsx';
import { Menu } from './menu.tsx';
import { useOverlays } from './overlays.tsx';
import { ShortField } from './short-field.tsx';
import { type Field, useEditor } from './use-editor.ts';
import { useWindowTop } from './use-list.ts';

interface FormProps {
  readonly title: string;
  readonly width: number;
  readonly rows: readonly (FormRow | false)[];
  readonly initialFocus?: string;
  /** The focus goes to this row when it is named, as for an error. */
  readonly focusOn?: string | undefined;
  /** For a short form: Enter in any field submits it. Otherwise Enter moves on. */
  readonly enterSubmits?: boolean;
  /** False while the form cannot be submitted. */
  readonly onSubmit: (() => void) | false;
  onClose(): void;
}

const STEP = 0.1;
const FEW_OPTIONS = 3;

function fieldOf(row: FormRow | undefined): Field | undefined {
  if (row?.kind === 'text') return row.short ? undefined : row;
  if (row?.kind !== 'fraction') return undefined;
  const onChange = (typed: string) => /^\d?(\.\d{0,4})?$/.test(typed) && row.onChange(Number(typed) > 1 ? '1' : typed);
  return { id: row.id, value: row.value, onChange, leaves: ['left', 'right'] };
}

function stepped(row: FormRow | undefined, direction: 1 | -1): (() => void) | false {
  if (row?.kind === 'fraction') {
    return () => row.onChange(String(fractionOf((Number(row.value) + direction * STEP).toFixed(4))));
  }
  if (row?.kind !== 'choice') return false;
  const at = row.options.findIndex(({ value }) => value === row.value);
  return () => row.onChange(row.options.at((at + direction) % row.options.length)?.value ?? '');
}

/** Why a form cannot be submitted: what its button says, or the first error of a field. Nothing if it has no such button. */
function refusalOf(rows: readonly FormRow[]): string | undefined {
  const button = rows.find(({ id }) => id === 'submit');
  if (!button) return undefined;
  const wrong = rows.find(({ error }) => error);
  const empty = rows.find((row) => row.kind === 'text' && row.value.trim() === '');
  return button.hint || wrong?.error || (empty?.label && t('Fill in {{field}}.', { field: empty.label }));
}

/** Every form: its owner keeps the values and describes the rows, and this moves the focus, edits and scrolls. */
export function Form({
  title,
  width,
  rows: listed,
  initialFocus,
  focusOn,
  enterSubmits,
  onSubmit,
  onClose,
}: FormProps) {
  const rows = listed.filter((row) => row !== false);
  const stops = rows.filter(isFocusable);
  const [focusId, setFocusId] = useState(initialFocus);
  useEffect(() => {
    if (focusOn) setFocusId(focusOn);
  }, [focusOn]);
  const { open } = useOverlays();
  const at = Math.max(
    0,
    stops.findIndex(({ id }) => id === focusId),
  );
  const row = stops[at];
  const editing = useEditor(fieldOf(row));
  const room = useDialogRoom(width);
  const widest = Math.max(0, ...rows.map(({ label = '' }) => cellWidth(label)));
  const layout = { width: room.width, labelWidth: widest && widest + 2, focus: row?.id, editing };
  const scrolled = formLines(
    rows.filter(({ pinned }) => !pinned),
    layout,
  );
  const pinned = formLines(
    rows.filter((each) => each.pinned),
    layout,
  ).lines.slice(-(room.height - 2));
  const height = Math.min(scrolled.lines.length, room.height - pinned.length);
  // With the focus in the pinned rows, the others scroll by page.
  const [paged, setPaged] = useState<number>();
  const [start, end] = !row?.pinned
    ? scrolled.span
    : paged === undefined
      ? [scrolled.lines.length, 0]
      : [paged, paged + height];
  const top = useWindowTop(start, end, height, scrolled.lines.length);
  const scroll = (pages: number) =>
    Boolean(row?.pinned) && scrolled.lines.length > height && (() => setPaged(top + pages * height));
  const [refused, setRefused] = useState(false);
  const refusal = refused && !onSubmit ? refusalOf(rows) : undefined;
  const submit = onSubmit || (refusalOf(rows) !== undefined && (() => setRefused(true)));
  const move = (by: number) => () => setFocusId(stops.at((at + by) % stops.length)?.id);
  const press =
    row?.kind === 'button' && (() => (row.disabled ? setRefused(true) : setFocusId(row.onPress() || row.id)));
  const onButtons = row?.kind === 'button' || row?.kind === 'check';
  const list =
    row?.kind === 'choice' &&
    row.listed === true &&
    row.options.length > FEW_OPTIONS &&
    (() =>
      open((close) => (
        <Menu
          title={row.label ?? ''}
          items={row.options.map(({ value, label }) => ({ label, run: () => row.onChange(value) }))}
          initial={row.options.findIndex(({ value }) => value === row.value)}
          onClose={close}
        />
      )));
  const tick = row?.kind === 'check' && (() => row.onChange(!row.value));
  useKeys(FORM_KEYS, {
    next: move(1),
    previous: move(-1),
    more: stepped(row, 1) || (onButtons && Boolean(stops[at + 1]?.inline) && move(1)),
    less: stepped(row, -1) || (onButtons && Boolean(row.inline) && move(-1)),
    toggle: press || tick || list || (row?.kind === 'choice' && stepped(row, 1)),
    enter: press || (enterSubmits ? submit : move(1)),
    remove: row?.onRemove !== undefined && (() => setFocusId(row.onRemove?.())),
    scrollUp: scroll(-1),
    scrollDown: scroll(1),
    submit,
    close: onClose,
  });

  const note = [
    scrollNote(top, height, scrolled.lines.length),
    refusal ? theme.bad(refusal) : row?.hint && theme.muted(row.hint),
  ]
    .filter(Boolean)
    .join('  ');
  return (
    <Dialog title={title} width={width} lines={[...padded(scrolled.lines.slice(top), height), ...pinned]} note={note}>
      {row?.kind === 'text' && row.short && (
        <Box
          position="absolute"
          top={start - top}
          left={layout.labelWidth}
          width={room.width - layout.labelWidth}
          height={1}
          overflowY="hidden"
        >
          <ShortField key={row.id} kind={row.short} value={row.value} onChange={row.onChange} />
        </Box>
      )}
    </Dialog>
  );
}
