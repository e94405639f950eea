import { afterEach, expect, test, vi } from 'vitest';
import { solve } from '../../src/sheets/account/self-service.ts';
import { formBrowser } from '../support/browser.ts';
import { freePort } from '../support/free-port.ts';
import { scriptedProvider } from '../support/outside-provider.ts';
import { servedService } from '../support/service.ts';
import { approve, PASSWORD, signInForm, startCode } from '../support/sign-in.ts';
import { team } from '../support/team.ts';

afterEach(() => vi.useRealTimers());
const SIGN_UP = 'auth signup new@example.com --first-name A --last-name B --organisation Acme --username newcomer';
const DENIED = { code: 4, err: expect.stringContaining('You do not have permission to perform this action.') };
const OTHER = 'another long password';

async function open() {
  const port = await freePort();
  return team({ port, publicUrl: `http://127.0.0.1:${port}`, signUp: 'https://example.com/terms' });
}

test('from sign-up to the first sign-in, by username, remembered on the device', async () => {
  const { visitor, service, codeFor, holding } = await open();
  const run = async (line: string, input = PASSWORD) => (await visitor.handrail(line, { input })).err;
  expect(await run(SIGN_UP)).toMatch(/terms must be accepted: https:\/\/example.com\/terms/);
  expect(await run(`${SIGN_UP} --accept-terms`, 'short')).toMatch(/Must be at least 10 characters/);
  await run(`${SIGN_UP} --accept-terms`);
  const first = await codeFor('new@example.com');
  expect((await approve((await startCode(service)).link, 'new')).html).toMatch(/Verify your e-mail address first/);
  await run('auth verify --resend new@example.com');
  const { code, link } = await codeFor('new@example.com');
  expect(await run(`auth verify ${first.code}`)).toMatch(/invalid or has expired/);
  expect((await (await formBrowser()(link)).submit()).html).toMatch(/Now sign in/);
  expect(await run(`auth verify ${code}`)).toMatch(/already verified/);

  const browser = formBrowser();
  const [one, two] = [await startCode(service), await startCode(service)];
  await (await signInForm(one.link, browser)).submit({ email: 'Newcomer', password: PASSWORD, remember: 'on' });
  const remembered = await signInForm(two.link, browser);
  expect(remembered.html).toContain('remembers new@example.com');
  await remembered.submit();
  const user = holding((await two.poll()).access_token);
  expect(await user.json('project list')).toMatchObject([{ organisation_name: 'Acme', roles: ['ORG-ADMIN'] }]);
  expect(await run(`${SIGN_UP.replace('new@', 'two@')} --accept-terms`)).toMatch(/organisation "Acme" already exists/);
  expect((await user.handrail('account delete --yes', { input: PASSWORD })).err).toMatch(/last admin must stay/);
  await user.given('org delete Acme --yes');
  expect((await user.handrail('account delete --yes', { input: PASSWORD })).code).toBe(0);
  expect((await signInForm((await startCode(service)).link, browser)).html).toContain('E-mail or username');
}, 60_000);

test('sign-up is off by default, and a captcha is needed and works once', async () => {
  expect((await (await team()).visitor.handrail(`${SIGN_UP} --accept-terms`, { input: PASSWORD })).err).toMatch(
    /sign-up is not available/,
  );
  const { request } = (await open()).service;
  const path = '/api/handrail/v1/self_service/sign_up';
  const captcha = (await request('GET', path)).body;
  const post = async (name: string, challenge: string, proof: number) =>
    (
      await request('POST', path, {
        body: {
          email: `${name}@example.com`,
          password: PASSWORD,
          first_name: 'A',
          last_name: 'B',
          organisation: name,
          accepts_terms: true,
          challenge,
          proof,
        },
      })
    ).status;
  const [proof, forged] = [await solve(captcha), `9${captcha.challenge}`];
  expect([
    await post('a', captcha.challenge, proof - 1),
    await post('a', forged, await solve({ ...captcha, challenge: forged })),
    await post('a', captcha.challenge, proof),
    await post('b', captcha.challenge, proof),
  ]).toEqual([400, 400, 204, 400]);
}, 60_000);

