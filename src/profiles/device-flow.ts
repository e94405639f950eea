import * as oidc from 'openid-client';
import type { RemoteTarget } from '../config/target.ts';
import { causeOf, type Reach } from '../net/provider.ts';
import type { Tokens } from './credential-file.ts';
import { SignInError } from './errors.ts';
import { configurationOf, findProvider, KEY_INSTEAD, type Provider, refusalOf, tokensFrom } from './provider.ts';

const DROPPED_POLLS = 5;

/** What the user takes to a browser. */
export interface DeviceCode {
  readonly address: string;
  readonly code: string;
  /** The address with the code in it, where the provider gives one. */
  readonly link: string;
  readonly expiresAt: number;
}

const realmOf = (issuer: string) => /\/realms\/([^/]+)\/?$/.exec(issuer)?.[1];

function grantIsOff(issuer: string, clientId: string): SignInError {
  const realm = realmOf(issuer);
  const remedy = realm
    ? `In Keycloak's admin console, open realm ${realm} > Clients > ${clientId} > Settings > Capability config, and turn on "OAuth 2.0 Device Authorization Grant".`
    : `Ask its administrator to allow the device authorization grant.`;
  return new SignInError(`The client ${clientId} may not sign users in with a code. ${remedy} ${KEY_INSTEAD}`);
}

const WHY_NOT_GOOGLE =
  "Google's sign-in by code cannot be used: it needs a client secret on every machine, and gives access tokens that a server cannot verify. Let Keycloak, Auth0 or Okta sign your Google users in.";

/** Google alone answers with `verification_url`. The library then refuses the answer, and keeps it among the causes. */
function isGooglesAnswer(error: unknown): boolean {
  const { cause, body } = (error ?? {}) as { cause?: unknown; body?: { verification_url?: unknown } };
  return body?.verification_url !== undefined || (cause !== undefined && isGooglesAnswer(cause));
}

/** Starts a sign-in with the first client that the provider allows to. */
async function start({ metadata, clientIds, asking }: Provider, reach: Reach, verifier: string) {
  const { issuer, device_authorization_endpoint, scopes_supported = [] } = metadata;
  if (!device_authorization_endpoint) throw grantIsOff(issuer, clientIds[0] ?? '');
  // Keycloak gives a refresh token anyway, and refuses this scope to a user who lacks its role.
  const offline = !realmOf(issuer) && scopes_supported.includes('offline_access');
  const scopes = [
    'openid',
    'profile',
    'email',
    ...(offline ? ['offline_access'] : []),
    ...(asking.scope?.match(/\S+/g) ?? []),
  ];
  const request = {
    ...asking,
    scope: [...new Set(scopes)].join(' '),
    code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  };
  let switchedOff: string | undefined;
  for (const clientId of clientIds) {
    const configuration = configurationOf(metadata, clientId, reach);
    try {
      return { clientId, configuration, started: await oidc.initiateDeviceAuthorization(configuration, request) };
    } catch (error) {
      if (isGooglesAnswer(error)) throw new SignInError(`${WHY_NOT_GOOGLE} ${KEY_INSTEAD}`);
      const refusal = refusalOf(error);
      if (refusal === 'unauthorized_client') switchedOff ??= clientId;
      else if (refusal !== 'invalid_client') throw causeOf(error);
    }
  }
  if (switchedOff) throw grantIsOff(issuer, switchedOff);
  throw new SignInError(
    `${issuer} has no public client named ${clientIds.join(' or ')}. Name one with --client-id. ${KEY_INSTEAD}`,
  );
}

/** Signs a user in with a code. The library keeps to the provider's interval, and slows down when told to. */
export async function deviceFlow(
  target: RemoteTarget,
  reach: Reach,
  show: (code: DeviceCode) => void,
  signal: AbortSignal,
): Promise<Tokens> {
  const provider = await findProvider(target, reach);
  const verifier = oidc.randomPKCECodeVerifier();
  const { clientId, configuration, started } = await start(provider, reach, verifier);
  const { verification_uri: address, verification_uri_complete: link = address, user_code: code, expires_in } = started;
  signal.throwIfAborted();
  show({ address, link, code, expiresAt: Date.now() + expires_in * 1000 });

  const waiting = new AbortController();
  const stop = () => waiting.abort();
  const expiry = setTimeout(stop, Math.min(expires_in * 1000, 2 ** 31 - 1));
  signal.addEventListener('abort', stop);
  try {
    for (let dropped = 0; ; dropped++) {
      try {
        const answer = await oidc.pollDeviceAuthorizationGrant(
          configuration,
          started,
          { code_verifier: verifier },
          waiting,
        );
        return tokensFrom(answer, { kind: 'user', provider: provider.metadata, clientId });
      } catch (error) {
        signal.throwIfAborted();
        const refusal = refusalOf(error);
        if (waiting.signal.aborted || refusal === 'expired_token')
          throw new SignInError('The code expired before it was used. Sign in again.');
        if (refusal === 'access_denied') throw new SignInError('The sign-in was denied in the browser.');
        // A link that drops for a moment should not cost the user their code.
        const cause = causeOf(error);
        if (cause.name !== 'NetworkError' || dropped === DROPPED_POLLS)
          throw refusal ? new SignInError(cause.message) : cause;
      }
    }
  } finally {
    clearTimeout(expiry);
    signal.removeEventListener('abort', stop);
  }
}
