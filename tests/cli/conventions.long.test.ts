import { describe, expect, test } from 'vitest';
import { outlinesOf } from '../../src/cli/completion/outline.ts';
import { commandTree } from '../../src/cli/tree.ts';
import { shell } from '../support/cli.ts';
import { closedAddress } from '../support/fake-server.ts';
import { ADMIN_KEY, servedService } from '../support/service.ts';

test('every --help ends with examples', async () => {
  const { handrail } = shell();
  for (const { path } of outlinesOf(
    await commandTree(
      async () => {},
      () => {},
    ).growAll(),
  )) {
    expect((await handrail(`${path} --help`)).out, path).toMatch(/\nExamples:\n( {2}\$ .*handrail.*\n)+$/);
  }
});

test.each([
  ['', {}, /needs a terminal.*task, rule, validate/],
  ['tasks', {}, /unknown command.*Did you mean task/s],
  ['task list --limit 0', {}, /whole number/],
  ['task list --json --format csv', {}, /cannot be used with/],
  ['task list', { HANDRAIL_URL: '' }, /HANDRAIL_URL is empty/],
  ['task list', { HANDRAIL_API_KEY: 'k' }, /HANDRAIL_URL is not/],
  ['task list --url http://guardrails.example.com', {}, /--allow-http/],
  ['task list --url guardrails', {}, /must be an address/],
  ['task list --profile prod', {}, /no profile "prod"/],
  ['api GET https://example.com/health', {}, /Give a path/],
  ['demo --url https://example.com', {}, /only into its own/],
])('bad usage is exit 2: %j %j', async (line, env, message) => {
  expect(await shell().handrail(line, { env })).toMatchObject({
    code: 2,
    out: '',
    err: expect.stringMatching(message),
  });
});

test('--read-only and a bad --jq refuse before anything changes', async () => {
  const { handrail } = shell();
  for (const line of [
    '--read-only task create x',
    `api POST /api/v2/tasks -d '{"name":"x"}' --read-only`,
    'task create x --jq ".["',
  ]) {
    expect((await handrail(line)).code, line).toBe(2);
  }
  expect((await handrail('api POST /api/v2/tasks/search --read-only --jq .count')).out).toBe('0\n');
});

test('--jq runs per line on JSON Lines', async () => {
  const { handrail, given } = shell();
  await given('task create a', 'task create b');
  expect((await handrail('task list --format jsonl --jq .name')).lines).toEqual(['b', 'a']);
});

test('a name with controls is spelled out in messages', async () => {
  expect((await shell().handrail(['task', 'view', '\x1b]0;x\x07'])).err).toContain('"\\x1b]0;x\\x07"');
});

describe('against a server', () => {
  test('keys carry their roles, and exit 4 means not allowed', async () => {
    const { url } = await servedService();
    const { handrail, given } = shell({ HANDRAIL_URL: `${url}/`, HANDRAIL_API_KEY: ADMIN_KEY });
    const created = await handrail('task create t --jq .id --verbose');
    expect(created.err).toContain(`Created task "t" on ${url}.`);
    expect(created.err).toContain('> POST');
    expect(created.err).not.toContain(ADMIN_KEY);
    await given('rule add t --name k --type keyword --keyword no');
    const env = { HANDRAIL_API_KEY: (await handrail('api-key create gateway')).lines[0] };
    expect((await handrail(`validate --task ${created.lines[0]} --prompt yes`, { env })).code).toBe(0);
    expect(await handrail('validate --task t --prompt yes', { env })).toMatchObject({
      code: 4,
      err: expect.stringContaining('full id'),
    });
    expect(await handrail('task list', { env })).toMatchObject({
      code: 4,
      err: expect.stringContaining('You do not have permission'),
    });
    await given('api-key revoke gateway --yes');
    expect(await handrail('doctor', { env })).toMatchObject({
      code: 4,
      out: expect.stringMatching(/Server\tPass.*Identity\tFail\t401/s),
    });
    expect((await handrail('task list --profile local --json')).json).toEqual([]);
  });

  test('a server that is down is exit 1 with the cause', async () => {
    expect(await shell().handrail(`task list --url ${await closedAddress()}`)).toMatchObject({
      code: 1,
      err: expect.stringContaining('refused'),
    });
  });
});

test('demo fills its own profile through the real checks, once, and can be removed', async () => {
  const { handrail } = shell();
  const count = async (flags = '') =>
    Number((await handrail(`inference list --profile demo --all --jq length ${flags}`)).out);
  await handrail('demo', { env: { HANDRAIL_URL: await closedAddress() } });
  const made = await count();
  expect(made).toBeGreaterThan(300);
  expect(await count('--until 14d')).toBeGreaterThan(50);
  const cards = (await handrail('inference list --profile demo --search "4111 1111" --json')).json;
  expect(new Set(cards.map(({ result }) => result))).toEqual(new Set(['Fail']));
  await handrail('demo');
  expect(await count()).toBe(made);
  expect((await handrail('task list --json')).json).toEqual([]);
  expect((await handrail('dataset list --profile demo --json')).json).toMatchObject([{ name: 'plans' }]);
  await handrail('demo --remove --yes');
  expect(await count()).toBe(0);
});
