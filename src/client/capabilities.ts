import type { Arguments, Operation, Result } from '../api/operation.ts';
import { type Description, getDescription } from '../api/server.ts';
import type { Client } from './client.ts';
import { AnswerError, hasStatus, NotFoundError } from './errors.ts';

const descriptions = new WeakMap<Client, Promise<Description | undefined>>();

/** The server's description of itself, fetched once. A server may hide it; then nothing optional is assumed. */
export function descriptionOf(client: Client): Promise<Description | undefined> {
  let description = descriptions.get(client);
  if (!description) {
    description = client.call(getDescription, {}).catch((error: unknown) => {
      if (hasStatus(error, 401, 403, 404) || error instanceof AnswerError) return undefined;
      descriptions.delete(client);
      throw error;
    });
    descriptions.set(client, description);
  }
  return description;
}

/** Whether the server has an operation and, if one is named, heeds that parameter of it. */
export async function offers(client: Client, operation: Operation, parameter?: string): Promise<boolean> {
  if (client.embedded) return true;
  const described = (await descriptionOf(client))?.paths[operation.path]?.[operation.method.toLowerCase()];
  if (!described) return false;
  return parameter === undefined || (described.parameters ?? []).some(({ name }) => name === parameter);
}

/** Refuses where the server's description shows that it lacks an area. */
export async function requireOffered(client: Client, operation: Operation, what: string): Promise<void> {
  if (!(await offers(client, operation)) && (await descriptionOf(client)))
    throw new NotFoundError(`This server has no ${what}. The embedded service has: pass --profile local.`);
}

/** Calls an operation that takes no arguments, once the server is known to have its area. */
export async function callOffered<O extends Operation>(
  client: Client,
  operation: O,
  what: string,
  signal?: AbortSignal,
): Promise<Result<O>> {
  await requireOffered(client, operation, what);
  return client.call(operation, {} as Arguments<O>, signal);
}
