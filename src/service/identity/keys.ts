import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { activeKeyByHash } from '../../store/api-keys.ts';
import type { Store } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';
import type { Authenticate } from './caller.ts';

export function newSecret(): string {
  return `hr_${randomBytes(32).toString('base64url')}`;
}

/** A secret is 256 random bits, so a fast hash is enough to make the stored value useless. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

/** Accepts the admin key and the active created keys, as bearer tokens. Cookies are never read. */
export function keyAuthenticator(store: Store, adminKey: string | undefined): Authenticate {
  const adminHash = adminKey === undefined ? undefined : Buffer.from(hashOf(adminKey));
  return async (request) => {
    const secret = /^Bearer +(\S.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (secret === undefined) throw new HttpError(401, 'Requires authentication');
    const hash = hashOf(secret);
    if (adminHash && timingSafeEqual(adminHash, Buffer.from(hash))) {
      return { id: 'master-key', kind: 'admin-key', roles: ['ADMIN-KEY', 'ORG-ADMIN'], scope: store.defaultScope };
    }
    const key = await activeKeyByHash(store, hash);
    if (!key) throw new HttpError(401, 'Bad credentials');
    return { ...key, kind: 'api-key' };
  };
}
