import { useState } from 'react';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { FILTER_FIELDS, type Selection } from '../../workflows/inferences/query/fields.ts';
import type { QueryChanges } from '../shell/location.ts';
import { Form } from '../widgets/form.tsx';
import { formButtons } from '../widgets/form-buttons.ts';
import type { FormRow } from '../widgets/form-rows.ts';
import { useNames } from './use-names.ts';
import { choiceName } from './view.ts';

export const NO_FILTERS: QueryChanges = Object.fromEntries(FILTER_FIELDS.map(({ key }) => [key, undefined]));

// More names than this are quicker to type than to step through.
const MOST_CHOICES = 30;

/** Every filter once. They all apply together. */
export function FilterForm({
  filters,
  onApply,
  onClose,
}: {
  filters: Selection['filters'];
  onApply(changes: QueryChanges): void;
  onClose(): void;
}) {
  const [values, setValues] = useState(filters);
  const names = useNames();
  const existing: Readonly<Record<string, string[]>> = { rule_name: names.rule, task_ids: names.task };
  const apply = (changes: QueryChanges) => {
    onClose();
    onApply({ ...NO_FILTERS, ...changes });
  };
  const onSubmit = () =>
    apply(Object.fromEntries(Object.entries(values).map(([key, typed]) => [key, typed.map((value) => value.trim())])));
  const rows = FILTER_FIELDS.map((field): FormRow => {
    const { key, label, choices } = field;
    const common = {
      id: key,
      label: t(label),
      value: values[key]?.join(', ') ?? '',
      onChange: (value: string) => setValues({ ...values, [key]: [value] }),
    };
    const listed = existing[key] ?? [];
    if (!choices && (listed.length === 0 || listed.length > MOST_CHOICES))
      return {
        ...common,
        kind: 'text',
        short: key === 'inference_id' ? 'id' : undefined,
        hint: key === 'metadata' ? 'KEY=VALUE' : undefined,
      };
    const options =
      choices?.map((value) => ({ value, label: choiceName(field, value) })) ??
      listed.map((value) => ({ value, label: cleanField(value) }));
    return { ...common, kind: 'choice', options: [{ value: '', label: t('Any') }, ...options] };
  });
  const clear: FormRow = {
    id: 'clear',
    kind: 'button',
    pinned: true,
    inline: true,
    text: t('Clear'),
    onPress: () => apply({}),
  };
  return (
    <Form
      title={t('Filters')}
      width={58}
      enterSubmits
      rows={[...rows, ...formButtons({ text: t('Apply'), onSubmit, onClose }), clear]}
      onSubmit={onSubmit}
      onClose={onClose}
    />
  );
}
