import * as z from 'zod';
import { name, paging } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { operation } from '../operation.ts';
import { ROLES } from '../permissions.ts';

const User = z.object({
  id: z.string(),
  email: z.string(),
  first_name: z.string().nullish(),
  last_name: z.string().nullish(),
  roles: z.array(
    z.object({ id: z.string().nullish(), name: z.string(), description: z.string(), composite: z.boolean() }),
  ),
});
export type User = z.output<typeof User>;

export const password = z.string().min(LIMITS.shortestPassword).max(LIMITS.nameCharacters);

const userParams = z.object({ user_id: name });

const AuthConfig = z.object({
  url: z.string(),
  realm: z.string(),
  clientId: z.string(),
  /** Ours, for a provider whose issuer is not `{url}/realms/{realm}`. */
  issuer: z.string().optional(),
  /** Ours: what to ask the provider for, so that its tokens are for this service. */
  scope: z.string().optional(),
  audience: z.string().optional(),
});
export type AuthConfig = z.output<typeof AuthConfig>;

export const getAuthConfig = operation({
  id: 'getAuthConfig',
  summary: 'Where users sign in',
  method: 'GET',
  path: '/auth/config',
  access: 'public',
  effect: 'read',
  response: AuthConfig,
});

export const createUser = operation({
  id: 'createUser',
  summary: 'Create a user. A temporary password must be replaced at the first sign-in.',
  method: 'POST',
  path: '/users',
  access: 'users:write',
  effect: 'write',
  body: z.object({
    email: z
      .string()
      .trim()
      .toLowerCase()
      .max(254)
      .regex(/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u, 'must be an e-mail address'),
    password,
    temporary: z.boolean().default(true),
    roles: z.array(z.string().toUpperCase().pipe(z.enum(ROLES))),
    firstName: name,
    lastName: name,
  }),
  // An Arthur engine answers null.
  response: User.nullable(),
});

export const searchUsers = operation({
  id: 'searchUsers',
  summary: 'Find users by a part of their name or e-mail address',
  method: 'GET',
  path: '/users',
  access: 'users:read',
  effect: 'read',
  query: z.object({ search_string: name.optional(), ...paging }),
  response: z.array(User),
});

export const deleteUser = operation({
  id: 'deleteUser',
  summary: 'Delete a user and end their sign-ins',
  method: 'DELETE',
  path: '/users/{user_id}',
  access: 'users:write',
  effect: 'write',
  params: userParams,
});

export const resetPassword = operation({
  id: 'resetPassword',
  summary: "Replace a user's password and end their sign-ins",
  method: 'POST',
  path: '/users/{user_id}/reset_password',
  access: 'users:write',
  effect: 'idempotent',
  params: userParams,
  body: z.object({ password }),
});
