import type { Operation } from '../../api/operation.ts';
import { allows } from '../../api/permissions.ts';
import type { AuthConfig } from '../../api/users.ts';
import type { Scope } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';

export interface Caller {
  readonly id: string;
  readonly email?: string | null | undefined;
  readonly kind: 'local' | 'admin-key' | 'api-key' | 'user';
  readonly roles: readonly string[];
  readonly scope: Scope;
}

/** Whose documents and conversations these are. With the kind, since a provider may give a user any id. */
export const ownerOf = ({ kind, id }: Caller): string => (kind === 'local' ? kind : `${kind}:${id}`);

/** Says who sent a request, or throws a 401. */
export type Authenticate = (request: Request) => Promise<Caller>;

/** The provider that a served service's users sign in with: its own, or an outside one. */
export interface SignIn {
  readonly outsideIssuer?: string;
  config(request: Request): AuthConfig;
  /** Whose access token this is, if it is a good one. */
  holderOf(token: string): Promise<Caller | undefined>;
}

/** The one place that decides whether a caller may do something. */
export function authorise(caller: Caller, { access, ownAccess }: Operation): void {
  if (access === 'public' || access === 'signed-in') return;
  // As on an Arthur engine, a created key is no credential for the key routes, so a leaked key cannot mint more.
  if (caller.kind === 'api-key' && access.startsWith('keys:')) throw new HttpError(401, 'Bad credentials');
  if (!allows(caller.roles, access) && !(ownAccess && allows(caller.roles, ownAccess)))
    throw new HttpError(403, 'Forbidden');
}
