import { useRef, useState } from 'react';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import {
  type AnyValues,
  FieldError,
  type Inputs,
  readValues,
  SWITCH_WORDS,
  type Texts,
  textOf,
} from '../../sheets/inputs.ts';
import type { Choices, Outcome } from '../../sheets/sheet.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { FieldsForm, type PlainField, tickedText } from './fields-form.tsx';
import { flatLines } from './flat-lines.ts';
import { paragraph } from './lines.tsx';

const PREVIEW_ROWS = 4;

interface ActionFormProps {
  readonly title: string;
  readonly inputs: Inputs;
  readonly steps?: readonly string[] | undefined;
  readonly initial?: AnyValues | undefined;
  readonly choices?: Choices | undefined;
  readonly preview?: ((values: AnyValues) => Promise<Outcome>) | undefined;
  onSubmit(values: AnyValues): unknown;
  onClose(): void;
}

interface Progress {
  readonly step: number;
  /** What the fields held when their step was last left. */
  readonly texts: Texts;
  readonly previewed?: Outcome | undefined;
}

/** The form for some inputs, a step at a time. Esc goes back a step. */
export function ActionForm({
  title,
  inputs,
  steps = [''],
  initial = {},
  choices,
  preview,
  onSubmit,
  onClose,
}: ActionFormProps) {
  const [{ step, texts, previewed }, setProgress] = useState<Progress>(() => ({
    step: 0,
    texts: Object.fromEntries(
      Object.entries(inputs).map(([id, input]) => [id, textOf(input, initial[id]) ?? input.usual]),
    ),
  }));
  // The fields' form asks to close after each submit, and also on Esc.
  const submitted = useRef<'step' | 'all'>(undefined);
  const last = step === steps.length - 1;
  const stepInputs = Object.entries(inputs).filter(([, input]) => (input.step ?? 0) === step);

  function fields(typed: Texts): PlainField[] {
    const all = { ...texts, ...typed };
    return stepInputs
      .filter(([, { when }]) => when?.(all) ?? true)
      .map(([id, input]) => {
        const { label, hint, kind } = input;
        const options = kind === 'switch' ? SWITCH_WORDS : (choices?.(all)[id] ?? input.options);
        const short = kind === 'secret' || kind === 'number' ? kind : undefined;
        const translated = kind === 'switch' || options === input.options;
        const field = { id, label: t(label), hint: hint && t(hint), initial: texts[id], short, translated };
        if (kind !== 'list' || !options) return { ...field, options };
        // What it has already stays on offer, though nobody could choose it any longer.
        const held = (initial[id] ?? []) as readonly string[];
        return {
          ...field,
          several: true,
          options: [...new Set([...options, ...held])],
          initial: texts[id] === textOf(input, initial[id]) ? tickedText(held) : texts[id],
        };
      });
  }
  async function submit(typed: Texts): Promise<void> {
    const all = { ...texts, ...Object.fromEntries(stepInputs.map(([id]) => [id, typed[id] ?? ''])) };
    for (const [id, { required, label }] of stepInputs)
      if (required && typed[id]?.trim() === '')
        throw new FieldError(id, t('{{field}} is a required field.', { field: t(label) }));
    const values = readValues(inputs, all, initial);
    if (last) await onSubmit(values);
    else {
      const nextIsLast = step === steps.length - 2;
      setProgress({ step: step + 1, texts: all, previewed: nextIsLast ? await preview?.(values) : undefined });
    }
    submitted.current = last ? 'all' : 'step';
  }
  function close(typed: Texts): void {
    const justSubmitted = submitted.current;
    submitted.current = undefined;
    if (justSubmitted === 'step') return;
    if (justSubmitted === 'all' || step === 0) onClose();
    else setProgress({ step: step - 1, texts: { ...texts, ...typed } });
  }
  return (
    <FieldsForm
      key={step}
      title={steps.length > 1 ? `${title} ${step + 1}/${steps.length}: ${t(steps[step] ?? '')}` : title}
      verb={last ? t('Ok') : t('Next')}
      fields={fields}
      note={
        previewed &&
        ((width) => [
          ...paragraph(previewed.message ?? '', width),
          ...(previewed.warnings ?? []).flatMap((warning) => paragraph(cleanField(warning), width, theme.warning)),
          ...flatLines(previewed.table?.slice(0, PREVIEW_ROWS) ?? []).map((line) => truncate(line, width)),
        ])
      }
      onSubmit={submit}
      onClose={close}
    />
  );
}
