import type { IncomingMessage, ServerResponse } from 'node:http';
import { createLocalJWKSet, type JWTVerifyGetKey } from 'jose';
import QuickLRU from 'quick-lru';
import { findCredentialOwner } from '../../../store/account/credential-owner.ts';
import type { Store } from '../../../store/store.ts';
import type { SignIn } from '../caller.ts';
import { AUDIENCE, tokenVerifier } from '../tokens.ts';
import { CLIENT_ID, REALM, REALM_PATH } from './names.ts';
import { providerSecrets } from './secrets.ts';

const REMEMBERED_ADDRESSES = 16;
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i;

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface OwnProviderOptions {
  /** Where users reach the service. Without it, that is wherever each request was addressed. */
  readonly publicUrl: string | undefined;
  readonly signUpTerms?: string | undefined;
  readonly accessTokenSeconds?: number | undefined;
  onFault(error: unknown): void;
}

export interface OwnProvider extends SignIn {
  /** Answers the requests under the realm's path. */
  readonly listener: Listener;
}

/** Keeps what a loader gives, but not its failure. */
function kept<T>(cache: Map<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
  const known = cache.get(key);
  if (known) return known;
  const loading = load();
  cache.set(key, loading);
  loading.catch(() => cache.delete(key));
  return loading;
}

/** The service as its own OpenID provider. All that it knows is in the store, so any replica can take any step. */
export function ownProvider(store: Store, options: OwnProviderOptions): OwnProvider {
  const { publicUrl, onFault } = options;
  const keySets = new Map<string, Promise<JWTVerifyGetKey>>();
  const listeners = new QuickLRU<string, Promise<Listener>>({ maxSize: REMEMBERED_ADDRESSES });
  const keySet = () =>
    kept(keySets, '', async () => createLocalJWKSet({ keys: [(await providerSecrets(store)).publicKey] }));
  // Only this store has the key, which says more than an issuer could: that differs with the address used.
  const verify = tokenVerifier(async (header, token) => (await keySet())(header, token), {
    audience: AUDIENCE,
    typ: 'at+jwt',
  });

  return {
    publicUrl,
    signUpTerms: options.signUpTerms,
    config: (request) => ({ url: publicUrl ?? new URL(request.url).origin, realm: REALM, clientId: CLIENT_ID }),

    // The store is asked each time, so a logout, a new password or a removal counts at once on every replica.
    async identify(token) {
      const claims = await verify(token);
      if (typeof claims.sid !== 'string') {
        const key = await findCredentialOwner(store.db, 'key id', String(claims.sub));
        return key && { ...key, kind: 'api-key', who: { kind: 'key', id: key.id } };
      }
      const user = await findCredentialOwner(store.db, 'grant', claims.sid);
      return user && { ...user, kind: 'user', who: { kind: 'user', id: user.id } };
    },

    async listener(request, response) {
      const { host = '' } = request.headers;
      if (!publicUrl && !(HOST.test(host) && URL.canParse(`http://${host}`))) return void response.writeHead(400).end();
      const issuer = new URL(`${publicUrl ?? `http://${host}`}${REALM_PATH}`);
      try {
        const listener = await kept(listeners, issuer.href, async () =>
          (await import('./provider.ts')).providerListener(store, issuer, options),
        );
        await listener(request, response);
      } catch (error) {
        onFault(error);
        response.writeHead(503).end();
      }
    },
  };
}
