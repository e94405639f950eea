import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { PROGRAM, programEnv } from '../support/program.ts';
import { inTerminal } from '../support/pty.ts';
import { ADMIN_KEY, servedService } from '../support/service.ts';
import { PASSWORD, tokensOf } from '../support/sign-in.ts';

test('profiles are added, chosen, kept read-only and removed', async () => {
  const { url } = await servedService();
  const { handrail, given } = shell();
  await given(
    `profile add prod --url ${url}/ --read-only`,
    `profile add prod --url ${url} --if-not-exists`,
    'profile use prod',
  );
  await handrail('auth login --with-api-key', { input: ADMIN_KEY });
  expect((await handrail('profile list --json')).json.at(-1)).toEqual({
    name: 'prod',
    url,
    current: true,
    read_only: true,
    credential: 'api-key',
  });
  expect([(await handrail('task list')).code, (await handrail('task create t')).code]).toEqual([0, 2]);
  await given('profile remove prod --yes', `profile add prod --url ${url}`);
  expect((await handrail('task create t')).err).toContain('on local');
  expect((await handrail('task list --profile prod')).code).toBe(4);
});

test.each([
  ['profile add local --url https://a.example', /already exists/],
  ['profile add ../x --url https://a.example', /letters, digits/],
  ['profile add x --url http://a.example', /--allow-http/],
  ['profile use nowhere', /no profile/],
  ['profile remove local --yes', /no saved profile/],
  ['auth login', /has no sign-in/],
])('%s is exit 2', async (line, message) => {
  expect(await shell().handrail(line)).toMatchObject({ code: 2, err: expect.stringMatching(message) });
});

test('a damaged file is named, and the embedded service can still be reached', async () => {
  const { handrail, home } = shell();
  writeFileSync(join(home, 'profiles.json'), '{"current": ');
  expect(await handrail('task list')).toMatchObject({
    code: 2,
    err: expect.stringContaining('profiles.json is damaged'),
  });
  expect((await handrail('task list --profile local')).code).toBe(0);
});

test('the first admin is made on the command line, and can sign in', async () => {
  const service = await servedService({ adminKey: undefined });
  const { handrail } = shell();
  const user = (line, input = PASSWORD) => handrail(`user ${line} --database ${service.database}`, { input });
  expect((await user('create ada@example.com --role ORG-ADMIN', 'short')).code).toBe(2);
  expect((await user('create ada@example.com --role org-admin')).code).toBe(0);
  expect((await user('create ADA@example.com --role org-admin')).code).toBe(2);
  const { access_token: key } = await tokensOf(service, 'ada');
  expect((await service.request('POST', '/auth/api_keys/', { key, body: {} })).status).toBe(200);
  expect((await user('delete ada@example.com --yes')).err).toMatch(/last admin must stay/);
});

test('on a terminal a key is asked for and never shown', async () => {
  const { url } = await servedService();
  const screen = inTerminal(
    process.execPath,
    [PROGRAM, 'auth', 'login', '--url', url, '--with-api-key'],
    programEnv(shell().home),
  );
  await screen.shows('API key:');
  screen.press(`${ADMIN_KEY}x\x7f\r`);
  expect(await screen.exited).toBe(0);
  expect(screen.text).toContain('*'.repeat(ADMIN_KEY.length));
  expect(screen.raw).not.toContain(ADMIN_KEY.slice(0, 8));
});
