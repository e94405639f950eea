import { type CaseResult, type Score, type Suite, scoreCases, type TestCase } from '../../api/bench/bench.ts';
import { describeScorer, INVALID, SCORER_NAMES, type ScorerName } from '../../api/bench/scorers.ts';
import type { Client } from '../../client/client.ts';
import { allOf } from '../../client/concurrent-calls.ts';
import { AnswerError } from '../../client/errors.ts';
import { InputError } from '../../errors/input-error.ts';
import { requestsOf } from '../batches.ts';
import type { Journal } from './journal.ts';
import { type Running, runUnitTest } from './python.ts';

const QUICK: readonly string[] = [
  'exact_match',
  'word_count_match',
  'readability',
  'specificity',
  'contains',
  'regex',
  'json',
];

export type Answered = TestCase & { readonly output: string };

interface ScoreOptions {
  /** Only with this is any code run. */
  readonly code: Running | undefined;
  readonly concurrency: number;
  readonly journal: Journal;
  onProgress(done: number): void;
}

/** Makes sure that a suite can be scored, before anything is generated for it, and gives the function that does it. */
export async function scorerFor(
  client: Client,
  suite: Suite,
  { code, concurrency, journal, onProgress }: ScoreOptions,
): Promise<(cases: readonly Answered[]) => Promise<CaseResult[]>> {
  const { name, config } = suite.scoring_method;
  const scorer = name as ScorerName;
  if (!SCORER_NAMES.includes(scorer))
    throw new InputError(`The suite has the custom scorer ${name}, which Handrail cannot run.`);
  const ask = async (cases: Answered[]) => {
    const { scores } = await client.call(scoreCases, { body: { scorer, config, cases } });
    if (scores.length !== cases.length) throw new AnswerError('The server answered without a score for each case.');
    return scores;
  };
  if (scorer !== 'python_unit_testing') await ask([]);
  else if (code) await runUnitTest('', 'pass', code);
  else
    throw new InputError(
      'This suite runs model-written code on this machine, with your rights. Pass --run-code to allow that.',
    );

  // A judge may be behind any of the others, so each case is asked by itself and kept.
  async function one(testCase: Answered): Promise<Score[]> {
    if (scorer === 'python_unit_testing' && code)
      return [await runUnitTest(testCase.output, testCase.unit_test ?? '', code)];
    return journal.once(
      testCase,
      () => ask([testCase]),
      ([score]) => score?.label !== INVALID,
    );
  }
  return async (cases) => {
    if (describeScorer(name).context && cases.some(({ context }) => typeof context !== 'string'))
      throw new InputError(
        `${name} needs a context for each case. Give the file a context column, or name one with --context-column.`,
      );
    const quick = QUICK.includes(name);
    const groups: Answered[][] = [];
    for await (const group of requestsOf(cases, quick ? undefined : 1)) groups.push(group);
    let done = 0;
    const scored = await allOf(groups, concurrency, async (group) => {
      const scores = await (quick ? ask(group) : one(group[0] as Answered));
      done += group.length;
      onProgress(done);
      return group.map(({ output }, at) => ({ output, ...(scores[at] as Score) }));
    });
    return scored.flat();
  };
}
