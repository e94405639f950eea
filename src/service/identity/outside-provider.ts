import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey } from 'jose';
import type { AuthConfig } from '../../api/account/users.ts';
import { discover, type Reach, webFetch } from '../../net/provider.ts';
import type { Store } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';
import type { SignIn } from './caller.ts';
import { type ClaimRules, requireOurAccessToken, rolesIn } from './outside-claims.ts';
import { AUDIENCE, tokenVerifier } from './tokens.ts';

// A token signed with an unknown key makes us ask for the keys again, at most this often.
const KEY_COOLDOWN_MS = 1000;

export interface OutsideProvider extends ClaimRules {
  readonly issuer: string;
  /** What a client must ask for to get a token for this service. */
  readonly scope?: string | undefined;
}

function configOf({ issuer, clientId = AUDIENCE, scope, audience }: OutsideProvider): AuthConfig {
  const [, url, realm] = /^(.*)\/realms\/([^/]+)$/.exec(issuer) ?? [];
  const place = url && realm ? { url, realm: decodeURIComponent(realm) } : { url: issuer, realm: '', issuer };
  return { ...place, clientId, scope, audience };
}

/** Trusts the access tokens of another provider. While that cannot be reached, API keys still work. */
export function outsideProvider(
  store: Store,
  provider: OutsideProvider,
  reach: Reach,
  onUnreachable: (error: unknown) => void,
): SignIn {
  let published: Promise<JWTVerifyGetKey> | undefined;
  const keys = () => {
    published ??= discover(provider.issuer, reach)
      .then(({ jwks_uri = '' }) =>
        createRemoteJWKSet(new URL(jwks_uri), { cooldownDuration: KEY_COOLDOWN_MS, [customFetch]: webFetch(reach) }),
      )
      .catch((error: unknown) => {
        published = undefined;
        throw error;
      });
    return published;
  };
  keys().catch(onUnreachable);

  const keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      return await (await keys())(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      onUnreachable(error);
      throw new HttpError(
        503,
        'The sign-in provider cannot be reached, so the token cannot be checked. Try again later.',
      );
    }
  };
  const bare = provider.issuer.replace(/\/$/, '');
  const verify = tokenVerifier(keyFor, { issuer: [bare, `${bare}/`] });

  return {
    outsideIssuer: provider.issuer,
    config: () => configOf(provider),
    async identify(token) {
      const claims = await verify(token);
      requireOurAccessToken(token, claims, provider);
      const email = typeof claims.email === 'string' ? claims.email : null;
      // Membership goes by address, so only one that the provider vouches for counts.
      const vouched = claims.email_verified === true ? (email?.toLowerCase() ?? null) : null;
      return {
        id: String(claims.sub),
        email,
        kind: 'user',
        who: {
          kind: 'sso',
          email: vouched,
          organisation: store.defaultScope.organisation,
          roles: rolesIn(claims, provider),
        },
      };
    },
  };
}
