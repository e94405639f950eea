import * as z from 'zod';
import { name, openEnum, paging, time, uuid } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { operation } from '../operation.ts';

export const FEEDBACK_TARGETS = ['response_results', 'prompt_results', 'context'] as const;
export type FeedbackTarget = (typeof FEEDBACK_TARGETS)[number];

export const Feedback = z.object({
  id: z.string(),
  inference_id: z.string(),
  target: openEnum(FEEDBACK_TARGETS),
  score: z.int(),
  reason: z.string().nullish(),
  user_id: z.string().nullish(),
  created_at: z.string(),
  updated_at: z.string(),
  /** Ours only: the rule whose result it is about. */
  rule_id: z.string().nullish(),
  rule_name: z.string().nullish(),
});
export type Feedback = z.output<typeof Feedback>;

/** Thumbs up is 1 and down is 0, but the wire allows any integer. */
export function isPositive(feedback: { score: number }): boolean {
  return feedback.score !== 0;
}

export const NewFeedback = z.object({
  target: z.enum(FEEDBACK_TARGETS),
  score: z.int(),
  reason: z.string().max(LIMITS.reasonCharacters).nullable(),
  user_id: name.nullish(),
  /** Ours only: the name or id of a rule that ran on the target. A score of 0 then says that its result was wrong. */
  rule: name.nullish(),
});
export type NewFeedback = z.output<typeof NewFeedback>;

const FeedbackQuery = z.object({
  start_time: time.optional(),
  end_time: time.optional(),
  feedback_id: z.array(z.string()).optional(),
  inference_id: z.array(z.string()).optional(),
  target: z.array(z.enum(FEEDBACK_TARGETS)).optional(),
  score: z.array(z.int()).optional(),
  feedback_user_id: name.optional(),
  conversation_id: z.array(z.string()).optional(),
  task_id: z.array(z.string()).optional(),
  inference_user_id: name.optional(),
  ...paging,
});
export type FeedbackQuery = z.output<typeof FeedbackQuery>;

export const postFeedback = operation({
  id: 'postFeedback',
  summary: 'Add feedback to an inference',
  method: 'POST',
  path: '/api/v2/feedback/{inference_id}',
  access: 'feedback:write',
  effect: 'write',
  status: 201,
  params: z.object({ inference_id: uuid }),
  body: NewFeedback,
  response: Feedback,
});

export const queryFeedback = operation({
  id: 'queryFeedback',
  summary: 'Query feedback',
  method: 'GET',
  path: '/api/v2/feedback/query',
  access: 'inferences:read',
  effect: 'read',
  query: FeedbackQuery,
  response: z.object({
    feedback: z.array(Feedback),
    page: z.int(),
    page_size: z.int(),
    total_pages: z.int(),
    total_count: z.int(),
  }),
});
