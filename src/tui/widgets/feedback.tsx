import { useState } from 'react';
import {
  FEEDBACK_TARGETS,
  type Feedback,
  type FeedbackTarget,
  isPositive,
  type NewFeedback,
} from '../../api/inferences/feedback.ts';
import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { withVerdict } from '../../drawing/theme.ts';
import { cleanBlock, cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { useAction } from '../shell/use-action.ts';
import { Form } from './form.tsx';
import { formButtons } from './form-buttons.ts';
import { paragraph } from './lines.tsx';

const ON_RULE = 'rule';

function targetName(target: string): string {
  if (target === 'response_results') return t('Model Response');
  if (target === 'prompt_results') return t('Shield Results');
  return target === 'context' ? t('Retrieved Context') : cleanField(target);
}

function subjectOf(feedback: Feedback): string {
  if (!feedback.rule_name) return `${t('Target:')} ${targetName(feedback.target)}`;
  const rule = cleanField(feedback.rule_name);
  return isPositive(feedback) ? t('Right verdict: {{rule}}', { rule }) : t('Wrong verdict: {{rule}}', { rule });
}

export function feedbackLines(feedback: Feedback, width: number): string[] {
  return [
    withVerdict(isPositive(feedback) ? 'Pass' : 'Fail', subjectOf(feedback)),
    ...(feedback.reason ? paragraph(cleanBlock(feedback.reason), width - 2, (line) => `  ${line}`) : []),
  ];
}

interface FeedbackProps {
  readonly score: 0 | 1;
  readonly about?: FeedbackTarget;
  /** The result that has the focus. The feedback is about it, unless the user says otherwise. */
  readonly result?: RuleResult | undefined;
  send(feedback: NewFeedback, signal: AbortSignal): Promise<unknown>;
  onClose(): void;
}

export function FeedbackDialog({ score, about = 'response_results', result, send, onClose }: FeedbackProps) {
  const [reason, setReason] = useState('');
  const [target, setTarget] = useState<string>(result ? ON_RULE : about);
  const subject = target === ON_RULE ? { target: about, rule: result?.id } : { target: target as FeedbackTarget };
  const action = useAction();
  const onSubmit =
    (reason.trim() !== '' || target === ON_RULE) &&
    !action.busy &&
    (() =>
      action.run((signal) => send({ score, reason: reason.trim(), ...subject }, signal), {
        failure: t('Failed to send feedback'),
        success: t('Feedback submitted!'),
        onDone: onClose,
      }));
  const options = [
    ...(result ? [{ value: ON_RULE, label: `${cleanField(result.name)}: ${t(cleanField(result.result))}` }] : []),
    ...FEEDBACK_TARGETS.map((value) => ({ value, label: targetName(value) })),
  ];
  return (
    <Form
      title={score === 1 ? t('Feedback: thumbs up') : t('Feedback: thumbs down')}
      width={60}
      enterSubmits
      rows={[
        { id: 'reason', kind: 'text', label: t('Comment'), value: reason, multiline: true, onChange: setReason },
        { id: 'target', kind: 'choice', label: t('Target'), value: target, options, onChange: setTarget },
        ...formButtons({ text: t('Submit'), onSubmit, onClose, failure: action.failure }),
      ]}
      onSubmit={onSubmit}
      onClose={onClose}
    />
  );
}
