import { patternProblem } from '../../pattern/parse.ts';
import type { ChoiceField, RuleField } from '../../rule-types/field.ts';
import { t } from '../../text/translate.ts';
import { Checklist } from '../widgets/checklist.tsx';
import type { FormRow } from '../widgets/form-rows.ts';
import type { Overlays } from '../widgets/overlays.tsx';
import { type Entry, entryOf } from './rule-draft.ts';

const MOST_ROWS = 12;

interface Setting {
  readonly field: RuleField;
  readonly entries: readonly Entry[];
  /** The entries as they were a moment ago: a pattern is judged only once typing pauses. */
  readonly settled: readonly Entry[];
  onChange(entries: readonly Entry[]): void;
}

const hintOf = ({ hint }: RuleField) => hint && t(hint);

function listRows({ field, entries, settled, onChange }: Setting): FormRow[] {
  const idOf = (at: number) => `${field.key}-${at}`;
  const rows = entries.flatMap((entry, at): FormRow[] => {
    const change = (changes: Partial<Entry>) => onChange(entries.with(at, { ...entry, ...changes }));
    const onRemove = () => {
      onChange(entries.length > 1 ? entries.toSpliced(at, 1) : [entryOf('')]);
      return idOf(Math.max(0, at - 1));
    };
    const problem = field.kind === 'patterns' && settled[at]?.text === entry.text && patternProblem(entry.text);
    const splits = field.kind === 'allowed' && entry.text.includes(',');
    const text: FormRow = {
      id: idOf(at),
      kind: 'text',
      label: at === 0 ? t(field.label) : '',
      value: entry.text,
      hint: splits ? t('This entry is split at its commas, and each part is allowed by itself.') : hintOf(field),
      error: problem && `${t('Please input a valid regex')}: ${problem}`,
      onChange: (value) => change({ text: value }),
      onRemove,
    };
    if (field.kind !== 'examples') return [text];
    const options = [
      { value: 'true', label: t('True') },
      { value: 'false', label: t('False') },
    ];
    const onChoose = (value: string) => change({ sensitive: value === 'true' });
    return [
      text,
      {
        id: `${idOf(at)}-result`,
        kind: 'choice',
        value: String(entry.sensitive),
        options,
        hint: hintOf(field),
        onChange: onChoose,
        onRemove,
      },
    ];
  });
  const onPress = () => {
    onChange([...entries, entryOf('')]);
    return idOf(entries.length);
  };
  return [
    ...rows,
    { id: `${field.key}-add`, kind: 'button', text: `+ ${t('Add')}`, disabled: entries.length >= MOST_ROWS, onPress },
  ];
}

const optionsOf = ({ options }: ChoiceField) =>
  Object.entries(options).map(([value, label]) => ({ value, label: t(label) }));

function checklistRow(field: ChoiceField, { entries, onChange }: Setting, overlays: Overlays): FormRow {
  const options = optionsOf(field);
  const chosen = entries.map(({ text }) => text);
  const onPress = () =>
    overlays.open((close) => (
      <Checklist
        title={t(field.label)}
        options={options}
        initial={chosen}
        refuse={(ticked) =>
          field.refusalOfAll && ticked.length === options.length ? t(field.refusalOfAll) : undefined
        }
        onChange={(ticked) => onChange(ticked.map(entryOf))}
        onClose={close}
      />
    ));
  return {
    id: field.key,
    kind: 'button',
    label: t(field.label),
    text: chosen.map((value) => t(field.options[value] ?? value)).join(', ') || t('None'),
    hint: hintOf(field),
    onPress,
  };
}

/** The form rows of one setting, chosen by the kind in its descriptor. */
export function settingRows(setting: Setting, overlays: Overlays): FormRow[] {
  const { field, entries, onChange } = setting;
  const single = {
    id: field.key,
    label: t(field.label),
    value: entries[0]?.text ?? '',
    hint: hintOf(field),
    onChange: (value: string) => onChange([entryOf(value)]),
  };
  switch (field.kind) {
    case 'text':
    case 'fraction':
      return [{ ...single, kind: field.kind }];
    case 'choice': {
      const unset = field.required ? [] : [{ value: '', label: t('None') }];
      return [{ ...single, kind: 'choice', options: [...optionsOf(field), ...unset] }];
    }
    case 'choices':
      return [checklistRow(field, setting, overlays)];
    case 'words':
    case 'patterns':
    case 'allowed':
    case 'examples':
      return listRows(setting);
  }
}
