import { STAGES, type Stage } from '../tasks/stages.ts';
import { type Feedback, isPositive } from './feedback.ts';
import type { Inference } from './inferences.ts';
import type { RuleResult } from './rule-result.ts';

// A review is feedback that names a rule. The latest one of a result counts.

export interface ReviewedResult {
  readonly stage: Stage;
  readonly result: RuleResult;
  readonly review: Feedback | undefined;
}

export const targetOf = (stage: Stage) => `${stage}_results` as const;

/** Every result of an inference, each with its review if it has one. */
export function reviewedResults(row: Inference): ReviewedResult[] {
  const results = {
    prompt: row.inference_prompt.prompt_rule_results,
    response: row.inference_response?.response_rule_results ?? [],
  };
  return STAGES.flatMap((stage) =>
    results[stage].map((result) => ({
      stage,
      result,
      review: row.inference_feedback.findLast(
        ({ rule_id, target }) => rule_id === result.id && target === targetOf(stage),
      ),
    })),
  );
}

/** The result that the rule should have given. A result that did not run says nothing of that. */
export function labelOf({ result, review }: ReviewedResult): 'Pass' | 'Fail' | undefined {
  if (!review || (result.result !== 'Pass' && result.result !== 'Fail')) return undefined;
  return (result.result === 'Fail') === isPositive(review) ? 'Fail' : 'Pass';
}
