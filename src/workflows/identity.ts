import { getMe } from '../api/account.ts';
import type { Client } from '../client/client.ts';

const PLACEHOLDER_EMAIL = 'no-email@handrail.invalid';

export interface Identity {
  readonly id: string;
  readonly name: string;
  readonly email: string;
  readonly initials: string;
  readonly roles: readonly string[];
}

export interface Person {
  readonly firstName?: string | undefined;
  readonly lastName?: string | undefined;
  readonly email?: string | undefined;
}

/** How a user is shown: by name, else by e-mail address, else by id. */
export function presentation(
  id: string,
  { firstName, lastName, email }: Person,
): Pick<Identity, 'name' | 'email' | 'initials'> {
  const name = [firstName, lastName].filter(Boolean).join(' ') || email?.split('@')[0] || id;
  const letters = firstName && lastName ? [[...firstName][0], [...lastName][0]] : [...(email || id)].slice(0, 2);
  return { name, email: email || PLACEHOLDER_EMAIL, initials: letters.join('').toUpperCase() };
}

export async function identify(client: Client, signal?: AbortSignal): Promise<Identity> {
  const { user_id, roles } = await client.call(getMe, {}, signal);
  return { id: user_id, roles, ...presentation(user_id, {}) };
}
