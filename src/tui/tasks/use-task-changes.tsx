import type { Rule } from '../../api/tasks/rule.ts';
import { switchTaskRule } from '../../api/tasks/rules.ts';
import { archiveTask, editTask, restoreTask, type Task } from '../../api/tasks/tasks.ts';
import { cleanField, quoted } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { liveTaskNamed } from '../../workflows/tasks/find-task.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { useOffers } from '../shell/use-offers.ts';
import { useRuleEdit } from '../shell/use-rule-edit.tsx';
import { Confirm } from '../widgets/confirm.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { EditTask } from './edit-task.tsx';
import type { Item } from './items.ts';

interface TaskChanges {
  /** Of a task. A rule's form is among the rule dialogs. */
  readonly edit: (() => void) | false;
  readonly toggle: (() => void) | false;
  readonly remove: (() => void) | false;
  readonly restore: (() => void) | false;
}

/** The changes that this user may make to the focused item. */
export function useTaskChanges(item: Item | undefined): TaskChanges {
  const { client, may } = useSession();
  const overlays = useOverlays();
  const action = useAction();
  const editor = useRuleEdit();
  const canEdit = useOffers(editTask);
  const nameOf = ({ name }: Task | Rule) => ({ name: cleanField(quoted(name)) });
  const ask = (title: string, question: string, onConfirm: () => void) => () =>
    overlays.open((close) => (
      <Confirm title={title} question={question} verb={t('Delete')} onConfirm={onConfirm} onClose={close} />
    ));

  function removeRule(task: Task | undefined, rule: Rule): () => void {
    const question = task
      ? t('Delete the rule {{name}}?', nameOf(rule))
      : t('Delete the default rule {{name}} from every task?', nameOf(rule));
    const outcome = { failure: t('Failed to delete task rule'), success: t('Rule deleted') };
    return ask(t('Delete rule'), question, () =>
      editor.change(async ({ signal }) => {
        const { deleteUndoably } = await import('../../workflows/tasks/undo.ts');
        return deleteUndoably(client, task?.id ?? null, rule, signal);
      }, outcome),
    );
  }

  const none = { edit: false, toggle: false, remove: false, restore: false } as const;
  if (!item?.task)
    return { ...none, remove: item?.kind === 'rule' && may('default-rules:write') && removeRule(undefined, item.rule) };
  const { task } = item;
  const params = { task_id: task.id };
  if (!may('tasks:write') || task.is_system_task) return none;

  if (task.is_archived) {
    const restore = async (signal: AbortSignal) => {
      if (await liveTaskNamed(client, task.name.trim()))
        throw new Error(t('A task named {{name}} already exists.', nameOf(task)));
      return client.call(restoreTask, { params }, signal);
    };
    return {
      ...none,
      restore: () => action.run(restore, { failure: t('Failed to restore task'), success: t('Task restored') }),
    };
  }
  if (item.kind === 'task') {
    const question = t(
      'Delete the task {{name}}? Its inferences stay in the log, and it can be restored.',
      nameOf(task),
    );
    const outcome = { failure: t('Failed to delete task'), success: t('Task deleted') };
    return {
      ...none,
      edit: canEdit && (() => overlays.open((close) => <EditTask task={task} onClose={close} />)),
      remove: ask(t('Delete task'), question, () =>
        action.run((signal) => client.call(archiveTask, { params }, signal), outcome),
      ),
    };
  }
  if (item.kind !== 'rule') return none;
  const { rule } = item;
  const enabled = rule.enabled === false;
  const names = { ...nameOf(rule), task: nameOf(task).name };
  const success = enabled ? t('{{name}} is on in {{task}}', names) : t('{{name}} is off in {{task}}', names);
  return {
    ...none,
    toggle: () =>
      editor.change(
        async ({ signal }) => {
          await client.call(switchTaskRule, { params: { ...params, rule_id: rule.id }, body: { enabled } }, signal);
          return { kind: 'switched', taskId: task.id, rule, enabled };
        },
        { failure: t('Failed to update task rule'), success },
      ),
    remove: rule.scope !== 'default' && removeRule(task, rule),
  };
}
