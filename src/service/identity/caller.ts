import { type Access, allows } from '../../api/permissions.ts';
import type { AuthConfig } from '../../api/users.ts';
import type { Scope } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';

export interface Caller {
  readonly id: string;
  readonly kind: 'local' | 'admin-key' | 'api-key' | 'user';
  readonly roles: readonly string[];
  readonly scope: Scope;
}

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
export function authorise(caller: Caller, access: Access): void {
  if (access === 'public' || access === 'signed-in') return;
  // As on an Arthur engine, a created key is no credential for the key routes, so a leaked key cannot mint more.
  if (caller.kind === 'api-key' && access.startsWith('keys:')) throw new HttpError(401, 'Bad credentials');
  if (!allows(caller.roles, access)) throw new HttpError(403, 'Forbidden');
}
