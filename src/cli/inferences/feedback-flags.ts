import type { Option } from 'commander';
import { FEEDBACK_TARGETS, type FeedbackTarget, type NewFeedback } from '../../api/inferences/feedback.ts';
import { InputError } from '../../errors/input-error.ts';
import type { Invocation } from '../invocation.ts';
import { choice, option } from '../options.ts';

export interface FeedbackFlags {
  readonly up?: boolean;
  readonly down?: boolean;
  readonly reason?: string;
  readonly target?: FeedbackTarget;
  /** The thumb alone says enough about a rule, so it needs no reason. */
  readonly rule?: string;
}

const targetByStage = (typed: string) => FEEDBACK_TARGETS.find((target) => target === `${typed}_results`);

export const feedbackOptions = (): Option[] => [
  option('--up', 'it was right').conflicts('down'),
  option('--down', 'it was wrong'),
  option('--reason <text>', 'why, or - for standard input'),
  choice(
    option('--target <target>', 'what it is about (default: the response, or a prompt that has none)'),
    FEEDBACK_TARGETS,
    targetByStage,
  ),
];

export async function feedbackFrom(invocation: Invocation, flags: FeedbackFlags): Promise<NewFeedback> {
  if (!flags.up && !flags.down) throw new InputError('Give --up or --down.');
  if (flags.rule === '') throw new InputError('--rule is empty. Give it a value, or leave it out.');
  if (flags.reason === undefined && flags.rule === undefined) throw new InputError('Say why with --reason.');
  const reason = flags.reason === undefined ? null : await invocation.text(flags.reason);
  if (reason?.trim() === '') throw new InputError('--reason must not be blank.');
  return { target: flags.target ?? 'response_results', score: flags.up ? 1 : 0, reason, rule: flags.rule };
}
