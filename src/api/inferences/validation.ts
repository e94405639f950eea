import * as z from 'zod';
import { name, uuid } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { NewRule } from '../tasks/new-rule.ts';
import { RuleResult, UncountedRules } from './rule-result.ts';

const text = z.string().max(LIMITS.textCharacters);

const messages = z
  .unknown()
  .optional()
  .describe('Not checked here, and the answer warns of that. Use the guard route.');

const PromptRequest = z.object({ prompt: text, messages, conversation_id: name.nullish(), user_id: name.nullish() });
export type PromptRequest = z.output<typeof PromptRequest>;

const ResponseRequest = z.object({ response: text, messages, context: text.nullish(), model_name: name.nullish() });
export type ResponseRequest = z.output<typeof ResponseRequest>;

const Validation = z.object({
  inference_id: z.string(),
  rule_results: z.array(RuleResult),
  user_id: z.string().nullish(),
  model_name: z.string().nullish(),
  uncounted_rules: UncountedRules.nullish(),
  /** Ours only. */
  warning: z.string().nullish(),
});
export type Validation = z.output<typeof Validation>;

const stored = {
  method: 'POST',
  effect: 'write',
  /** Ours only: a call repeated with the same key gets the first answer and stores nothing. */
  headers: z.object({ 'idempotency-key': z.string().min(1).max(200).optional() }),
  response: Validation,
} as const;

export const validatePrompt = operation({
  ...stored,
  id: 'validatePrompt',
  summary: "Check a prompt against a task's rules and log it",
  path: '/api/v2/tasks/{task_id}/validate_prompt',
  access: 'validate',
  params: z.object({ task_id: uuid }),
  body: PromptRequest,
});

export const validateResponse = operation({
  ...stored,
  id: 'validateResponse',
  summary: "Check the response of an inference against its task's rules",
  path: '/api/v2/tasks/{task_id}/validate_response/{inference_id}',
  access: 'validate',
  params: z.object({ task_id: uuid, inference_id: uuid }),
  body: ResponseRequest,
});

export const validateTasklessPrompt = operation({
  ...stored,
  id: 'validateTasklessPrompt',
  summary: 'Check a prompt against the default rules and log it',
  path: '/api/v2/validate_prompt',
  access: 'validate:taskless',
  body: PromptRequest,
});

export const validateTasklessResponse = operation({
  ...stored,
  id: 'validateTasklessResponse',
  summary: 'Check a response against the default rules',
  path: '/api/v2/validate_response/{inference_id}',
  access: 'validate',
  params: z.object({ inference_id: uuid }),
  body: ResponseRequest,
});

export const validateStateless = operation({
  id: 'validateStateless',
  summary: 'Check text against unsaved rules, storing nothing',
  method: 'POST',
  path: '/api/v2/validate',
  access: 'rules:try',
  effect: 'read',
  body: z
    .object({
      prompt: z.string().max(LIMITS.statelessCharacters).nullish(),
      response: z.string().max(LIMITS.statelessCharacters).nullish(),
      context: text.nullish(),
      checks: z.array(NewRule).min(1).max(LIMITS.checksPerCall),
    })
    .refine((body) => body.prompt || body.response, 'Give a prompt or a response to check.'),
  response: z.object({ results: z.array(RuleResult) }),
});

export const validateMany = operation({
  id: 'validateMany',
  summary: 'The bare result of one unsaved rule for each of many texts, storing nothing',
  method: 'POST',
  path: `${OWN_PREFIX}/validate`,
  access: 'rules:try',
  effect: 'read',
  timeoutMs: 600_000,
  body: z.object({
    check: NewRule,
    texts: z.array(z.object({ text, context: text.nullish() })).max(LIMITS.textsPerCall),
  }),
  response: z.object({ results: z.array(z.string()) }),
});
