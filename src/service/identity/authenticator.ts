import { timingSafeEqual } from 'node:crypto';
import { findCredentialOwner } from '../../store/account/credential-owner.ts';
import { dataPlaneWith } from '../../store/connectors/data-planes.ts';
import type { Store } from '../../store/store.ts';
import { HttpError } from '../http-error.ts';
import type { Authenticate, Identified, SignIn } from './caller.ts';
import { projectChooser } from './choose-project.ts';
import { hashOf } from './keys.ts';
import { CredentialRefused } from './tokens.ts';

/** Accepts the admin key, the active created keys and the provider's access tokens, as bearer tokens. Cookies are never read. */
export function authenticator(store: Store, adminKey: string | undefined, signIn: SignIn): Authenticate {
  const adminHash = adminKey === undefined ? undefined : Buffer.from(hashOf(adminKey));

  async function identify(secret: string): Promise<Identified | undefined> {
    const hash = hashOf(secret);
    if (adminHash && timingSafeEqual(adminHash, Buffer.from(hash))) {
      return { id: 'master-key', kind: 'admin-key', who: { kind: 'operator' } };
    }
    // A created key has no dot, and a token has two.
    if (secret.includes('.')) return signIn.identify(secret);
    const key = await findCredentialOwner(store.db, 'key hash', hash);
    return key && { id: key.id, revision: key.revision, kind: 'api-key', who: { kind: 'key', id: key.id } };
  }

  /** Only a worker's routes ask for this, so its credential is unknown to all the others. */
  async function identifyDataPlane(secret: string): Promise<Identified> {
    const id = await dataPlaneWith(store.db, hashOf(secret));
    if (!id) throw new CredentialRefused("It is no data plane's secret.");
    return { id, kind: 'data-plane', who: { kind: 'data-plane', id } };
  }

  const chooseProject = projectChooser(store);
  return async (request, operation) => {
    const bearer = /^Bearer +(\S.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    const secret = bearer ?? (operation?.keyHeader && request.headers.get(operation.keyHeader));
    if (!secret) throw new HttpError(401, 'Requires authentication');
    const caller = await (operation?.access === 'data-plane' ? identifyDataPlane : identify)(secret);
    if (!caller)
      throw new CredentialRefused('It is no active key and no current token. An opaque token looks like this.');
    return chooseProject(caller, request);
  };
}
