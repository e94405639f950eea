import { UnsecuredJWT } from 'jose';
import { beforeAll, expect, test } from 'vitest';
import { closedAddress } from '../support/fake-server.ts';
import { scriptedProvider, signingKey } from '../support/outside-provider.ts';
import { servedService } from '../support/service.ts';

let provider;
let service;
const me = async (token, at = service) => at.request('GET', '/users/me', { key: await token });

beforeAll(async () => {
  provider = await scriptedProvider();
  service = await servedService({ issuer: provider.url });
});

test("takes a token's roles in any case, but never the admin key's", async () => {
  const token = provider.token({ realm_access: { roles: ['org-auditor', 'admin-key', 7] } });
  expect((await me(token)).body).toMatchObject({ user_id: 'sam', roles: ['ORG-AUDITOR'] });
});

test.each([
  ['another issuer', { iss: 'https://elsewhere.example' }],
  ['another audience', { aud: 'billing' }],
  ['another client and no audience', { aud: 'account', azp: 'billing' }],
  ['an expiry in the past', { exp: 1_000_000 }],
  ['no expiry', { exp: undefined }],
  ['a start in the future', { nbf: 4_000_000_000 }],
  ["Keycloak's mark of an ID token", { typ: 'ID' }],
  ["an ID token's claims", { at_hash: 'x' }],
  ['the client as its audience, and nothing to show that it is no ID token', { scope: undefined }],
  ['our client, but the audience of another API', { aud: 'billing', azp: 'handrail' }],
])('refuses a token with %s', async (_, claims) => {
  expect((await me(provider.token(claims))).status).toBe(401);
});

test('refuses a foreign signature, no signature, and the published key used as a shared secret', async () => {
  const [{ jwk }] = provider.keys;
  const tokens = [
    provider.token({}, { ...(await signingKey()), jwk }),
    new UnsecuredJWT({ iss: provider.url, aud: 'handrail', sub: 'sam', exp: 4_000_000_000 }).encode(),
    provider.token({}, { privateKey: Buffer.from(jwk.n, 'base64url'), jwk: { ...jwk, alg: 'HS256' } }),
    'not.a.token',
  ];
  for (const token of tokens) expect((await me(token)).status).toBe(401);
});

test('follows a rotation of the keys', async () => {
  expect((await me(provider.token())).status).toBe(200);
  provider.keys.push(await signingKey());
  await expect.poll(async () => (await me(provider.token())).status, { timeout: 20_000 }).toBe(200);
});

test('while the provider is down a token gets 503, and keys still work', async () => {
  const alone = await servedService({ issuer: await closedAddress() });
  expect((await me(provider.token(), alone)).status).toBe(503);
  expect((await alone.request('GET', '/users/me')).status).toBe(200);
});

test('names the provider, and leaves users to it', async () => {
  expect((await service.request('GET', '/auth/config', { key: '' })).body.issuer).toBe(provider.url);
  expect((await service.request('GET', '/users')).body.detail).toContain('managed at');
  expect((await service.request('GET', '/realms/handrail/device')).status).toBe(404);
});

test("takes a Keycloak user's token that names other clients as its audience", async () => {
  const claims = { typ: 'Bearer', aud: ['billing', 'account'] };
  expect((await me(provider.token({ ...claims, azp: 'handrail' }))).status).toBe(200);
  expect((await me(provider.token({ ...claims, azp: 'billing' }))).status).toBe(401);
});

test('the log says why a token was refused, and never holds the token', async () => {
  const own = await servedService({ issuer: provider.url });
  const tokens = await Promise.all(
    [{ aud: 'graph' }, { iss: 'https://other.example' }, { exp: 1 }, { nonce: 'n' }].map((claims) =>
      provider.token(claims),
    ),
  );
  for (const token of [...tokens, 'ya29.opaque'])
    expect((await me(token, own)).body).toEqual({ detail: 'Bad credentials' });
  await own.close();
  const log = own.logged.join('');
  expect(
    log
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).refused ?? []),
  ).toEqual([
    'The token\'s audience is "graph", not "handrail".',
    'The token\'s issuer is "https://other.example".',
    expect.stringContaining('"exp"'),
    expect.stringContaining('ID token'),
    expect.stringContaining('opaque'),
  ]);
  expect(log).not.toContain(tokens[0].split('.')[2]);
});

test.each([
  ['roles', { roles: ['Task-Admin'] }],
  ['https://example.com/roles', { 'https://example.com/roles': ['task-admin'] }],
  ['resource_access.app.roles', { resource_access: { app: { roles: 'task-admin' } } }],
])('takes roles from the claim %s, and from mapped groups only', async (rolesClaim, claims) => {
  const own = await servedService({
    issuer: provider.url,
    rolesClaim,
    groupRoles: [{ group: 'cn=audit', role: 'ORG-AUDITOR' }],
  });
  const token = provider.token({
    realm_access: { roles: ['org-admin'] },
    groups: ['cn=audit', 'ORG-ADMIN'],
    ...claims,
  });
  expect((await me(token, own)).body.roles.sort()).toEqual(['ORG-AUDITOR', 'TASK-ADMIN']);
});
