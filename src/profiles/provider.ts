import * as oidc from 'openid-client';
import { getAuthConfig } from '../api/account/users.ts';
import { Client } from '../client/client.ts';
import { hasStatus } from '../client/errors.ts';
import type { RemoteTarget } from '../config/target.ts';
import { causeOf, discover, type Reach, webFetch } from '../net/provider.ts';
import type { Asking, Endpoints, Person, Tokens } from './credential-file.ts';
import { SignInError } from './errors.ts';

export const KEY_INSTEAD = 'Or use an API key: handrail auth login --with-api-key';

export interface Provider {
  readonly metadata: oidc.ServerMetadata;
  /** The clients to try, best first. */
  readonly clientIds: readonly string[];
  readonly asking: Asking;
}

/** Where a server's users sign in: at the profile's issuer, or else where the server says. */
export async function findProvider(target: RemoteTarget, reach: Reach): Promise<Provider> {
  const server = new Client({ transport: reach.transport, baseUrl: target.url });
  const asked = !(target.issuer && target.clientId);
  const config = asked
    ? await server.call(getAuthConfig, {}).catch((error: unknown) => {
        if (!target.issuer && !hasStatus(error, 404)) throw error;
      })
    : undefined;
  const issuer =
    target.issuer ??
    config?.issuer ??
    (config && `${config.url.replace(/\/+$/, '')}/realms/${encodeURIComponent(config.realm)}`);
  if (!issuer || !URL.canParse(issuer)) {
    throw new SignInError(
      `${target.url} names no sign-in provider, as in API-only mode. Check the address, or pass --issuer. ${KEY_INSTEAD}`,
    );
  }
  // An Arthur engine makes the clients NAME-api and NAME-ui, and none under the name that it announces.
  const suffixes = config?.issuer ? ['', '-api', '-ui'] : ['-api', '-ui', ''];
  const clientIds = target.clientId
    ? [target.clientId]
    : suffixes.map((suffix) => (config?.clientId ?? 'handrail') + suffix);
  const scope = target.scope ?? config?.scope;
  const audience = target.audience ?? config?.audience;
  const asking = { ...(scope && { scope }), ...(audience && { audience }) };
  return { metadata: await discover(issuer, reach), clientIds, asking };
}

export function configurationOf(
  provider: Endpoints,
  clientId: string,
  reach: Reach,
  secret?: string,
): oidc.Configuration {
  const posts = provider.token_endpoint_auth_methods_supported?.includes('client_secret_post');
  const proof = secret === undefined ? oidc.None() : (posts ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret);
  const configuration = new oidc.Configuration(provider, clientId, undefined, proof);
  configuration[oidc.customFetch] = webFetch(reach);
  // Plain http is ruled on by webFetch.
  oidc.allowInsecureRequests(configuration);
  return configuration;
}

/** The OAuth error code with which a provider refused, if that is what happened. */
export function refusalOf(error: unknown): string | undefined {
  if (error instanceof oidc.ResponseBodyError) return error.error;
  return error instanceof oidc.WWWAuthenticateChallengeError ? 'invalid_client' : undefined;
}

function personIn(claims: oidc.IDToken | undefined): Person | undefined {
  const text = (claim: unknown) => (typeof claim === 'string' ? claim : undefined);
  return (
    claims && { firstName: text(claims.given_name), lastName: text(claims.family_name), email: text(claims.email) }
  );
}

/** A provider's answer as it is kept. What it leaves out stays as it was. */
export function tokensFrom(
  answer: oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers,
  before: Omit<Tokens, 'accessToken'>,
): Tokens {
  const {
    issuer,
    token_endpoint,
    revocation_endpoint,
    id_token_signing_alg_values_supported,
    token_endpoint_auth_methods_supported,
  } = before.provider;
  return {
    ...before,
    provider: {
      issuer,
      token_endpoint,
      revocation_endpoint,
      id_token_signing_alg_values_supported,
      token_endpoint_auth_methods_supported,
    },
    accessToken: answer.access_token,
    expiresAt: answer.expires_in === undefined ? undefined : Date.now() + answer.expires_in * 1000,
    refreshToken: answer.refresh_token ?? before.refreshToken,
    person: personIn(answer.claims()) ?? before.person,
  };
}

/** New tokens, for a client's secret or for a user's refresh token. A refusal is a SignInError. */
export async function renewTokens(tokens: Omit<Tokens, 'accessToken'>, reach: Reach): Promise<Tokens> {
  const { kind, provider, clientId, secret, refreshToken } = tokens;
  const configuration = configurationOf(provider, clientId, reach, secret);
  if (kind === 'user' && refreshToken === undefined) throw new SignInError('The provider gave no refresh token.');
  try {
    const asked =
      kind === 'client'
        ? oidc.clientCredentialsGrant(configuration, tokens.asking)
        : oidc.refreshTokenGrant(configuration, refreshToken ?? '');
    return tokensFrom(await asked, tokens);
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal || ['temporarily_unavailable', 'server_error'].includes(refusal)) throw causeOf(error);
    throw new SignInError(
      kind === 'client'
        ? `The provider refused the client "${clientId}" (${refusal}). Check its id and secret, that it may use client credentials, and the scope and audience.`
        : 'The sign-in has expired or was revoked.',
    );
  }
}

export async function clientTokens(
  target: RemoteTarget,
  { clientId, secret }: { clientId: string; secret: string },
  reach: Reach,
): Promise<Tokens> {
  const { metadata, asking } = await findProvider({ ...target, clientId }, reach);
  return renewTokens({ kind: 'client', provider: metadata, clientId, secret, asking }, reach);
}

/** Ends a user's sign-in at the provider. */
export async function revokeTokens(
  { provider, clientId, accessToken, refreshToken }: Tokens,
  reach: Reach,
): Promise<void> {
  if (!provider.revocation_endpoint) throw new Error('The sign-in provider cannot revoke tokens.');
  const hint = { token_type_hint: refreshToken ? 'refresh_token' : 'access_token' };
  await oidc
    .tokenRevocation(configurationOf(provider, clientId, reach), refreshToken ?? accessToken, hint)
    .catch((error: unknown) => {
      throw causeOf(error);
    });
}
