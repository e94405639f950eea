import { useState } from 'react';
import { theme } from '../../drawing/theme.ts';
import { messageOf } from '../../errors/input-error.ts';
import { FieldError } from '../../sheets/inputs.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { Form } from './form.tsx';
import { formButtons } from './form-buttons.ts';
import type { FormRow } from './form-rows.ts';
import type { ShortKind } from './short-field.tsx';

export interface PlainField {
  readonly id: string;
  readonly label: string;
  readonly initial?: string | undefined;
  readonly hint?: string;
  /** Makes it a choice. */
  readonly options?: readonly string[];
  /** Its options are words of ours, not users' names. */
  readonly translated?: boolean;
  /** Any number of the options can be ticked. Its text then has a line for each. */
  readonly several?: boolean;
  readonly short?: ShortKind | undefined;
}

type Values = Readonly<Record<string, string>>;

interface FieldsFormProps {
  readonly title: string;
  readonly verb: string;
  readonly fields: readonly PlainField[] | ((values: Values) => readonly PlainField[]);
  readonly note?: ((width: number) => string[]) | undefined;
  /** What it throws is shown, and the form stays. Otherwise the form closes. */
  onSubmit(values: Values): unknown;
  onClose(values: Values): void;
}

/** The text of a field in which these items are ticked. */
export const tickedText = (items: readonly string[]): string => items.map((item) => `${item}\n`).join('');

const optionText = ({ translated }: PlainField, option: string) =>
  cleanField(translated && option ? t(option) : option);

function tickRows(field: PlainField, text: string, onChange: (text: string) => void): FormRow[] {
  const { id, label, hint, options = [] } = field;
  if (options.length === 0)
    return [{ id: `field ${id}`, kind: 'note', label, lines: () => [theme.muted(t('None yet'))] }];
  const ticked = text.split('\n');
  return options.map((option, at) => ({
    id: at === 0 ? `field ${id}` : `field ${id} ${option}`,
    kind: 'check',
    label: at === 0 ? label : undefined,
    hint,
    text: optionText(field, option),
    value: ticked.includes(option),
    onChange: (on) => onChange(tickedText(options.filter((each) => (each === option ? on : ticked.includes(each))))),
  }));
}

function rowsOf(field: PlainField, value: string, onChange: (text: string) => void): FormRow[] {
  const { id, hint, options, short, several } = field;
  const label = cleanField(field.label);
  if (several && options) return tickRows({ ...field, label }, value, onChange);
  const common = { id: `field ${id}`, label, hint, value, onChange };
  if (!options) return [{ ...common, kind: 'text', short }];
  const labelled = options.map((option) => ({ value: option, label: optionText(field, option) || t('not set') }));
  return [{ ...common, kind: 'choice', options: labelled, listed: true }];
}

/** A form of texts and choices, which keeps its own values. */
export function FieldsForm({ title, verb, fields, note, onSubmit, onClose }: FieldsFormProps) {
  const [typed, setTyped] = useState<Values>({});
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  function textOf({ id, initial, options, several }: PlainField): string {
    const given = Object.hasOwn(typed, id) ? typed[id] : initial;
    if (!options || several) return given ?? '';
    return [given, initial].find((each) => each !== undefined && options.includes(each)) ?? options[0] ?? '';
  }
  const valuesOf = (some: readonly PlainField[]) => Object.fromEntries(some.map((field) => [field.id, textOf(field)]));
  const shown = typeof fields === 'function' ? fields(valuesOf(fields(typed))) : fields;
  const close = () => onClose(valuesOf(shown));
  const submit =
    !busy &&
    (async () => {
      setState({ busy: true });
      try {
        await onSubmit(valuesOf(shown));
        close();
      } catch (thrown) {
        setState({ error: thrown });
      }
    });
  const wrong = shown.find(({ id }) => error instanceof FieldError && error.field === id);
  const rows = shown.flatMap((field) => {
    const own = rowsOf(field, textOf(field), (text) => {
      setTyped((before) => ({ ...before, [field.id]: text }));
      if (wrong) setState({});
    });
    return own.map((row, at) => (field === wrong && at === 0 ? { ...row, error: messageOf(error) } : row));
  });
  const failure = error === undefined || wrong ? undefined : messageOf(error);
  return (
    <Form
      title={title}
      width={72}
      rows={[
        ...rows,
        note !== undefined && { id: 'note', kind: 'note', lines: note },
        ...formButtons({ text: verb, onSubmit: submit, onClose: close, failure }),
      ]}
      focusOn={wrong && `field ${wrong.id}`}
      enterSubmits
      onSubmit={submit}
      onClose={close}
    />
  );
}
