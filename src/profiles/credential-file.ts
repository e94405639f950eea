import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Folders } from '../config/paths.ts';
import { readSaved } from '../config/saved-file.ts';
import type { RemoteTarget } from '../config/target.ts';

export interface Person {
  readonly firstName?: string | undefined;
  readonly lastName?: string | undefined;
  readonly email?: string | undefined;
}

/** What is kept of a provider's description, so that renewing takes one call. */
export type Endpoints = {
  readonly issuer: string;
  readonly token_endpoint?: string | undefined;
  readonly revocation_endpoint?: string | undefined;
  readonly id_token_signing_alg_values_supported?: string[] | undefined;
  readonly token_endpoint_auth_methods_supported?: string[] | undefined;
};

/** What a provider is asked for, so that its tokens are for the server. */
export type Asking = { readonly scope?: string; readonly audience?: string };

export interface Tokens {
  /** Whether a user signed in with a code, or a program with its client secret. */
  readonly kind: 'user' | 'client';
  readonly provider: Endpoints;
  readonly clientId: string;
  readonly accessToken: string;
  /** By this machine's clock. Absent where the provider did not say. */
  readonly expiresAt?: number | undefined;
  readonly refreshToken?: string | undefined;
  readonly secret?: string | undefined;
  /** A client asks again with each token. */
  readonly asking?: Asking | undefined;
  readonly person?: Person | undefined;
}

export type Credential = { readonly kind: 'api-key'; readonly key: string } | Tokens;

/** A file for each profile, so that one slow renewal holds up no other. A client from the environment gets one for its token. */
export function credentialFile(
  folders: Folders,
  { profile, url, issuer, given, scope, audience }: RemoteTarget,
): string {
  if (given?.kind !== 'client') return join(folders.config, 'credentials', `${profile}.json`);
  const name = createHash('sha256')
    .update(JSON.stringify([url, issuer, given, scope, audience]))
    .digest('hex')
    .slice(0, 32);
  return join(folders.data, 'tokens', `${name}.json`);
}

/** The target's credential, if it was stored for this very URL. */
export function readCredential(folders: Folders, target: RemoteTarget): Credential | undefined {
  if (target.given?.kind === 'api-key') return target.given;
  const { url, ...credential } =
    readSaved(credentialFile(folders, target), 'Sign in again with: handrail auth login') ?? {};
  return url === target.url ? (credential as unknown as Credential) : undefined;
}

export function bearerOf(credential: Credential | undefined): string | undefined {
  return credential?.kind === 'api-key' ? credential.key : credential?.accessToken;
}
