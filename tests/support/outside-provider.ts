import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { fakeServer, sendJson } from './fake-server.ts';

export async function signingKey() {
  const { privateKey, publicKey } = await generateKeyPair('RS256');
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: randomUUID(), alg: 'RS256' } };
}

/** An OpenID provider that signs any claims, and whose endpoints a test can make misbehave. */
export async function scriptedProvider(endpoints = {}) {
  const keys = [await signingKey()];
  const calls = [];
  const { url, close } = await fakeServer(async (request, response) => {
    const form = Object.fromEntries(new URLSearchParams(Buffer.concat(await request.toArray()).toString()));
    calls.push({ path: request.url, form, at: Date.now() });
    const answers = {
      '/.well-known/openid-configuration': () => ({
        issuer: url,
        jwks_uri: `${url}/keys`,
        token_endpoint: `${url}/token`,
        device_authorization_endpoint: `${url}/device`,
      }),
      '/keys': () => ({ keys: keys.map(({ jwk }) => jwk) }),
      ...endpoints,
    };
    const body = await answers[request.url](form);
    sendJson(response, body, body.error || body.errorCode ? 400 : 200);
  });

  function token(claims = {}, { privateKey, jwk } = keys.at(-1)) {
    const usual = { iss: url, aud: 'handrail', sub: 'sam', scope: 'openid', exp: Math.floor(Date.now() / 1000) + 300 };
    return new SignJWT({ ...usual, realm_access: { roles: ['task-admin'] }, ...claims })
      .setProtectedHeader({ alg: jwk.alg, kid: jwk.kid })
      .sign(privateKey);
  }
  return { url, close, keys, calls, token };
}
