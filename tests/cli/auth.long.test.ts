import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { fakeServer, sendJson } from '../support/fake-server.ts';
import { scriptedProvider } from '../support/outside-provider.ts';
import { programEnv, runProgram } from '../support/program.ts';
import { ADMIN_KEY, servedService } from '../support/service.ts';
import { addUser, approve, loginWith, PASSWORD, signInForm } from '../support/sign-in.ts';

let service;
beforeAll(async () => {
  service = await servedService();
  await addUser(service, 'ada', ['TASK-ADMIN'], { firstName: 'Ada', lastName: 'Moss' });
});

async function signedIn() {
  const session = shell();
  const login = await loginWith(session.handrail, `auth login --url ${service.url} --profile prod`, (link) =>
    approve(link, 'ada'),
  );
  const file = join(session.home, 'credentials', 'prod.json');
  const expire = () =>
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), expiresAt: Date.now() + 9000 }));
  return { ...session, login, file, expire };
}

test('login, status, token and logout', async () => {
  const { handrail, login, file } = await signedIn();
  expect(login).toMatchObject({
    code: 0,
    err: expect.stringMatching(/█.*enter the code.*as Ada Moss \(TASK-ADMIN\)/s),
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await handrail('auth status --json')).json).toMatchObject({
    profile: 'prod',
    email: 'ada@example.com',
    is_admin: true,
  });
  const [key] = (await handrail('auth token')).lines;
  const created = await handrail('task create t --verbose');
  expect(created.err).toContain(`on prod (${service.url})`);
  expect(created.err + login.err).not.toContain(key);
  expect((await handrail('doctor')).out).toMatch(/Provider\tPass.*Credential\tPass\ta sign-in.*Identity\tPass/s);

  await handrail('auth logout');
  expect((await service.request('GET', '/users/me', { key })).status).toBe(401);
  for (const line of ['task list', 'auth status', 'auth token'])
    expect(await handrail(line)).toMatchObject({ code: 4, err: expect.stringContaining('auth login --profile prod') });
});

test('a denial is exit 4 and saves nothing', async () => {
  const { handrail } = shell();
  const deny = async (link) => (await signInForm(link)).submit({ abort: 'yes' });
  expect(await loginWith(handrail, `auth login --url ${service.url}`, deny)).toMatchObject({
    code: 4,
    err: expect.stringContaining('denied'),
  });
  expect((await handrail('profile list --jq length')).out).toBe('2\n');
});

test('eight commands that start with an expiring token all succeed, and the profile stays signed in', async () => {
  const { handrail, home, expire } = await signedIn();
  const before = (await handrail('auth token')).out;
  expire();
  const runs = await Promise.all(Array.from({ length: 8 }, () => runProgram(['auth', 'token'], programEnv(home))));
  expect(runs.map(({ code, out }) => [code, out])).toEqual(Array(8).fill([0, runs[0].out]));
  expect(runs[0].out).not.toBe(before);
  expire();
  expect((await handrail('task list')).code).toBe(0);
});

test('a refresh that is refused is exit 4', async () => {
  const { handrail, expire } = await signedIn();
  const { user_id } = (await handrail('auth status --json')).json;
  await service.request('POST', `/users/${user_id}/reset_password`, { body: { password: PASSWORD } });
  expire();
  expect(await handrail('task list')).toMatchObject({
    code: 4,
    err: expect.stringContaining('expired or was revoked'),
  });
});

test('an API key is tried before it is saved, and goes only to its own URL', async () => {
  const { handrail, home } = shell();
  const login = (input) => handrail(`auth login --url ${service.url} --profile prod --with-api-key`, { input });
  expect([(await login('wrong\n')).code, (await login('')).code, (await login(`${ADMIN_KEY}\r\n`)).code]).toEqual([
    4, 2, 0,
  ]);
  expect((await handrail('task list')).code).toBe(0);

  const seen = [];
  const other = await fakeServer((request, response) =>
    sendJson(response, [], seen.push(request.headers.authorization) && 401),
  );
  await handrail(`task list --url ${other.url}`);
  const profiles = join(home, 'profiles.json');
  writeFileSync(profiles, readFileSync(profiles, 'utf8').replace(service.url, other.url));
  await handrail('task list');
  expect(seen).toEqual([undefined, undefined]);
});

test('client credentials from the environment need no login, and their secret is not stored', async () => {
  const { id, key } = (await service.request('POST', '/auth/api_keys/', { body: { roles: ['ORG-AUDITOR'] } })).body;
  const { handrail, home } = shell({ HANDRAIL_URL: service.url, HANDRAIL_CLIENT_ID: id, HANDRAIL_CLIENT_SECRET: key });
  expect((await handrail('auth status --json')).json.roles).toEqual(['ORG-AUDITOR']);
  const [saved] = readdirSync(join(home, 'tokens'));
  expect(readFileSync(join(home, 'tokens', saved), 'utf8')).not.toContain(key);
  expect(await handrail('task list', { env: { HANDRAIL_CLIENT_SECRET: 'wrong' } })).toMatchObject({
    code: 4,
    err: expect.stringContaining('refused the client'),
  });
});

test('a server in API-only mode offers a key instead', async () => {
  const { url } = await fakeServer((_, response) => sendJson(response, { detail: 'Not Found' }, 404));
  expect(await shell().handrail(`auth login --url ${url}`)).toMatchObject({
    code: 4,
    err: expect.stringMatching(/API-only.*--with-api-key/),
  });
});

describe.concurrent("a provider's pace", () => {
  async function loginAgainst(started: object, ...refusals: string[]) {
    const provider = await scriptedProvider({
      '/device': () => ({
        device_code: 'd',
        user_code: 'U',
        verification_uri: provider.url,
        expires_in: 50,
        ...started,
      }),
      '/token': async () =>
        refusals.length > 0
          ? { error: refusals.shift() }
          : { access_token: await provider.token(), token_type: 'Bearer', expires_in: 300 },
    });
    const { url } = await servedService({ issuer: provider.url });
    const { handrail } = shell();
    const { code, err } = await handrail(`auth login --url ${url}`);
    const calls = provider.calls.filter(({ path }) => ['/device', '/token'].includes(path));
    return { code, err, handrail, provider, calls, waits: calls.slice(1).map(({ at }, index) => at - calls[index].at) };
  }

  test('is 5 s where it names none; PKCE is sent; and a fresh token needs no call', async () => {
    const { code, waits, calls, handrail, provider } = await loginAgainst({});
    expect([code, waits[0] > 4900]).toEqual([0, true]);
    expect(calls[0].form.code_challenge).toBe(
      createHash('sha256').update(calls[1].form.code_verifier).digest('base64url'),
    );
    const before = provider.calls.length;
    expect([(await handrail('task list')).code, provider.calls.length]).toEqual([0, before]);
  });

  test('slows by 5 s when it says so', async () => {
    const { code, waits } = await loginAgainst({ interval: 1 }, 'slow_down');
    expect([code, waits[1] > 5900]).toEqual([0, true]);
  });

  test.each([
    [{ interval: 1 }, 'expired_token'],
    [{ interval: 1, expires_in: 1 }, 'authorization_pending'],
  ])('ends when the code expires: %j %s', async (started, refusal) => {
    expect(await loginAgainst(started, refusal, refusal)).toMatchObject({
      code: 4,
      err: expect.stringContaining('code expired'),
    });
  });
});
