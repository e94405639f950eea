import type { Rule } from '../../api/tasks/rule.ts';
import type { Task } from '../../api/tasks/tasks.ts';
import { ruleTypeNamed } from '../../rule-types/registry.ts';
import { t } from '../../text/translate.ts';
import { draftOf } from '../../workflows/tasks/draft.ts';
import type { Handlers } from '../keys/bindings.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useRuleEdit } from '../shell/use-rule-edit.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { RuleDialog } from './rule-form.tsx';
import { useLinkedRule } from './use-linked-rule.ts';
import type { Sample } from './use-try-it.ts';
import { ViewRule } from './view-rule.tsx';

interface RuleDialogs {
  add(task: Task | undefined): void;
  keysFor(task: Task | undefined, rule: Rule): Handlers<'edit' | 'promote'>;
}

/** Adding and editing rules. `show` puts the list's focus on a rule of a task. */
export function useRuleDialogs(
  defaults: readonly Rule[],
  show: (task: Task | undefined) => (rule: Rule) => void,
): RuleDialogs {
  const { may } = useSession();
  const { open } = useOverlays();
  const { back } = useNavigation();
  const editor = useRuleEdit();
  const ownerOf = (task: Task | undefined, rule?: Rule) => (rule?.scope === 'default' ? undefined : task);
  const mayEdit = (task: Task | undefined, rule: Rule) =>
    ruleTypeNamed(rule.type) !== undefined &&
    !task?.is_archived &&
    !task?.is_system_task &&
    may(ownerOf(task, rule) ? 'tasks:write' : 'default-rules:write');
  const form = (task: Task | undefined, saved?: Rule, sample?: Sample, onCancel?: () => void) =>
    open((close) => (
      <RuleDialog
        task={ownerOf(task, saved)}
        siblings={task?.rules ?? defaults}
        saved={saved}
        sample={sample}
        onSaved={show(task)}
        onCancel={onCancel}
        onClose={close}
      />
    ));

  useLinkedRule((task, rule, sample) => {
    show(task)(rule);
    if (mayEdit(task, rule)) form(task, rule, sample, back || undefined);
    else open((close) => <ViewRule rule={rule} sample={sample} onClose={close} />);
  });

  return {
    add: (task) => form(task),
    keysFor: (task, rule) => ({
      edit: mayEdit(task, rule) && (() => form(task, rule)),
      promote:
        mayEdit(task, rule) &&
        Boolean(rule.observe) &&
        (() =>
          editor.edit(
            { owner: ownerOf(task, rule)?.id ?? null, rule, draft: draftOf(rule) },
            t('The rule now counts'),
          )),
    }),
  };
}
