import { RULE_TYPES } from '../../api/rule-types.ts';
import {
  validatePrompt,
  validateResponse,
  validateStateless,
  validateTasklessPrompt,
  validateTasklessResponse,
} from '../../api/validation.ts';
import { runRule } from '../../checks/run-rule.ts';
import { newId } from '../../store/ids.ts';
import { route } from '../route.ts';
import { validateAndLogPrompt, validateAndLogResponse } from './logged.ts';

export const routes = [
  route(validatePrompt, ({ store, params, body, headers }) =>
    validateAndLogPrompt(store, params.task_id, body, headers['idempotency-key']),
  ),
  route(validateResponse, ({ store, params, body, headers }) =>
    validateAndLogResponse(store, params.task_id, params.inference_id, body, headers['idempotency-key']),
  ),
  route(validateTasklessPrompt, ({ store, caller, body, headers }) =>
    validateAndLogPrompt(store, null, { ...body, user_id: body.user_id ?? caller.id }, headers['idempotency-key']),
  ),
  route(validateTasklessResponse, ({ store, params, body, headers }) =>
    validateAndLogResponse(store, null, params.inference_id, body, headers['idempotency-key']),
  ),
  route(validateStateless, async ({ body }) => {
    const running = body.checks.map((rule) => {
      // The rule's type chooses the text, not its stage flags: the response where the type can read one.
      const { stages } = RULE_TYPES[rule.type];
      const text = (stages.includes('response') && body.response) || (stages.includes('prompt') && body.prompt) || '';
      return runRule({ ...rule, id: newId(), scope: 'default' }, { text, context: body.context ?? undefined });
    });
    return { results: await Promise.all(running) };
  }),
];
