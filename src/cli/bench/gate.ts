import type { CaseResult, Run, Suite, TestCase } from '../../api/bench/bench.ts';
import { INVALID } from '../../api/bench/scorers.ts';
import type { TestCase as Reported } from '../../formats/junit.ts';
import { scoreText } from '../../reports/bench.ts';
import { EXIT } from '../exit.ts';

// What a run means to CI. The exit code and the JUnit report both follow from one outcome.

interface Outcome {
  readonly exitCode: number;
  readonly problem?: Reported['problem'];
}

export function outcomeOf({ overall_score, invalid }: Run, bar: number | undefined): Outcome {
  const undecided = (message: string) => ({ exitCode: EXIT.notChecked, problem: { kind: 'error', message } as const });
  if (overall_score === null) return undecided('No case could be scored.');
  if (bar === undefined) return { exitCode: EXIT.done };
  if (overall_score < bar) {
    const message = `The overall score ${scoreText(overall_score)} is under ${bar}.`;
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
  cases: readonly (CaseResult & Pick<TestCase, 'input'>)[],
  bar: number | undefined,
): Reported[] {
  const { problem } = outcomeOf(run, bar);
  const each = cases.map(({ input, score, label, reason }, at): Reported => {
    const about = { suite: suite.name, name: `${at + 1}: ${/^.{0,80}/su.exec(input)?.[0]}`, seconds: 0 };
    const message = [label ?? `Scored ${scoreText(score)}`, reason].filter(Boolean).join(': ');
    if (label === INVALID) return { ...about, problem: { kind: problem ? 'error' : 'skipped', message } };
    const misses = label ? score === 0 : bar !== undefined && score < bar;
    return misses && problem?.kind === 'failure'
      ? { ...about, problem: { kind: 'failure', message } }
      : { ...about, note: message };
  });
  return bar === undefined
    ? each
    : [...each, { suite: suite.name, name: `Overall score of ${run.name}`, seconds: 0, problem }];
}
