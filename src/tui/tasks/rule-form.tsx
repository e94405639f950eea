import { useState } from 'react';
import type { Rule } from '../../api/tasks/rule.ts';
import { changeTaskRules } from '../../api/tasks/rule-changes.ts';
import { STAGES } from '../../api/tasks/stages.ts';
import { editTask, type Task } from '../../api/tasks/tasks.ts';
import { theme } from '../../drawing/theme.ts';
import { RULE_TYPE_NAMES, RULE_TYPES, ruleTypeNamed } from '../../rule-types/registry.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { createRule } from '../../workflows/tasks/rules.ts';
import { useKeys } from '../keys/use-keys.ts';
import { BacktestPane } from '../shell/backtest.tsx';
import { useSession } from '../shell/session.ts';
import { useOffers } from '../shell/use-offers.ts';
import { useRuleEdit } from '../shell/use-rule-edit.tsx';
import { Confirm } from '../widgets/confirm.tsx';
import { Form } from '../widgets/form.tsx';
import { formButtons } from '../widgets/form-buttons.ts';
import type { FormRow } from '../widgets/form-rows.ts';
import { useOverlays } from '../widgets/overlays.tsx';
import { useDebounced } from '../widgets/use-debounced.ts';
import { RULE_FORM_KEYS } from './keys.ts';
import { completed, EMPTY_FORM, formOf, offeredFields, type RuleForm, triable, withType } from './rule-draft.ts';
import { settingRows } from './setting-rows.tsx';
import { useEngineRow } from './use-engine-row.ts';
import { useReviewRow } from './use-review-row.ts';
import { type Sample, TYPING_PAUSE_MS, useTryIt } from './use-try-it.ts';

export const RULE_DIALOG_WIDTH = 90;

interface RuleDialogProps {
  /** The rule to edit. Without one, a rule is added. */
  readonly saved?: Rule | undefined;
  readonly sample?: Sample | undefined;
  /** Left out for a default rule. */
  readonly task: Task | undefined;
  /** The rules that are there already. */
  readonly siblings: readonly Rule[];
  onSaved(rule: Rule): void;
  /** Follows `onClose` when nothing was saved. */
  onCancel?: (() => void) | undefined;
  onClose(): void;
}

/** What still keeps the rule from being created. */
function missingFrom(form: RuleForm): string | undefined {
  if (form.name.trim() === '') return t('Give the rule a name.');
  if (!form.type) return t('Choose a type.');
  if (form.stages.length === 0) return t('Tick Prompt, Response or both.');
  return triable(form) ? undefined : t("Complete the rule's settings.");
}

function titleOf(task: Task | undefined, editing: boolean): string {
  if (!task) return editing ? t('Edit Default Rule') : t('Add Default Rule');
  return `${editing ? t('Edit Task Rule') : t('Add Task Rule')} ${theme.glyphs.dot} ${cleanField(task.name)}`;
}

