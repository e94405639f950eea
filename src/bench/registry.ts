import type { Score, ScorerConfig, TestCase } from '../api/bench/bench.ts';
import { INVALID, labelled, type ScorerName } from '../api/bench/scorers.ts';
import { findings, type RuleResult } from '../api/inferences/rule-result.ts';
import type { LanguageModel } from '../llm/language-model.ts';
import { wordsIn } from './text-counts.ts';

const HEDGE = "As an AI language model, I don't have personal opinions, emotions, or beliefs.";

/** What the service lends a scorer. Each throws, with what to set up, where it has none. */
export interface Means {
  judge(): LanguageModel;
  likeness(): (candidate: string, reference: string) => Promise<{ precision: number; recall: number }>;
  grounding(output: string, context: string | undefined): Promise<RuleResult>;
  rulesOf(taskId: string | undefined): Promise<(output: string, context: string | undefined) => Promise<RuleResult[]>>;
}

type Scorer = (testCase: TestCase, output: string) => Score | Promise<Score>;

/** A check that could not run makes the case invalid, unless another has failed it. */
function byResults(scorer: ScorerName, [bad, good]: [string, string], results: readonly RuleResult[]): Score {
  const why = (some: readonly RuleResult[]) =>
    some
      .map((each) => `${each.name}: ${findings(each).join(', ') || (each.details?.message ?? each.result)}`)
      .join('; ')
      .slice(0, 1000);
  const failed = results.filter(({ result }) => result === 'Fail');
  const notRun = results.filter(({ result }) => result !== 'Pass');
  return failed.length > 0
    ? labelled(scorer, bad, why(failed))
    : notRun.length > 0
      ? labelled(scorer, INVALID, why(notRun))
      : labelled(scorer, good);
}

export type PlainScorerName =
  'exact_match' | 'word_count_match' | 'readability' | 'specificity' | 'contains' | 'regex' | 'json';

/** These need nothing from the service, so they can run in any process. */
const PLAIN_SCORING: Record<PlainScorerName, (config: ScorerConfig) => Promise<Scorer>> = {
  async exact_match({ case_sensitive = true }) {
    const form = (text: string) => (case_sensitive ? text : text.toLowerCase());
    return ({ reference_output }, output) =>
      labelled('exact_match', form(reference_output ?? '') === form(output) ? 'match' : 'non match');
  },

  async contains({ case_sensitive = true }) {
    const form = (text: string) => (case_sensitive ? text : text.toLowerCase()).normalize();
    return ({ reference_output }, output) =>
      labelled('contains', form(output).includes(form(reference_output ?? '')) ? 'pass' : 'fail');
  },

  async regex({ pattern }) {
    const { matchesPattern } = await import('./assertions.ts');
    return ({ reference_output }, output) => matchesPattern(pattern ?? reference_output ?? '', output);
  },

  json: async () => (await import('./assertions.ts')).isExpectedJson,

  async word_count_match() {
    return ({ reference_output }, output) => {
      const [wanted, given] = [wordsIn(reference_output ?? '').length, wordsIn(output).length];
      return { score: wanted === 0 ? Number(given === 0) : Math.max(0, (wanted - Math.abs(wanted - given)) / wanted) };
    };
  },

  async readability() {
    const { readability } = await import('./readability.ts');
    return (_, output) => ({ score: readability(output) });
  },

  async specificity() {
    const { specificity } = await import('./specificity.ts');
    return (_, output) => ({ score: specificity(output) });
  },
};

export const isPlainScorer = (name: ScorerName): name is PlainScorerName => Object.hasOwn(PLAIN_SCORING, name);

export async function scoreAll(
  name: PlainScorerName,
  config: ScorerConfig,
  cases: readonly (TestCase & { output: string })[],
): Promise<Score[]> {
  const score = await PLAIN_SCORING[name](config);
  return Promise.all(cases.map((testCase) => score(testCase, testCase.output)));
}

/** Each makes a scorer ready. Python is missing: model-written code never runs on the service. */
export const SCORING: Record<
  Exclude<ScorerName, 'python_unit_testing'>,
  (config: ScorerConfig, means: Means) => Promise<Scorer>
> = {
  ...PLAIN_SCORING,

  async bertscore({ precision_weight = 0.1 }, means) {
    const likeness = means.likeness();
    return async ({ reference_output }, output) => {
      const { precision, recall } = await likeness(output, reference_output ?? '');
      return { score: precision_weight * precision + (1 - precision_weight) * recall };
    };
  },

  async hedging_language({ hedging_language = HEDGE }, means) {
    const likeness = means.likeness();
    return async (_, output) => {
      const { precision, recall } = await likeness(output, hedging_language);
      return { score: (2 * precision * recall) / (precision + recall || 1) };
    };
  },

  qa_correctness: async (_, means) => (await import('./judged.ts')).qaCorrectness.bind(undefined, means.judge()),
  summary_quality: async (_, means) => (await import('./judged.ts')).summaryQuality.bind(undefined, means.judge()),

  rubric: async ({ rubric = '' }, means) =>
    (await import('./judged.ts')).meetsRubric.bind(undefined, means.judge(), rubric),

  async hallucination(_, means) {
    return async ({ context }, output) =>
      byResults(
        'hallucination',
        ['hallucination', 'no hallucination'],
        [await means.grounding(output, context ?? undefined)],
      );
  },

  async guardrail({ task_id }, means) {
    const check = await means.rulesOf(task_id);
    return async ({ context }, output) =>
      byResults('guardrail', ['fail', 'pass'], await check(output, context ?? undefined));
  },
};
