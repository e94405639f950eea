import { enoughFor, fitTo, truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { type Editing, editorLine } from './editor.ts';
import { paragraph } from './lines.tsx';
import type { ShortKind } from './short-field.tsx';

interface Common {
  readonly id: string;
  /** In the left column. */
  readonly label?: string;
  /** Under the field while it has the focus. */
  readonly hint?: string;
  /** Under the field for as long as it holds. */
  readonly error?: string | false;
  /** On the same line as the row before. */
  readonly inline?: boolean;
  /** Stays in view at the bottom while the other rows scroll. */
  readonly pinned?: boolean;
  /** Gives the id of the row to focus next. */
  onRemove?(): string;
}

export interface Choice {
  readonly value: string;
  readonly label: string;
}

export type FormRow = Common &
  (
    | {
        readonly kind: 'text';
        readonly value: string;
        readonly placeholder?: string;
        readonly multiline?: boolean;
        /** For what is not free text. */
        readonly short?: ShortKind | undefined;
        /** Completes the text, and says whether it did. Otherwise Tab moves on. */
        onTab?(): boolean;
        onChange(value: string): void;
      }
    | { readonly kind: 'fraction'; readonly value: string; onChange(value: string): void }
    | {
        readonly kind: 'choice';
        readonly value: string;
        readonly options: readonly Choice[];
        /** Space opens the options as a list, where there are more than a few. */
        readonly listed?: boolean;
        onChange(value: string): void;
      }
    | {
        readonly kind: 'check';
        readonly text: string;
        readonly value: boolean;
        readonly disabled?: boolean;
        onChange(value: boolean): void;
      }
    // biome-ignore lint/suspicious/noConfusingVoidType: a button may name the row to focus next
    | { readonly kind: 'button'; readonly text: string; readonly disabled?: boolean; onPress(): string | void }
    | { readonly kind: 'note'; readonly lines: (width: number) => readonly string[] }
  );

const SLIDER_CELLS = 10;

export const isFocusable = (row: FormRow): boolean => row.kind !== 'note' && !(row.kind === 'check' && row.disabled);

/** A typed fraction, kept within 0 and 1. */
export const fractionOf = (typed: string): number => Math.max(0, Math.min(1, Number(typed) || 0));

function control(row: FormRow, editing: Editing | undefined, width: number): string {
  const { glyphs } = theme;
  const focus = (text: string) => (editing ? theme.inverse(text) : text);
  switch (row.kind) {
    case 'text': {
      // The form draws the field itself over this place.
      if (row.short && editing) return row.value === '' ? ` ${theme.muted(row.placeholder ?? '')}` : '';
      const shown = row.short === 'secret' ? '*'.repeat(row.value.length) : row.value;
      const placeholder = shown === '' ? theme.muted(row.placeholder ?? '_'.repeat(editing ? 0 : 12)) : '';
      const text = editing ? editorLine({ ...editing, text: shown }, width) : cleanField(enoughFor(shown, width));
      return (row.error ? theme.bad(text) : text) + placeholder;
    }
    case 'fraction': {
      const filled = Math.round(fractionOf(row.value) * SLIDER_CELLS);
      const slider =
        theme.primary(glyphs.full.repeat(filled)) + theme.muted(glyphs.empty.repeat(SLIDER_CELLS - filled));
      return `${slider} ${editing ? editorLine(editing, 8) : row.value}`;
    }
    case 'choice':
      return focus(
        `${glyphs.left} ${row.options.find(({ value }) => value === row.value)?.label ?? cleanField(row.value)} ${glyphs.right}`,
      );
    case 'check':
    case 'button': {
      const text =
        row.kind === 'check' ? `[${row.value ? 'x' : ' '}] ${row.text}` : `[ ${truncate(row.text, width - 4)} ]`;
      return focus(row.disabled ? theme.muted(text) : row.kind === 'button' ? theme.primary(text) : text);
    }
    case 'note':
      return '';
  }
}

interface Layout {
  readonly width: number;
  readonly labelWidth: number;
  readonly focus: string | undefined;
  readonly editing: Editing;
}

/** The lines of some rows, and the span of those that belong to the focused row. */
export function formLines(
  rows: readonly FormRow[],
  { width, labelWidth, focus, editing }: Layout,
): { lines: string[]; span: [number, number] } {
  const lines: string[] = [];
  const span: [number, number] = [0, 0];
  const room = width - labelWidth;
  const indent = (line: string) => ' '.repeat(labelWidth) + line;
  for (const row of rows) {
    const focused = row.id === focus;
    const label = fitTo(focused ? theme.strong(theme.primary(row.label ?? '')) : (row.label ?? ''), labelWidth);
    const text = control(row, focused ? editing : undefined, room);
    if (row.kind === 'note') lines.push(...row.lines(room).map((line, at) => (at === 0 ? label + line : indent(line))));
    else lines.push(row.inline ? `${lines.pop()}  ${text}` : label + text);
    if (focused) span[0] = lines.length - 1;
    if (row.error) lines.push(...paragraph(cleanField(row.error), room, theme.bad).map(indent));
    if (focused) span[1] = lines.length;
  }
  return { lines, span };
}
