import { useState } from 'react';
import { useTyping } from '../keys/use-keys.ts';
import { type Editing, edit } from './editor.ts';

export interface Field {
  /** Moving to a field with another id puts the cursor at its end. */
  readonly id: string;
  readonly value: string;
  readonly multiline?: boolean;
  /** Editing keys that the field leaves to its form. */
  readonly leaves?: readonly string[];
  onTab?(): boolean;
  onChange(value: string): void;
}

/** Gives the keys to a text field, if there is one, and keeps its cursor. */
export function useEditor(field: Field | undefined): Editing {
  const [last, setLast] = useState<Editing & { id?: string }>({ text: '', cursor: 0 });
  const text = field?.value ?? '';
  const editing = { text, cursor: last.id === field?.id && last.text === text ? last.cursor : text.length };
  useTyping(
    field &&
      ((stroke) => {
        if (stroke.name === 'tab') return field.onTab?.() ?? false;
        const next = field.leaves?.includes(stroke.name) ? undefined : edit(editing, stroke, field.multiline);
        if (next) setLast({ ...next, id: field.id });
        if (next && next.text !== text) field.onChange(next.text);
        return next !== undefined;
      }),
  );
  return editing;
}
