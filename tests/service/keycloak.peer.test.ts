import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { formBrowser } from '../support/browser.ts';
import { shell } from '../support/cli.ts';
import { startKeycloak } from '../support/keycloak.ts';
import { servedService } from '../support/service.ts';
import { loginWith, PASSWORD } from '../support/sign-in.ts';

const GRANT_ON = { 'oauth2.device.authorization.grant.enabled': 'true' };

/** Laid out as an Arthur engine does it: public clients NAME-api and NAME-ui, and none called NAME. */
const realm = (name: string, attributes: object) => ({
  realm: name,
  enabled: true,
  revokeRefreshToken: true,
  oauth2DevicePollingInterval: 1,
  roles: { realm: [{ name: 'TASK-ADMIN' }, { name: 'ORG-AUDITOR' }] },
  clients: [
    { clientId: 'engine-api', publicClient: true, directAccessGrantsEnabled: true, attributes },
    { clientId: 'engine-ui', publicClient: true },
    { clientId: 'engine', secret: 'ci-secret', serviceAccountsEnabled: true },
  ],
  users: [
    {
      ...{ username: 'ada', email: 'ada@example.com', firstName: 'Ada', lastName: 'Moss', enabled: true },
      credentials: [{ type: 'password', value: PASSWORD }],
      realmRoles: ['TASK-ADMIN'],
    },
    {
      username: 'service-account-engine',
      serviceAccountClientId: 'engine',
      enabled: true,
      realmRoles: ['ORG-AUDITOR'],
    },
  ],
});

let keycloak;
const serviceOf = (name) => servedService({ issuer: `${keycloak}/realms/${name}`, clientId: 'engine' });

beforeAll(async () => {
  const pkce = { ...GRANT_ON, 'pkce.code.challenge.method': 'S256' };
  keycloak = await startKeycloak([realm('on', GRANT_ON), realm('off', {}), realm('pkce', pkce)]);
}, 600_000);

const answering = (consent) => async (link) =>
  (await (await formBrowser()(link)).submit({ username: 'ada', password: PASSWORD })).submit(consent);

test.each(['on', 'pkce'])('realm %s: login, refresh and logout', async (name) => {
  const service = await serviceOf(name);
  const { handrail, home } = shell();
  const login = await loginWith(handrail, `auth login --url ${service.url} --profile kc`, answering({ accept: 'Yes' }));
  expect(login).toMatchObject({ code: 0, err: expect.stringContaining('as Ada Moss (TASK-ADMIN') });

  const file = join(home, 'credentials', 'kc.json');
  const first = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...first, expiresAt: 0 }));
  expect((await handrail('task create t')).code).toBe(0);
  const renewed = JSON.parse(readFileSync(file, 'utf8'));
  expect(renewed.refreshToken).not.toBe(first.refreshToken);

  await handrail('auth logout');
  writeFileSync(file, JSON.stringify({ ...renewed, expiresAt: 0 }));
  expect(await handrail('auth token')).toMatchObject({ code: 4, err: expect.stringContaining('revoked') });
});

test('with the grant off, the switch is named and a key is offered', async () => {
  expect(await shell().handrail(`auth login --url ${(await serviceOf('off')).url}`)).toMatchObject({
    code: 4,
    err: expect.stringMatching(/realm off > Clients > engine-api .*Device Authorization Grant.*--with-api-key/),
  });
});

test('a refused consent is a denial', async () => {
  const line = `auth login --url ${(await serviceOf('on')).url}`;
  expect((await loginWith(shell().handrail, line, answering({ cancel: 'No' }))).err).toContain('denied');
});

test('client credentials work', async () => {
  const env = {
    HANDRAIL_URL: (await serviceOf('on')).url,
    HANDRAIL_CLIENT_ID: 'engine',
    HANDRAIL_CLIENT_SECRET: 'ci-secret',
  };
  expect((await shell(env).handrail('auth status --json')).json.roles).toContain('ORG-AUDITOR');
});

test("an ID token, and another realm's access token, are refused", async () => {
  const body = new URLSearchParams({
    grant_type: 'password',
    client_id: 'engine-api',
    username: 'ada',
    password: PASSWORD,
    scope: 'openid',
  });
  const tokens = await (
    await fetch(`${keycloak}/realms/on/protocol/openid-connect/token`, { method: 'POST', body })
  ).json();
  const status = async (name, key) => (await (await serviceOf(name)).request('GET', '/users/me', { key })).status;
  expect([
    await status('on', tokens.access_token),
    await status('on', tokens.id_token),
    await status('off', tokens.access_token),
  ]).toEqual([200, 401, 401]);
});
