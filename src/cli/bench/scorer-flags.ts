import type { Option } from 'commander';
import type { ScorerConfig } from '../../api/bench/bench.ts';
import type { ScorerName } from '../../api/bench/scorers.ts';
import { InputError } from '../../errors/input-error.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import type { Invocation } from '../invocation.ts';
import { fraction, option } from '../options.ts';

export interface ScorerFlags {
  readonly scorer: ScorerName;
  readonly task?: string[];
  readonly ignoreCase?: boolean;
  readonly precisionWeight?: number;
  readonly hedge?: string;
  readonly rulesOf?: string;
  readonly pattern?: string;
  readonly rubric?: string;
}

/** Each option with the scorers that take it. */
const SCORER_FLAGS: [ScorerName[], Option][] = [
  [['exact_match', 'contains'], option('--ignore-case', 'exact_match, contains: compare in lower case')],
  [
    ['bertscore'],
    option('--precision-weight <number>', 'bertscore: weight of precision against recall (default: 0.1)').argParser(
      fraction,
    ),
  ],
  [['hedging_language'], option('--hedge <text>', 'hedging_language: the disclaimer to compare with')],
  [['guardrail'], option('--rules-of <task>', 'guardrail: the task whose rules score (default: --task)')],
  [['regex'], option('--pattern <pattern>', 'regex: what every output must match; else each reference is a pattern')],
  [['rubric'], option('--rubric <text>', 'rubric: what a good output does, or @FILE')],
];

export const scorerOptions = (): Option[] => SCORER_FLAGS.map(([, each]) => each);

export async function configFrom(invocation: Invocation, flags: ScorerFlags): Promise<ScorerConfig> {
  const { scorer, rubric } = flags;
  const stray = SCORER_FLAGS.find(([scorers, each]) => !scorers.includes(scorer) && each.attributeName() in flags);
  if (stray) throw new InputError(`${stray[1].long} is for the ${stray[0].join(' or ')} scorer.`);
  if (scorer === 'exact_match' || scorer === 'contains') return { case_sensitive: !flags.ignoreCase };
  if (scorer === 'rubric') {
    if (!rubric?.trim()) throw new InputError('The rubric scorer needs --rubric.');
    return { rubric: await invocation.text(rubric, { files: true }) };
  }
  if (scorer !== 'guardrail')
    return { precision_weight: flags.precisionWeight, hedging_language: flags.hedge, pattern: flags.pattern };
  const task = flags.rulesOf ?? (flags.task?.length === 1 ? flags.task[0] : undefined);
  if (task === undefined) throw new InputError('The guardrail scorer needs --task.');
  return { task_id: (await findTask(await invocation.client(), task)).id };
}
