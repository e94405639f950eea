import { beforeAll, expect, test } from 'vitest';
import { formBrowser } from '../support/browser.ts';
import { servedService, storedText } from '../support/service.ts';
import { addUser, approve, askProvider, PASSWORD, signInForm, startCode, tokensOf } from '../support/sign-in.ts';

let service;
const statusWith = async (key: string) => (await service.request('GET', '/users/me', { key })).status;
const refresh = (refresh_token) => askProvider(service, '/token', { grant_type: 'refresh_token', refresh_token });

beforeAll(async () => {
  service = await servedService();
  await addUser(service, 'ada', ['TASK-ADMIN']);
});

test('a code waits, is approved, and gives one set of tokens', async () => {
  const { link, poll, user_code } = await startCode(service);
  expect((await poll()).error).toBe('authorization_pending');
  expect((await formBrowser()(link)).html).toContain(user_code);
  expect((await approve(link, 'ADA')).html).toContain('Signed in');
  const { access_token, id_token } = await poll();
  expect((await service.request('GET', '/users/me', { key: access_token })).body.roles).toEqual(['TASK-ADMIN']);
  expect(await statusWith(id_token)).toBe(401);
  const cookie = `ACCESS_TOKEN=${access_token}`;
  expect((await service.request('GET', '/users/me', { key: '', headers: { cookie } })).status).toBe(401);
  expect((await poll()).error).toBe('invalid_grant');
});

test('a password is stored under scrypt only', async () => {
  const stored = await storedText(service.database, 'users');
  expect(stored).toContain('scrypt$');
  expect(stored).not.toContain(PASSWORD);
});

test.each([
  ['the confirm page', (link) => formBrowser()(link)],
  ['the sign-in form', signInForm],
])('can be denied on %s', async (_, reach) => {
  const { link, poll } = await startCode(service);
  expect((await (await reach(link)).submit({ abort: 'yes' })).html).toContain('Sign-in refused');
  expect((await poll()).error).toBe('access_denied');
});

test('a refresh token rotates, and using the old one again ends the sign-in', async () => {
  const first = await tokensOf(service, 'ada');
  const second = await refresh(first.refresh_token);
  expect(await statusWith(second.access_token)).toBe(200);
  expect((await refresh(first.refresh_token)).error).toBe('invalid_grant');
  expect(await statusWith(second.access_token)).toBe(401);
});

test.each([
  ['revoking', (_, token) => askProvider(service, '/token/revocation', { token })],
  [
    'a new password',
    (id) => service.request('POST', `/users/${id}/reset_password`, { body: { password: 'x'.repeat(10) } }),
  ],
  ['deleting the user', (id) => service.request('DELETE', `/users/${id}`)],
])('%s ends a sign-in at once', async (name, end) => {
  const { id } = await addUser(service, name.replaceAll(' ', '-'), ['ORG-AUDITOR']);
  const { access_token, refresh_token } = await tokensOf(service, name.replaceAll(' ', '-'));
  expect(await statusWith(access_token)).toBe(200);
  expect((await end(id, refresh_token)).status).toBe(200);
  expect([await statusWith(access_token), (await refresh(refresh_token)).error]).toEqual([401, 'invalid_grant']);
});

test('a temporary password must be replaced before the code is approved', async () => {
  await addUser(service, 'new', ['CHAT-USER'], { temporary: true });
  const { link, poll } = await startCode(service);
  const form = await approve(link, 'new');
  expect((await poll()).error).toBe('authorization_pending');
  expect((await form.submit({ password: 'short', repeat: 'short' })).html).toContain('at least 10');
  expect((await form.submit({ password: 'a long new one', repeat: 'another' })).html).toContain('must match');
  expect((await form.submit({ password: PASSWORD, repeat: PASSWORD })).html).toContain('other than the temporary');
  await form.submit({ password: 'a long new one', repeat: 'a long new one' });
  expect(await statusWith((await poll()).access_token)).toBe(200);
});

test('wrong passwords are throttled, alike for an address with no account, and also when sent together', async () => {
  await addUser(service, 'guessed', ['CHAT-USER']);
  for (const email of ['guessed@example.com', 'nobody@example.com']) {
    const form = await signInForm((await startCode(service)).link);
    const pages = await Promise.all(Array.from({ length: 7 }, () => form.submit({ email, password: 'a guess' })));
    expect(pages.filter(({ html }) => html.includes('address or password is wrong'))).toHaveLength(5);
    const right = await form.submit({ email, password: PASSWORD });
    expect([right.status, right.headers.has('retry-after')]).toEqual([429, true]);
  }
});

test('guessing codes is throttled', async () => {
  const { url } = await servedService();
  const statuses = [];
  for (let guess = 0; guess < 21; guess++)
    statuses.push((await formBrowser()(`${url}/realms/handrail/device?user_code=BBBB-BBBB`)).status);
  expect(statuses.indexOf(429)).toBe(20);
});

test('a form from another site, or without its token, approves nothing', async () => {
  const { link, poll } = await startCode(service);
  const confirm = await formBrowser()(link);
  expect((await confirm.submit({}, { origin: 'https://elsewhere.example' })).status).toBe(403);
  const form = await signInForm(link);
  const fields = { email: 'ada@example.com', password: PASSWORD };
  expect((await form.submit(fields, { origin: 'https://elsewhere.example' })).status).toBe(403);
  expect((await form.submit({ ...fields, token: '' })).status).toBe(403);
  expect((await poll()).error).toBe('authorization_pending');
});

test('what is typed into the form stays text', async () => {
  const form = await signInForm((await startCode(service)).link);
  expect((await form.submit({ email: '"><b>x\0', password: 'p' })).html).toContain('&quot;&gt;&lt;b&gt;x');
});

test("an API key's id and secret are client credentials, for as long as it is active", async () => {
  const { id, key } = (await service.request('POST', '/auth/api_keys/', { body: {} })).body;
  const ask = (client_secret) =>
    askProvider(service, '/token', { grant_type: 'client_credentials', client_id: id, client_secret });
  expect((await ask('wrong')).error).toBe('invalid_client');
  const { access_token } = await ask(key);
  expect(await statusWith(access_token)).toBe(200);
  await service.request('DELETE', `/auth/api_keys/deactivate/${id}`);
  expect(await statusWith(access_token)).toBe(401);
});

test("another service's token is refused", async () => {
  const other = await servedService();
  await addUser(other, 'ada', ['ORG-ADMIN']);
  expect(await statusWith((await tokensOf(other, 'ada')).access_token)).toBe(401);
});
