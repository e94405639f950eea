import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { fakeServer, sendJson } from '../support/fake-server.ts';
import { mockModel } from '../support/mock-model.ts';
import { programEnv, ROOT, runProgram } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

const TRY = "rule try --type sensitive-data --example 'true:x' --text hi --json";

test('config sets up a judge; its key is private, hidden, and goes to its own address only', async () => {
  const [one, other] = await Promise.all([0, 1].map(() => mockModel(() => '{"sensitive": false}')));
  const { handrail, given, home } = shell();
  await given(`config set llm.url ${one.url}/v1/`, 'config set llm.model small');
  expect((await handrail('config set llm.key sk-typed')).code).toBe(2);
  await handrail('config set llm.key', { input: 'sk-secret\n' });
  expect(statSync(join(home, 'settings.json')).mode & 0o777).toBe(0o600);
  expect((await handrail('config list')).out + (await handrail('config get llm.key')).out).not.toContain('sk-secret');
  expect((await handrail(TRY)).json).toMatchObject({ result: 'Pass', engine: 'judge:small' });
  expect(one.requests).toMatchObject([
    { path: '/v1/chat/completions', model: 'small', headers: { authorization: 'Bearer sk-secret' } },
  ]);
  expect((await handrail('doctor')).out).toMatch(/Engines\tPass.*toxicity: built-in.*hallucination: judge:small/);

  await handrail(TRY, { env: other.env });
  await given(`config set llm.url ${other.url}`, TRY, 'config unset llm.url');
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  expect((await handrail('config get llm.url')).code).toBe(1);
});

test.each([
  'config set colour red',
  'config set llm.url nowhere',
  'config set llm.judge maybe',
  'weights pull',
  'weights pull pii --model ../x',
  'weights pull pii --from /nowhere',
])('%s is exit 2', async (line) => expect((await shell().handrail(line)).code).toBe(2));

test.each([
  [(_, response) => sendJson(response, {}, 404), /answered 404/],
  [(_, response) => sendJson(response, { siblings: [{ rfilename: 'model.safetensors' }] }), /no ONNX weights/],
  [
    ({ url }, response) =>
      url.startsWith('/api')
        ? sendJson(response, { siblings: [{ rfilename: 'onnx/model.onnx' }] })
        : response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
    /broke off/,
  ],
])('a pull that fails names the cause and leaves nothing, case %#', async (hub, message) => {
  const { handrail, home } = shell({ HF_ENDPOINT: (await fakeServer(hub)).url });
  expect((await handrail('weights pull toxicity')).err).toMatch(message);
  expect(readdirSync(join(home, 'weights', 'toxicity'))).toEqual([]);
  expect((await handrail('weights list --jq "map(.folder) | unique"')).json).toEqual([null]);
});

test('the built program checks a long text in a helper, and ends', async () => {
  const text = `${'Some words here. '.repeat(1200)}Ask Maria Lopez.`;
  const { code, out } = await runProgram(
    ['rule', 'try', '--type', 'pii', '--text', text, '--json'],
    programEnv(shell().home),
  );
  expect([code, JSON.parse(out).details.pii_entities]).toMatchObject([
    3,
    [{ span: 'Maria Lopez', end: text.length - 1 }],
  ]);
});

test('only a rule that wants names loads the name recogniser', async () => {
  const dist = `${ROOT}dist/`;
  const chunks = readdirSync(dist).filter(
    (name) => name.endsWith('.js') && readFileSync(dist + name, 'utf8').includes('Demonym'),
  );
  async function loadsNames(...rule) {
    // V8 lists every script that ran.
    const env = programEnv(scratchFolder(), { NODE_V8_COVERAGE: scratchFolder() });
    await runProgram(['rule', 'try', '--text', 'Hello Anna', '--type', ...rule], env);
    const ran = readdirSync(env.NODE_V8_COVERAGE).map((name) =>
      readFileSync(`${env.NODE_V8_COVERAGE}/${name}`, 'utf8'),
    );
    return chunks.some((name) => ran.join().includes(name));
  }
  expect([
    await loadsNames('toxicity'),
    await loadsNames('pii', '--disable-entity', 'PERSON,LOCATION,NRP'),
    await loadsNames('pii'),
  ]).toEqual([false, false, true]);
});

test('damaged settings are named, and doctor --fix puts back what was last saved', async () => {
  const { given, handrail, home } = shell();
  await given('profile add prod --url https://guardrails.example.com', 'config set llm.model m');
  for (const name of ['profiles.json', 'settings.json']) writeFileSync(join(home, name), '{"cut');
  expect((await handrail('task list')).err).toMatch(/profiles\.json is damaged.*handrail doctor --fix/);
  await given('doctor --fix');
  expect([(await handrail('profile list')).out, (await handrail('config get llm.model')).out]).toEqual([
    expect.stringContaining('prod'),
    'm\n',
  ]);
});
