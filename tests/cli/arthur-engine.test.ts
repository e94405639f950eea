import { expect, test } from 'vitest';
import { createTask } from '../../src/api/tasks/tasks.ts';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { shell } from '../support/cli.ts';
import { engineLike } from '../support/engine-like.ts';
import { fakeServer } from '../support/fake-server.ts';
import { logged } from '../support/inferences.ts';
import { scratchFile } from '../support/scratch.ts';
import { embeddedClient } from '../support/service.ts';

async function onEngine(env = {}) {
  const engine = await engineLike();
  const url = await engine.listen();
  return { engine, url, ...shell({ HANDRAIL_URL: url, HANDRAIL_API_KEY: 'k', ...env }) };
}

test('--no-wait says beforehand that neither rule may run, and on a terminal asks', async () => {
  const { engine, handrail, given } = await onEngine({ HANDRAIL_RULE_CACHE_SECONDS: '45' });
  await given('task create t', 'rule add t --name a --type keyword --keyword x');
  const edit = (word, options) => handrail(`rule edit t a --keyword ${word} --no-wait`, options);
  const before = engine.changes.length;
  expect(await edit('y', { tty: true, input: 'n\n' })).toMatchObject({
    code: 1,
    err: expect.stringContaining('for up to 45 s'),
  });
  expect(engine.changes).toHaveLength(before);
  expect((await edit('y', { tty: true, input: 'y\n' })).code).toBe(0);
  expect(await edit('z', {})).toMatchObject({
    code: 0,
    err: expect.stringMatching(/neither the old rule.*Changed rule/s),
  });
});

test("the cap on model rules is the profile's, else the engine's own, else three", async () => {
  const { engine, url, handrail } = await onEngine();
  const rules = [1, 2, 3, 4].map((number) => `{ name: h${number}, type: hallucination }`);
  const file = scratchFile('policy.yaml', `version: 1\ntasks: [{ name: t, rules: [${rules}] }]`);
  engine.cap = 5;
  expect((await handrail(`policy plan -f ${file}`)).err).toContain('more than the 3');
  engine.showsCap = true;
  const own = shell();
  await own.given(`profile add e ${url}`, 'profile edit e --model-rules 2');
  await own.handrail('auth login --profile e --with-api-key', { input: 'k' });
  expect((await own.handrail(`policy plan -f ${file} --profile e`)).err).toContain('more than the 2');
  expect((await handrail(`policy apply -f ${file}`)).code).toBe(0);
});

test('--feedback asks for the feedback and not for the log, and the other filters still hold', async () => {
  const { engine, handrail } = await onEngine();
  const rows = Array.from({ length: 30 }, (_, at) =>
    logged({
      at: Date.now() - 60_000 + at,
      prompt: `p${at}`,
      user_id: `u${at % 2}`,
      feedback: at < 6 ? [[at % 3]] : [],
    }),
  );
  await importInferences(await embeddedClient(engine.database), rows);
  const prompts = async (flags) =>
    (await handrail(`inference list ${flags} --json`)).json.map((row) => row.inference_prompt.message);
  expect(await prompts('--feedback down')).toEqual(['p3', 'p0']);
  expect(await prompts('--feedback up --user u1 --sort asc')).toEqual(['p1', 'p5']);
  expect(engine.asked.filter((url) => url.includes('inferences/query') && !url.includes('inference_id='))).toEqual([]);
  expect((await handrail('inference view abcdef12')).err).toContain('is not among the newest 1000');
  expect((await handrail(`inference feedback ${rows[0].id} --down --rule a`)).err).toContain('no feedback on rules');
});

test('when a row of a file fails, every verdict that was logged is printed, also that of its own prompt', async () => {
  const { engine, handrail, given } = await onEngine();
  await given('task create t', 'rule add t --name a --type keyword --keyword x');
  engine.refuses = (call) => call.includes('validate_response') && call.includes('"r2"');
  const lines = Array.from({ length: 40 }, (_, at) => `p${at} x,r${at}`);
  const { code, json, err } = await handrail(
    `validate --task t --json --file ${scratchFile('p.csv', ['prompt,response', ...lines].join('\n'))}`,
  );
  expect([code, err]).toEqual([2, expect.stringContaining('line 4: Refused.')]);
  const stored = (await handrail('inference list --all --json')).json;
  expect(json.map((row) => row.inference_id).sort()).toEqual(stored.map(({ id }) => id).sort());
  expect(json.slice(2, 4)).toMatchObject([{ line: 4, result: 'Fail', response_results: [] }, { line: 5 }]);
});

test('an agentic task is marked, also in a plan that deletes it, and an unset confidence shows as it acts', async () => {
  const { engine, handrail, given } = await onEngine();
  await engine.client.call(createTask, { body: { name: 'agent', is_agentic: true } });
  await given('rule add agent --name p --type pii');
  expect((await handrail('task list', { tty: true })).out).toContain('agent (agentic)');
  expect((await handrail('task list')).out).toContain('\tagent\t');
  expect((await handrail('task view agent')).out).toContain('its traces are not shown here');
  expect((await handrail('rule view agent p')).out).toContain('Confidence\t0.5');
  const plan = await handrail(`policy plan -f ${scratchFile('policy.yaml', 'version: 1')} --prune-tasks`);
  expect(plan.out).toContain('- delete task "agent" (agentic: it may be in use');
});

test('doctor tells an admin key to create a key', async () => {
  const answers = { '/health': { message: 'ok' }, '/users/me': { user_id: 'master-key', roles: ['ADMIN-KEY'] } };
  const { url } = await fakeServer((request, response) =>
    response.writeHead(answers[request.url] ? 200 : 404).end(JSON.stringify(answers[request.url] ?? {})),
  );
  const { out } = await shell({ HANDRAIL_URL: url, HANDRAIL_API_KEY: 'k' }).handrail('doctor');
  expect(out).toContain('may only manage keys. Create one to work with: handrail api-key create');
});
