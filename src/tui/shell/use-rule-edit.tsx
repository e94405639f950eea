import { useState, useSyncExternalStore } from 'react';
import type { RuleDraft } from '../../api/tasks/new-rule.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { quoted } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import type { ApplyOptions } from '../../workflows/policy/apply-stepwise.ts';
import type { RuleOwner } from '../../workflows/tasks/rules.ts';
import type { RuleChange } from '../../workflows/tasks/undo.ts';
import { useKeys } from '../keys/use-keys.ts';
import { Confirm } from '../widgets/confirm.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { changeHistoryOf } from './change-history.ts';
import { UNDO_KEYS } from './keys.ts';
import { useSession } from './session.ts';
import { type Action, useAction } from './use-action.ts';

export interface Edit {
  readonly owner: RuleOwner;
  readonly rule: Rule;
  readonly draft: RuleDraft;
}

interface Outcome {
  readonly failure: string;
  /** What has happened. The hint at undoing is added. */
  readonly success: string;
  onDone?(rule: Rule): void;
}

export interface RuleEditor extends Omit<Action, 'run'> {
  /** While an Arthur engine's memory is waited out. */
  readonly secondsLeft: number | undefined;
  change(make: (options: ApplyOptions) => Promise<RuleChange>, outcome: Outcome): void;
  edit(edit: Edit, success: string, onDone?: (rule: Rule) => void): void;
}

/** Runs a step that may replace a rule. At an Arthur engine's cap on model rules it asks first. */
function useReplacing() {
  const { toasts } = useSession();
  const overlays = useOverlays();
  const { run, ...state } = useAction();
  const [secondsLeft, setSecondsLeft] = useState<number>();

  function onWait(seconds: number): void {
    setSecondsLeft(seconds);
    toasts.show('warning', t('The old rule goes in {{seconds}} s, once the new one counts.', { seconds }));
  }

  function askForGap(onConfirm: () => void): void {
    const question = t(
      "The task is at this server's cap on model rules. Remove the old rule first, and leave it unguarded until the new one counts?",
    );
    overlays.open((close) => (
      <Confirm title={t('Allow a gap')} question={question} verb={t('Replace')} onConfirm={onConfirm} onClose={close} />
    ));
  }

  function attempt(
    step: (options: ApplyOptions) => Promise<RuleChange>,
    outcome: { failure: string; onDone(change: RuleChange): void },
    allowGap = false,
  ): void {
    async function unlessAtCap(signal: AbortSignal): Promise<RuleChange | undefined> {
      try {
        return await step({ signal, allowGap, onWait });
      } catch (error) {
        const { GapNeeded } = await import('../../workflows/policy/apply-stepwise.ts');
        if (!(error instanceof GapNeeded)) throw error;
        askForGap(() => attempt(step, outcome, true));
        return undefined;
      } finally {
        setSecondsLeft(undefined);
      }
    }
    run(unlessAtCap, { failure: outcome.failure, onDone: (change) => change && outcome.onDone(change) });
  }
  return { ...state, secondsLeft, attempt };
}

/** Changes a rule from any screen. Each change is announced, and kept for undoing. */
export function useRuleEdit(): RuleEditor {
  const { client, toasts } = useSession();
  const { attempt, ...state } = useReplacing();

  const change: RuleEditor['change'] = (make, { failure, success, onDone }) =>
    attempt(make, {
      failure,
      onDone(made) {
        changeHistoryOf(client).add(made);
        toasts.show('success', t('{{change}}. Press u to undo.', { change: success }));
        onDone?.(made.rule);
      },
    });

  const edit: RuleEditor['edit'] = ({ owner, rule: before, draft }, success, onDone) =>
    change(
      async (options) => {
        const { editRule } = await import('../../workflows/tasks/edit-rule.ts');
        return { kind: 'edited', owner, before, rule: await editRule(client, owner, before, draft, options) };
      },
      { failure: t('Failed to update task rule'), success, onDone },
    );
  return { ...state, change, edit };
}

function undoneText(change: RuleChange): string {
  const name = quoted((change.kind === 'edited' ? change.before : change.rule).name);
  switch (change.kind) {
    case 'added':
      return t('Undone: {{name}} is gone again.', { name });
    case 'edited':
      return t('Undone: {{name}} is as it was.', { name });
    case 'deleted':
      return t('Undone: {{name}} is back.', { name });
    case 'switched':
      return change.enabled ? t('Undone: {{name}} is off.', { name }) : t('Undone: {{name}} is on.', { name });
  }
}

/** Offers the key that undoes the last change to a rule, on whichever screen that was made. */
export function useUndoKey(): void {
  const { client, toasts } = useSession();
  const { attempt, busy } = useReplacing();
  const history = changeHistoryOf(client);
  const last = useSyncExternalStore(history.subscribe, history.last);

  async function undo(change: RuleChange, options: ApplyOptions): Promise<RuleChange> {
    const { Overtaken, undoChange } = await import('../../workflows/tasks/undo.ts');
    try {
      await undoChange(client, change, options);
    } catch (error) {
      // What can never be undone must not stand in the way of earlier changes. After any other failure, u tries again.
      if (error instanceof Overtaken) history.remove(change);
      throw error;
    }
    history.remove(change);
    return change;
  }

  const outcome = {
    failure: t('Failed to undo'),
    onDone: (change: RuleChange) => toasts.show('success', undoneText(change)),
  };
  useKeys(UNDO_KEYS, { undo: last && !busy && (() => attempt((options) => undo(last, options), outcome)) });
}
