import { guardTask } from '../../api/inferences/guard.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { ApiError } from '../../client/errors.ts';
import { taskForValidation } from '../tasks/find-task.ts';
import { type Exchange, guardExchange, type HalfLogged, type Validated, validateExchange } from './validate.ts';

interface Validator {
  /** Whether the task is known to have a rule that is on. */
  readonly hasRules: boolean;
  validate(exchange: Exchange, onHalfLogged?: HalfLogged): Promise<Validated>;
}

/**
 * Checks exchanges for a task. The recorded routes serve where the guard would decide the same: every server has them,
 * which spares asking a remote one what it offers.
 */
export async function validatorFor(client: Client, reference: string, dryRun = false): Promise<Validator> {
  const task = await taskForValidation(client, reference);
  const rules = task.rules?.filter(({ enabled }) => enabled !== false);
  const hasRules = Boolean(rules?.length);
  const mayMask = rules?.some(({ action }) => action === 'mask') ?? true;
  if ((dryRun || mayMask) && (await offers(client, guardTask)))
    return { hasRules, validate: (exchange) => guardExchange(client, task.id, exchange, !dryRun) };
  if (!dryRun)
    return {
      hasRules,
      validate: (exchange, onHalfLogged) => validateExchange(client, task.id, exchange, onHalfLogged),
    };
  if (!rules) throw new ApiError(403, "On this server a dry run needs a key that may read the task's rules.");
  const { checkExchange } = await import('./recheck.ts');
  return { hasRules, validate: (exchange) => checkExchange(client, rules, exchange) };
}
