import * as z from 'zod';
import { RULE_TYPE_NAMES } from '../../rule-types/registry.ts';
import { name, readZonelessTime, uuid } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { Details } from './details.ts';
import { FEEDBACK_TARGETS, Feedback } from './feedback.ts';
import { Inference } from './inferences.ts';
import { RuleResult } from './rule-result.ts';
import { RULE_STATUSES, STORED_RESULTS } from './verdict.ts';

// Stricter than an answer: the filters list the known types and results, so a row with others could never be found.

const results = z.array(
  RuleResult.extend({
    name,
    rule_type: z.enum(RULE_TYPE_NAMES),
    result: z.enum(RULE_STATUSES),
    details: z.object(Details.shape).nullish(),
  }),
);
const text = z.string().max(LIMITS.textCharacters);
const stage = { result: z.enum(STORED_RESULTS), message: text };
const feedbackTime = z.string().refine((time) => !Number.isNaN(readZonelessTime(time)), 'must be an ISO 8601 time');

export const ImportedFeedback = Feedback.extend({
  id: uuid,
  target: z.enum(FEEDBACK_TARGETS),
  created_at: feedbackTime,
  updated_at: feedbackTime,
});

const { inference_prompt, inference_response } = Inference.shape;

export const ImportedInference = Inference.extend({
  id: uuid,
  created_at: z
    .int()
    .min(0)
    .max(LIMITS.endOfTime - 1),
  task_id: uuid.nullish(),
  task_name: name.nullish(),
  conversation_id: name.nullish(),
  user_id: name.nullish(),
  inference_prompt: inference_prompt.extend({ ...stage, prompt_rule_results: results }),
  inference_response: inference_response
    .unwrap()
    .unwrap()
    .extend({ ...stage, context: text.nullish(), response_rule_results: results })
    .nullish(),
  inference_feedback: z
    .array(ImportedFeedback)
    .refine((items) => new Set(items.map(({ id }) => id)).size === items.length, 'must not repeat an id'),
});
