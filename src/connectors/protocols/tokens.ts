import { SignJWT } from 'jose';
import * as z from 'zod';
import type { ConnectorAccess, Request } from '../kind.ts';
import { serviceAccountIn } from '../secrets.ts';
import { type Headers, Remote } from './remote.ts';

const RENEW_BEFORE_MS = 60_000;

const Granted = z.object({ access_token: z.string(), expires_in: z.coerce.number().default(3600) });

interface Grant {
  readonly form: Record<string, string>;
  readonly headers?: Headers;
}

/** Gives what signs requests with an OAuth token, which is renewed shortly before it ends. */
export function tokenSigner(
  access: ConnectorAccess,
  url: string,
  grant: () => Grant | Promise<Grant>,
): () => Promise<Headers> {
  const issuer = new Remote(access, { name: `The sign-in at ${new URL(url).host}` });
  let token = '';
  let renewAt = 0;
  return async () => {
    if (Date.now() >= renewAt) {
      const { form, headers } = await grant();
      const request: Request = {
        method: 'POST',
        headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
        body: String(new URLSearchParams(form)),
      };
      const { access_token, expires_in } = await issuer.read(await issuer.send(url, request), Granted);
      token = access_token;
      renewAt = Date.now() + expires_in * 1000 - RENEW_BEFORE_MS;
    }
    return { authorization: `Bearer ${token}` };
  };
}

/** Signs in as the Google service account whose key is the connector's secret. */
export function googleSigner(access: ConnectorAccess, scope: string): () => Promise<Headers> {
  const { client_email, private_key_id, token_uri, key } = serviceAccountIn(access.secret);
  return tokenSigner(access, token_uri, async () => {
    const assertion = await new SignJWT({ scope: `https://www.googleapis.com/auth/${scope}` })
      .setProtectedHeader({ alg: 'RS256', typ: 'JWT', kid: private_key_id })
      .setIssuer(client_email)
      .setAudience(token_uri)
      .setIssuedAt()
      .setExpirationTime('30m')
      .sign(key);
    return { form: { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion } };
  });
}
