import type { AuthConfig } from '../../api/account/users.ts';
import type { Operation } from '../../api/operation.ts';
import { allows, covers, type Level, mayDo, type Permission } from '../../api/permissions.ts';
import type { StoredPlace } from '../../store/account/places.ts';
import { type ProjectAccess, rolesAt, type Who } from '../../store/account/project-access.ts';
import type { Scope } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';

/** Whose credential it is. */
export interface Identified {
  readonly id: string;
  readonly email?: string | null | undefined;
  readonly kind: 'local' | 'admin-key' | 'api-key' | 'user' | 'data-plane';
  readonly who: Who;
  /** Of the store's rules and roles when the request came, where finding the credential told it. */
  readonly revision?: number;
}

export interface Caller extends Identified {
  readonly revision: number;
  /** In the current project. */
  readonly roles: readonly string[];
  readonly organisationRoles: readonly string[];
  readonly scope: Scope;
  /** Absent for someone who belongs to no organisation. */
  readonly projectAccess?: ProjectAccess | undefined;
}

/** Whose documents and conversations these are. With the kind, since a provider may give a user any id. */
export const ownerOf = ({ kind, id }: Caller): string => (kind === 'local' ? kind : `${kind}:${id}`);

export const actorOf = ({ kind, id, email }: Caller): string => email ?? (kind === 'api-key' ? `key ${id}` : id);

/** Says who sent a request, or throws a 401. */
export type Authenticate = (request: Request, operation?: Operation) => Promise<Caller>;

/** The provider that a served service's users sign in with: its own, or an outside one. */
export interface SignIn {
  readonly outsideIssuer?: string;
  /** Links in mail are built from this, and never from a request. */
  readonly publicUrl?: string | undefined;
  /** The address of the terms, where anyone may sign up. */
  readonly signUpTerms?: string | undefined;
  config(request: Request): AuthConfig;
  /** Whose access token this is, if it is a good one. */
  identify(token: string): Promise<Identified | undefined>;
}

export const denial = (): HttpError => new HttpError(403, 'You do not have permission to perform this action.');

/** Decides whether a caller may use a route. */
export function authorise(caller: Caller, { access, ownAccess, path }: Operation): void {
  if (access === 'public' || access === 'signed-in') return;
  if (access === 'data-plane') {
    if (caller.kind !== 'data-plane') throw denial();
    return;
  }
  // As on an Arthur engine, a created key is no credential for the key routes, so a leaked key cannot mint more.
  if (caller.kind === 'api-key' && access.startsWith('keys:')) throw new HttpError(401, 'Bad credentials');
  if (mayDo(caller, access) || (ownAccess && mayDo(caller, ownAccess))) return;
  throw path.startsWith('/api/handrail/') ? denial() : new HttpError(403, 'Forbidden');
}

export const rolesIn = ({ projectAccess }: Caller, { chain }: Pick<StoredPlace, 'chain'>): string[] =>
  rolesAt(projectAccess?.grants ?? new Map(), ...chain);

/** For what is done to a place that need not be the current project. */
export function requireAt(caller: Caller, place: StoredPlace, permission: Permission): void {
  if (!allows(rolesIn(caller, place), permission)) throw denial();
}

/** Nobody gives, or takes away, more than they hold. */
export function requireHeld(held: readonly string[], roles: readonly string[], level: Level): void {
  if (!roles.every((role) => covers(held, role, level))) throw denial();
}
