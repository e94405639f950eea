import * as z from 'zod';
import { operation } from './operation.ts';

/** Only an Arthur engine has this route, so it is not among our service's operations. */
export const getEngineConfiguration = operation({
  id: 'getEngineConfiguration',
  summary: "An Arthur engine's settings",
  method: 'GET',
  path: '/api/v2/configuration',
  access: 'signed-in',
  effect: 'read',
  response: z.object({ max_llm_rules_per_task_count: z.int().min(0).nullish() }),
});
