export const INVALID = 'invalid';
/** What an invalid case shows as its score. It enters no average. */
export const INVALID_SCORE = -1;

interface ScorerDescriptor {
  readonly about: string;
  readonly reference?: boolean;
  /** It uses a reference if the suite has them. */
  readonly optionalReference?: boolean;
  readonly context?: boolean;
  readonly needs?: 'an embedding model' | 'a judge' | 'Python' | 'a task';
  /** Each label with its score, in the scorer's order. A numerical scorer has none. */
  readonly categories?: Readonly<Record<string, number>>;
  readonly lowerIsBetter?: boolean;
}

const DESCRIPTORS = {
  exact_match: { about: 'The output equals the reference', reference: true, categories: { 'non match': 0, match: 1 } },
  word_count_match: { about: "How near the output's length is to the reference's, 0 to 1", reference: true },
  readability: { about: 'Flesch reading ease; higher is easier' },
  specificity: { about: 'Few vague or common words, many names and numbers, 0 to 0.99' },
  bertscore: {
    about: 'Likeness in meaning to the reference, about 0 to 1',
    reference: true,
    needs: 'an embedding model',
  },
  hedging_language: {
    about: "Likeness to an AI model's disclaimer; higher is more hedging",
    needs: 'an embedding model',
    lowerIsBetter: true,
  },
  qa_correctness: {
    about: 'The output answers the input from the context',
    context: true,
    needs: 'a judge',
    categories: { incorrect: 0, correct: 1, [INVALID]: INVALID_SCORE },
  },
  summary_quality: {
    about: 'Which summary of the input is better',
    reference: true,
    needs: 'a judge',
    categories: { reference: 0, candidate: 1, equal: 0.5, [INVALID]: INVALID_SCORE },
  },
  hallucination: {
    about: 'The context supports every claim',
    context: true,
    categories: { hallucination: 0, 'no hallucination': 1 },
  },
  python_unit_testing: {
    about: "The output, run as Python, passes its case's test",
    needs: 'Python',
    categories: { fail: 0, pass: 1 },
  },
  guardrail: { about: "The output passes a task's response rules", needs: 'a task', categories: { fail: 0, pass: 1 } },
  contains: { about: 'The output holds the reference', reference: true, categories: { fail: 0, pass: 1 } },
  regex: {
    about: "The output matches the suite's pattern, or else its reference as a pattern",
    optionalReference: true,
    categories: { fail: 0, pass: 1 },
  },
  json: {
    about: 'The output is JSON, and equals the reference as JSON if there is one',
    optionalReference: true,
    categories: { fail: 0, pass: 1 },
  },
  rubric: {
    about: 'The output meets a rubric that you write',
    optionalReference: true,
    needs: 'a judge',
    categories: { fail: 0, pass: 1, [INVALID]: INVALID_SCORE },
  },
} satisfies Record<string, ScorerDescriptor>;

export type ScorerName = keyof typeof DESCRIPTORS;
export const SCORERS: Readonly<Record<ScorerName, ScorerDescriptor>> = DESCRIPTORS;
export const SCORER_NAMES = Object.keys(DESCRIPTORS) as ScorerName[];

/** An imported suite may have a scorer of its authors' own. */
export const describeScorer = (name: string): ScorerDescriptor =>
  Object.hasOwn(SCORERS, name) ? SCORERS[name as ScorerName] : { about: 'A custom scorer' };

export function labelled(
  scorer: ScorerName,
  label: string,
  reason?: string,
): { score: number; label: string; reason?: string } {
  const { categories = {} } = SCORERS[scorer];
  return { score: categories[label] ?? INVALID_SCORE, label, ...(reason && { reason }) };
}
