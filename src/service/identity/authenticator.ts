import { timingSafeEqual } from 'node:crypto';
import { activeKeyBy } from '../../store/identity/api-keys.ts';
import type { Store } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';
import type { Authenticate, Caller, SignIn } from './caller.ts';
import { hashOf } from './keys.ts';

/** Accepts the admin key, the active created keys and the provider's access tokens, as bearer tokens. Cookies are never read. */
export function authenticator(store: Store, adminKey: string | undefined, signIn: SignIn): Authenticate {
  const adminHash = adminKey === undefined ? undefined : Buffer.from(hashOf(adminKey));

  async function holderOf(secret: string): Promise<Caller | undefined> {
    const hash = hashOf(secret);
    if (adminHash && timingSafeEqual(adminHash, Buffer.from(hash))) {
      return { id: 'master-key', kind: 'admin-key', roles: ['ADMIN-KEY', 'ORG-ADMIN'], scope: store.defaultScope };
    }
    // A created key has no dot, and a token has two.
    if (secret.includes('.')) return signIn.holderOf(secret);
    const key = await activeKeyBy(store, 'hash', hash);
    return key && { ...key, kind: 'api-key' };
  }

  return async (request) => {
    const secret = /^Bearer +(\S.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (secret === undefined) throw new HttpError(401, 'Requires authentication');
    const caller = await holderOf(secret);
    if (!caller) throw new HttpError(401, 'Bad credentials');
    return caller;
  };
}