test('a forgotten password tells nobody who has an account, and its code works once and expires', async () => {
  const { visitor, user, codeFor, mails, service } = await team();
  const old = await user('a', '--role CHAT-USER');
  const forgot = async (name: string) => (await visitor.handrail(`auth reset-password ${name}@example.com`)).err;
  const reset = async (code: string) =>
    (await visitor.handrail(`auth reset-password --code ${code}`, { input: OTHER })).code;
  expect(await forgot('nobody')).toBe(await forgot('a'));
  const { code } = await codeFor('a@example.com');
  expect([await reset(code), await reset(code), (await old.handrail('auth status')).code, mails]).toEqual([
    0,
    2,
    4,
    [],
  ]);
  expect((await approve((await startCode(service)).link, 'a', OTHER)).html).toContain('Signed in');
  await forgot('a');
  const late = await codeFor('a@example.com');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_001 });
  expect(await reset(late.code)).toBe(2);
}, 60_000);

test('a revoked key, a removed member with their keys, and a changed password count at once on another replica', async () => {
  const { user, service, settings, given, handrail } = await team();
  const replica = await servedService({ ...settings, database: service.database });
  const statuses = (...keys: string[]) =>
    Promise.all(keys.map(async (key) => (await replica.request('GET', '/api/v2/tasks', { key })).status));
  const [a, b] = [await user('a', '--role ORG-ADMIN'), await user('b', '--role ORG-ADMIN')];
  const [one, two, robot] = [
    (await a.json('api-key create one --role TASK-ADMIN')).key,
    (await b.json('api-key create two --role TASK-ADMIN')).key,
    (await a.json('member add-service-account ci --role TASK-ADMIN')).key,
  ];
  expect(await statuses(a.key, b.key, one, two, robot)).toEqual([200, 200, 200, 200, 200]);
  await a.given(
    'api-key rename one first',
    'api-key revoke first --yes',
    'member roles b@example.com --role CHAT-USER',
  );
  const renewed = (await a.json('member regenerate ci --yes')).key;
  expect(await statuses(one, b.key, two, robot, renewed)).toEqual([401, 403, 403, 401, 200]);
  await given('member remove b@example.com --yes');
  expect((await a.handrail('account password', { input: `wrong\n${OTHER}` })).err).toMatch(/current password is wrong/);
  await a.handrail('account password', { input: `${PASSWORD}\n${OTHER}` });
  expect(await statuses(a.key, b.key, two)).toEqual([401, 401, 401]);
  for (const line of [
    'member remove a@example.com --yes',
    'member roles a@example.com --role CHAT-USER',
    'user delete a@example.com --yes',
  ])
    expect((await handrail(line)).err).toMatch(/last admin must stay/);
}, 60_000);

test('roles are inherited downward, and nobody grants more than they hold', async () => {
  const { given, visitor, codeFor, signedIn, holding } = await team();
  await given(
    'workspace create labs',
    'project create one --workspace labs',
    'project create two --workspace labs',
    'task create theirs --project two',
    'group create leads',
    'member invite a@example.com',
  );
  await visitor.handrail(`auth accept ${(await codeFor('a@example.com')).code}`, { input: PASSWORD });
  const a = await signedIn('a');
  expect(await a.handrail('task list')).toMatchObject(DENIED);
  await given('group edit leads --add a@example.com', 'role binding add PROJECT-ADMIN leads --project one');
  await a.given('task create ours');
  expect((await a.handrail('task list --project two')).code).toBe(4);
  for (const line of [
    'member list',
    'project create three',
    'api-key create k --role ORG-ADMIN',
    'role binding add TASK-ADMIN a@example.com --level workspace',
    'role binding add ORG-AUDITOR leads --level organization',
    'member invite b@example.com',
  ])
    expect(await a.handrail(line), line).toMatchObject(DENIED);
  const key = holding((await a.json('api-key create k --role ORG-AUDITOR')).key);
  expect([await key.json('task list'), await key.handrail('member list')]).toMatchObject([[{ name: 'ours' }], DENIED]);
  expect((await a.json('audit list')).map(({ kind }) => kind)).toEqual(['api_key', 'task', 'role_binding']);
  await given('role binding add ORG-AUDITOR a@example.com --level workspace --project one');
  expect([
    await a.json('task list --project labs/two'),
    await a.handrail('task create x --project two'),
    (await key.handrail('task list --project two')).code,
  ]).toMatchObject([[{ name: 'theirs' }], DENIED, 4]);
}, 60_000);