export function RuleDialog({ task, siblings, saved, sample, onSaved, onCancel, onClose }: RuleDialogProps) {
  const { client, may } = useSession();
  const overlays = useOverlays();
  const editor = useRuleEdit();
  const isHandrail = useOffers(changeTaskRules);
  const canMask = useOffers(editTask);
  const [start] = useState(() => (saved ? formOf(saved) : EMPTY_FORM));
  const [form, setForm] = useState(start);
  const owner = task?.id ?? null;
  const settled = useDebounced(form.settings, TYPING_PAUSE_MS);
  const descriptor = form.type && RULE_TYPES[form.type];
  const tryIt = useTryIt(triable(form), descriptor?.readsContext ?? false, sample);
  const engine = useEngineRow(form.type);
  const taken = form.name !== saved?.name && siblings.some(({ name }) => name === form.name.trim());
  const rule = completed(form);
  const allowed = descriptor?.stages ?? STAGES;
  const fields = offeredFields(form.type, isHandrail);
  const types = RULE_TYPE_NAMES.filter((type) => isHandrail || !RULE_TYPES[type].handrailOnly);

  const cancel = () => {
    onClose();
    onCancel?.();
  };
  const onDone = (created: Rule) => {
    onClose();
    onSaved(created);
  };
  const outcome = { failure: t('Failed to create rule'), success: t('Rule created successfully'), onDone };
  const onSubmit =
    rule !== undefined &&
    !taken &&
    !editor.busy &&
    (() =>
      saved
        ? editor.edit({ owner, rule: saved, draft: rule }, t('Rule updated'), onDone)
        : editor.change(
            async ({ signal }) => ({ kind: 'added', owner, rule: await createRule(client, owner, rule, signal) }),
            outcome,
          ));
  // A back-test needs no name, and takes the stages that are ticked so far.
  const unsaved =
    triable(form) &&
    completed({
      ...form,
      name: form.name.trim() || t('New rule'),
      stages: form.stages.length > 0 ? form.stages : allowed,
    });
  const reviews = useReviewRow(owner, saved, unsaved);
  useKeys(RULE_FORM_KEYS, {
    backtest:
      unsaved &&
      may('inferences:read') &&
      (() =>
        overlays.open((close) => <BacktestPane owner={owner} replaces={saved?.id} draft={unsaved} onClose={close} />)),
  });
  const leave = () => {
    if (form === start || (form.name === '' && !triable(form))) return cancel();
    overlays.open((close) => (
      <Confirm
        title={t('Discard rule')}
        question={t('Discard what you typed?')}
        verb={t('Discard')}
        onConfirm={cancel}
        onClose={close}
      />
    ));
  };

  const saveText = editor.secondsLeft ? t('Waiting {{seconds}} s', { seconds: editor.secondsLeft }) : t('Save');
  const createText = editor.busy ? t('Creating...') : t('Create Rule');
  const rows: (FormRow | false)[] = [
    {
      id: 'name',
      kind: 'text',
      label: t('Rule name'),
      value: form.name,
      error: taken && t('Another rule has this name.'),
      onChange: (name) => setForm({ ...form, name }),
    },
    {
      id: 'type',
      kind: 'choice',
      label: t('Rule type'),
      value: form.type ?? '',
      hint: descriptor && t(descriptor.explanation),
      options: [
        { value: '', label: t('Choose a type') },
        ...types.map((value) => ({ value, label: t(RULE_TYPES[value].label) })),
      ],
      onChange: (type) => setForm(withType(form, ruleTypeNamed(type), isHandrail)),
    },
    engine,
    ...STAGES.map(
      (stage, at): FormRow => ({
        id: stage,
        kind: 'check',
        label: at === 0 ? t('Apply to') : '',
        inline: at > 0,
        text: stage === 'prompt' ? t('Prompt') : t('Response'),
        value: form.stages.includes(stage),
        disabled: allowed.length === 1,
        onChange: (on) =>
          setForm({ ...form, stages: STAGES.filter((each) => (each === stage ? on : form.stages.includes(each))) }),
      }),
    ),
    ...fields.flatMap((field) =>
      settingRows(
        {
          field,
          entries: form.settings[field.key] ?? [],
          settled: settled[field.key] ?? [],
          onChange: (entries) =>
            setForm((latest) => ({ ...latest, settings: { ...latest.settings, [field.key]: entries } })),
        },
        overlays,
      ),
    ),
    isHandrail &&
      form.type !== undefined && {
        id: 'observe',
        kind: 'check',
        text: t('Observe only: log it, but do not count it'),
        value: form.observe ?? false,
        onChange: (observe) => setForm({ ...form, observe }),
      },
    canMask &&
      descriptor?.masking !== undefined && {
        id: 'mask',
        kind: 'check',
        text: t('Mask what it finds, instead of blocking'),
        value: form.masks ?? false,
        onChange: (masks) => setForm({ ...form, masks }),
      },
    reviews,
    ...tryIt,
    ...formButtons({
      text: saved ? saveText : createText,
      onSubmit,
      onClose: leave,
      failure: editor.failure,
      hint: taken ? t('Another rule has this name.') : missingFrom(form),
    }),
  ];
  return (
    <Form
      title={titleOf(task, saved !== undefined)}
      width={RULE_DIALOG_WIDTH}
      rows={rows}
      onSubmit={onSubmit}
      onClose={leave}
    />
  );
}
