import { CaseResult, MoreCases, NewRun, NewSuite, TestCase } from '../../api/bench/bench.ts';
import { describeScorer, INVALID } from '../../api/bench/scorers.ts';
import { referenceProblem } from '../../bench/assertions.ts';
import { summarise } from '../../bench/summary.ts';
import { patternProblem } from '../../pattern/parse.ts';
import { newRun, stageRun } from '../../store/bench/runs.ts';
import { addSuite, casesNumbered, newCases, requireSuite, stageMoreCases } from '../../store/bench/suites.ts';
import { newId } from '../../store/ids.ts';
import type { Slices } from '../../store/long-writes/slices.ts';
import type { Kind } from '../batches/kind.ts';
import { HttpError } from '../http-error.ts';

async function* watching<T>(chunks: AsyncIterable<T[]>, see: (row: T, number: number) => void): AsyncGenerator<T[]> {
  let number = 0;
  for await (const rows of chunks) {
    for (const row of rows) see(row, number++);
    yield rows;
  }
}

/** The cases as they come, if the suite's scorer can use each. `first` is a case that the suite has already. */
function checkedCases(
  chunks: AsyncIterable<TestCase[]>,
  { name, config }: NewSuite['scoring_method'],
  first?: TestCase,
): AsyncGenerator<TestCase[]> {
  const refuse = (problem: string) => new HttpError(400, problem);
  const needsPattern = name === 'regex' && config.pattern === undefined;
  if (name === 'rubric' && config.rubric === undefined) throw refuse('The rubric scorer needs a rubric.');
  const problem = config.pattern === undefined ? undefined : patternProblem(config.pattern);
  if (problem) throw refuse(`The pattern is not valid: ${problem}`);
  let referenced = first && typeof first.reference_output === 'string';
  referenced ??= needsPattern || (describeScorer(name).reference ?? (name === 'qa_correctness' ? false : undefined));
  return watching(chunks, ({ reference_output, unit_test }, number) => {
    const has = typeof reference_output === 'string';
    referenced ??= has;
    if (has !== referenced)
      throw refuse(`Case ${number + 1} ${has ? 'must not have' : 'needs'} a reference_output in this suite.`);
    if (name === 'python_unit_testing' && !unit_test?.trim()) throw refuse(`Case ${number + 1} needs a unit_test.`);
    const unusable = has && (name !== 'regex' || needsPattern) && referenceProblem(name, reference_output);
    if (unusable) throw refuse(`Case ${number + 1}: the reference_output ${unusable}`);
  });
}

export const suiteBatch: Kind<TestCase, NewSuite> = {
  row: TestCase,
  about: NewSuite,
  storing: (chunks, suite) => addSuite(suite, checkedCases(chunks, suite.scoring_method)),
};

export const casesBatch: Kind<TestCase, MoreCases> = {
  row: TestCase,
  about: MoreCases,
  storing: (chunks, { suite_id }) => ({
    subject: newCases(suite_id),
    async stage(slices) {
      const suite = await requireSuite(slices.store, suite_id);
      const [first] = await casesNumbered(slices.store, suite.id, [], [0]);
      return stageMoreCases(slices, suite, checkedCases(chunks, suite.scoring_method, first));
    },
  }),
};

/** The scores are taken as given. */
async function stageScored(slices: Slices, id: string, run: NewRun, chunks: AsyncIterable<CaseResult[]>) {
  const { scoring_method, num_test_cases } = await requireSuite(slices.store, run.suite_id);
  const { categories } = describeScorer(scoring_method.name);
  const names = categories ? Object.keys(categories) : scoring_method.categories;
  const labels = names ? new Map(names.map((label) => [label, 0])) : undefined;
  const scores: number[] = [];
  const counted = watching(chunks, ({ score, label }) => {
    scores.push(label === INVALID ? Number.NaN : score);
    if (label) labels?.set(label, (labels.get(label) ?? 0) + 1);
  });
  function finish() {
    if (scores.length !== num_test_cases)
      throw new HttpError(400, `The run has ${scores.length} outputs, but its suite has ${num_test_cases} cases.`);
    const all = Float64Array.from(scores);
    return { scores: all, summary: summarise(all, labels) };
  }
  return stageRun(slices, id, run, counted, finish);
}

export const runBatch: Kind<CaseResult, NewRun> = {
  row: CaseResult,
  about: NewRun,
  storing(chunks, run) {
    const id = newId();
    return { subject: newRun(id), stage: (slices) => stageScored(slices, id, run, chunks) };
  },
};
