import { createUser, deleteUser, getAuthConfig, resetPassword, searchUsers, type User } from '../../api/users.ts';
import { type Account, addAccount, findAccounts, removeAccount, replacePassword } from '../../store/identity/users.ts';
import { HttpError } from '../http-error.ts';
import type { SignIn } from '../identity/caller.ts';
import { hashPassword } from '../identity/passwords.ts';
import { route } from '../route.ts';

function toUser({ id, email, first_name, last_name, roles }: Account): User {
  return {
    id,
    email,
    first_name,
    last_name,
    roles: roles.map((name) => ({ id: null, name, description: '', composite: false })),
  };
}

/** A user made here could never sign in to a service that trusts an outside provider. */
function requireOwnUsers(signIn: SignIn | undefined): void {
  if (signIn?.outsideIssuer)
    throw new HttpError(400, `The users of this service are managed at ${signIn.outsideIssuer}.`);
}

export const routes = [
  route(getAuthConfig, async ({ signIn, request }) => {
    if (!signIn) throw new HttpError(404, 'Not Found');
    return signIn.config(request);
  }),
  route(createUser, async ({ store, signIn, body }) => {
    requireOwnUsers(signIn);
    const account = await addAccount(store, {
      email: body.email,
      first_name: body.firstName,
      last_name: body.lastName,
      roles: [...new Set(body.roles)],
      password: await hashPassword(body.password),
      temporary: body.temporary,
    });
    return toUser(account);
  }),
  route(searchUsers, async ({ store, signIn, query }) => {
    requireOwnUsers(signIn);
    return (await findAccounts(store, query.search_string, query)).map(toUser);
  }),
  route(deleteUser, async ({ store, signIn, params }) => {
    requireOwnUsers(signIn);
    await removeAccount(store, params.user_id);
  }),
  route(resetPassword, async ({ store, signIn, params, body }) => {
    requireOwnUsers(signIn);
    await replacePassword(store, params.user_id, { password: await hashPassword(body.password), temporary: false });
  }),
];
