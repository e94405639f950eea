import { HttpError } from '../http-error.ts';
import type { SignIn } from '../identity/caller.ts';

/** A user made here could never sign in to a service that trusts an outside provider. */
export function requireOwnUsers(signIn: SignIn | undefined): void {
  if (signIn?.outsideIssuer)
    throw new HttpError(400, `The users of this service and their passwords are managed at ${signIn.outsideIssuer}.`);
}
