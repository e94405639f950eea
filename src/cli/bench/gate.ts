import type { CaseResult, Run, Suite, TestCase } from '../../api/bench/bench.ts';
import { INVALID } from '../../api/bench/scorers.ts';
import type { TestCase as Reported } from '../../formats/junit.ts';
import { scoreText } from '../../reports/bench.ts';
import { EXIT } from '../exit.ts';

// What a run means to CI. The exit code and the JUnit report both follow from one outcome.

const NAME_CHARACTERS = 80;
const TEXT_CHARACTERS = 1000;

const startOf = (text: string, characters: number) => new RegExp(`^.{0,${characters}}`, 'su').exec(text)?.[0];

interface Outcome {
  readonly exitCode: number;
  readonly problem?: Reported['problem'];
}

export function outcomeOf({ overall_score, invalid }: Run, bar: number | undefined): Outcome {
  const undecided = (message: string) => ({ exitCode: EXIT.notChecked, problem: { kind: 'error', message } as const });
  if (overall_score === null) return undecided('No case could be scored.');
  if (bar === undefined) return { exitCode: EXIT.done };
  if (overall_score < bar) {
    // Rounded, a score just under the bar could read as the bar itself.
    const shown = Number(scoreText(overall_score)) < bar ? scoreText(overall_score) : overall_score;
    const message = `The overall score ${shown} is under ${bar}.`;
    return { exitCode: EXIT.checkFailed, problem: { kind: 'failure', message } };
  }
  return invalid > 0
    ? undecided('The run cannot pass --fail-under while some cases are invalid.')
    : { exitCode: EXIT.done };
}

/** A case misses in a category that scores 0, or where it is itself under the bar. In a run that passes, that is only a note. */
export function reported(
  suite: Suite,
  run: Run,
  cases: readonly (CaseResult & Pick<TestCase, 'input' | 'reference_output'>)[],
  bar: number | undefined,
): Reported[] {
  const { problem } = outcomeOf(run, bar);
  const each = cases.map(({ input, output, reference_output, score, label, reason }, at): Reported => {
    const about = { suite: suite.name, name: `${at + 1}: ${startOf(input, NAME_CHARACTERS)}`, seconds: 0 };
    const message = [label ?? `Scored ${scoreText(score)}`, reason].filter(Boolean).join(': ');
    if (label === INVALID) return { ...about, problem: { kind: problem ? 'error' : 'skipped', message } };
    const misses = label ? score === 0 : bar !== undefined && score < bar;
    const texts = misses
      ? [
          ...(reference_output ? [`Reference: ${startOf(reference_output, TEXT_CHARACTERS)}`] : []),
          `Output: ${startOf(output, TEXT_CHARACTERS)}`,
        ]
      : [];
    return misses && problem?.kind === 'failure'
      ? { ...about, problem: { kind: 'failure', message }, notes: texts }
      : { ...about, notes: [message, ...texts] };
  });
  return bar === undefined
    ? each
    : [...each, { suite: suite.name, name: `Overall score of ${run.name}`, seconds: 0, problem }];
}