test('an account that another admin made is not let in by an invitation alone, nor theirs to reset afterwards', async () => {
  const { given, user, visitor, codeFor } = await team();
  const admin = await user('admin', '--role ORG-ADMIN');
  const both = await user('both', '--role CHAT-USER');
  await given('org create Other', 'member invite both@example.com --role TASK-ADMIN --project Other/Default/Default');
  const accept = `auth accept ${(await codeFor('both@example.com')).code}`;
  expect((await visitor.handrail(accept, { input: OTHER })).err).toMatch(/has an account/);
  await visitor.handrail(accept, { input: PASSWORD });
  expect((await both.json('org list')).map(({ name }) => name)).toEqual(['Default', 'Other']);
  expect((await admin.handrail('user reset-password both@example.com', { input: OTHER })).err).toMatch(
    /another organisation/,
  );
  expect(await admin.handrail('org create Third')).toMatchObject(DENIED);
}, 60_000);

test('with single sign-on, members go by a verified address, and have no password here', async () => {
  const provider = await scriptedProvider();
  const { given, holding } = await team({ issuer: provider.url });
  await given('member invite "a@example.com, b@example.com" --role TASK-ADMIN');
  const as = async (email_verified: boolean) =>
    holding(await provider.token({ email: 'B@example.com', email_verified, realm_access: { roles: [] } }));
  expect([
    (await (await as(true)).json('auth status')).roles,
    (await (await as(false)).json('auth status')).roles,
  ]).toEqual([['TASK-ADMIN'], []]);
  expect((await (await as(true)).handrail('account password', { input: `x\n${OTHER}` })).err).toMatch(/managed at/);
});

test('the audit log has who, before and after; usage has the limits, and a request reaches the admins', async () => {
  const { user, mails } = await team();
  const a = await user('a', '--role ORG-ADMIN');
  await a.given(
    'task create t',
    'rule add t --name r --type keyword --keyword k',
    'validate --task t --prompt p',
    'rule disable t r',
    'rule delete t r --yes',
    'alert rule create v --task t --metric volume --above 5',
    'alert rule edit v --above 6',
  );
  expect((await a.json('audit list --actor a@example.com')).reverse()).toMatchObject([
    { kind: 'task', action: 'created', target_name: 't' },
    { kind: 'rule', before: null, after: { config: { keywords: ['k'] } } },
    { before: { enabled: true }, after: { enabled: false } },
    { action: 'deleted', before: { name: 'r' } },
    { kind: 'alert_rule' },
    { before: { threshold: 5 }, after: { threshold: 6 } },
  ]);
  expect((await a.json('usage list')).map(({ used, limit }) => [used, limit])).toEqual([
    [0, 5],
    [1, 3],
    [1, 500_000],
  ]);
  await a.given('usage request more', 'alert channel add c --email x@example.com', 'account notification subscribe c');
  expect([mails, await a.json('alert channel list')]).toMatchObject([
    [{ to: ['a@example.com'] }],
    [{ subscribers: ['x@example.com', 'a@example.com'] }],
  ]);
});
