import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { gate } from '../../src/workflows/policy/gate.ts';
import { shell } from '../support/cli.ts';
import { engineLike } from '../support/engine-like.ts';
import { logged } from '../support/inferences.ts';
import { ROOT } from '../support/program.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY, embeddedClient, servedService } from '../support/service.ts';

const EXAMPLE = readFileSync(`${ROOT}examples/policy.yaml`, 'utf8');
const { jobs } = parse(readFileSync(`${ROOT}examples/guardrails.github.yml`, 'utf8'));
const policy = (body: string) => scratchFile('policy.yaml', `version: 1\n${body}`);
const words = (name: string, list: string) => `{ name: ${name}, type: keyword, keywords: [${list}] }`;

test('the example workflow gates a bad change, and a revert or a rollback undoes one that got through', async () => {
  const { url } = await servedService();
  const { handrail, given } = shell({ CI: 'true', HANDRAIL_URL: url, HANDRAIL_API_KEY: ADMIN_KEY });
  const keyFor = async (name, roles) => (await handrail(`api-key create ${name} ${roles} --json`)).json.key;
  const secrets = {
    HANDRAIL_REVIEW_KEY: await keyFor('review', '--role POLICY-REVIEWER'),
    HANDRAIL_API_KEY: await keyFor('deploy', '--role TASK-ADMIN --role DEFAULT-RULE-ADMIN'),
  };
  const report = scratchFile('report.xml', '');
  /** Runs the workflow's commands for an event, up to the first that fails, and gives the last one's outcome. */
  async function workflow(event: string, text: string) {
    const file = scratchFile('policy.yaml', text);
    let outcome: Awaited<ReturnType<typeof handrail>>;
    for (const step of jobs.policy.steps) {
      const line = /^handrail ([^>]*)/.exec(step.run ?? '')?.[1];
      if (!line || (step.if && !step.if.includes(event))) continue;
      const secret = /secrets\.(\w+)/.exec({ ...jobs.policy.env, ...step.env }.HANDRAIL_API_KEY)[1];
      const env = { HANDRAIL_API_KEY: secrets[secret] };
      outcome = await handrail(line.replace('policy.yaml', file).replace('report.xml', report), { env });
      if (outcome.code !== 0) break;
    }
    return outcome;
  }
  const verdict = async () =>
    (await handrail('validate --task support-bot --prompt "A refund, please" --dry-run')).code;
  const bad = EXAMPLE.replace('    tests:', `      - ${words('Refunds', 'refund')}\n    tests:`);

  expect((await workflow('pull_request', EXAMPLE)).out).toMatch(
    /```diff\n.*\+ create task "support-bot".*Back-test of 0/s,
  );
  expect(readFileSync(report, 'utf8')).toContain('tests="5" failures="0" errors="0"');
  expect((await workflow('push', EXAMPLE)).code).toBe(0);
  const prompts = Array.from({ length: 24 }, (_, at) => (at % 6 === 0 ? 'I want a refund' : 'Where is my parcel?'));
  await given(`validate --task support-bot --file ${scratchFile('p.csv', ['prompt', ...prompts].join('\n'))}`);

  const gated = await workflow('pull_request', bad);
  expect([gated.code, gated.out]).toEqual([3, expect.stringContaining('**Gate failed: 4 of 24 replayed inferences')]);
  const asReviewer = { env: { HANDRAIL_API_KEY: secrets.HANDRAIL_REVIEW_KEY } };
  expect((await handrail(`policy apply -f ${scratchFile('bad.yaml', bad)}`, asReviewer)).code).toBe(4);
  expect((await handrail('validate --task support-bot --prompt hello', asReviewer)).code).toBe(4);

  await workflow('push', bad);
  expect(await verdict()).toBe(3);
  expect((await handrail(`policy plan -f ${ROOT}examples/policy.yaml --exit-code`)).code).toBe(3);
  await workflow('push', EXAMPLE);
  expect(await verdict()).toBe(0);

  await workflow('push', bad);
  const [last, before] = (await handrail('policy history support-bot --json')).json;
  expect(last).toMatchObject({
    actor: expect.stringMatching(/^key /),
    key_name: 'deploy',
    changes: [{ action: 'create', name: 'Refunds' }],
  });
  expect((await handrail(`policy rollback ${before.revision}`)).code).toBe(2);
  expect((await handrail(`policy rollback ${before.revision} --yes --max-newly-passing 0`)).code).toBe(3);
  expect((await handrail(`policy rollback ${before.revision} --dry-run`, asReviewer)).out).toContain(
    '4 would newly pass',
  );
  expect(await verdict()).toBe(3);
  expect((await handrail(`policy rollback ${before.revision} --yes`)).code).toBe(0);
  expect(await verdict()).toBe(0);
  expect(await handrail(`policy plan -f ${ROOT}examples/policy.yaml --exit-code`)).toMatchObject({
    code: 0,
    out: 'No changes.\n',
  });
});

test.each([
  // flips, checked, unavailable, of those without a response, limit, result
  [5, 100, 0, 0, '5', 'Pass'],
  [6, 100, 0, 0, '5', 'Fail'],
  [7, 100, 0, 0, '7%', 'Pass'],
  [10, 200, 100, 0, '8%', 'Fail'],
  [0, 100, 1, 0, '0', 'Unavailable'],
  [0, 100, 1, 0, '1', 'Pass'],
  [0, 100, 30, 30, '0', 'Pass'],
  [0, 30, 30, 30, '50', 'Unavailable'],
  [0, 0, 0, 0, '0', 'Pass'],
])(
  '%i flips in %i, with %i not replayed (%i without a response), against %s: %s',
  (flips, checked, unavailable, without_response, limit, result) => {
    const report = { checked, unavailable, without_response, newly_failing: Array(flips).fill({}) };
    const allowance = { amount: Number.parseFloat(limit), unit: limit.endsWith('%') ? 'percent' : 'rows' };
    expect(gate(report, 'newly_failing', allowance).result).toBe(result);
  },
);

test('a gate cannot pass on a log without texts, and is refused without a back-test or with a bad limit', async () => {
  const { handrail, given } = shell();
  await given('task create t', 'task edit t --log none', 'validate --task t --prompt x');
  const file = policy(`tasks: [{ name: t, rules: [${words('a', 'x')}] }]`);
  expect(await handrail(`policy backtest -f ${file} --max-newly-failing 0 --json`)).toMatchObject({
    code: 5,
    json: { unavailable: 1, gates: [{ result: 'Unavailable' }] },
  });
  for (const flags of [
    '--backtest --max-newly-failing 0 --rule mistyped',
    '--max-newly-failing 0',
    '--backtest --max-newly-failing 0.5',
    '--backtest --max-newly-passing 101%',
  ])
    expect((await handrail(`policy plan -f ${file} ${flags}`)).code, flags).toBe(2);
});

test('files and folders merge, a clash names both places, and only a file that says so prunes', async () => {
  const { handrail, given } = shell();
  const folder = scratchFolder();
  mkdirSync(join(folder, 'teams'));
  const put = (name, body) => writeFileSync(join(folder, name), `version: 1\n${body}`);
  put('defaults.yaml', `default_rules: [${words('d', 'x')}]`);
  put('teams/a.yml', 'prune: true\ntasks: [{ name: a, tests: [{ prompt: x, expect: fail, rules: [d] }] }]');
  writeFileSync(join(folder, 'policy.schema.json'), '{}');
  const files = `-f ${folder} -f ${policy('tasks: [{ name: b }]')} -f ${folder}/defaults.yaml`;
  await given(`policy apply ${files}`, `policy test ${files}`);
  expect((await handrail(`policy plan ${files} --prune-tasks`)).out).toBe('No changes.\n');

  await given(...['a', 'b'].map((task) => `rule add ${task} --name extra --type keyword --keyword y`));
  expect((await handrail(`policy apply ${files}`)).code).toBe(2);
  const applied = await handrail(`policy apply ${files} --yes --json`);
  expect(applied.json).toMatchObject({ changes: [{ action: 'delete', task: 'a' }], leftovers: [{ task: 'b' }] });
  expect(applied.err).toContain('rule "extra" of task "b" (--prune removes it)');

  for (const body of ['tasks: [{ name: a }]', `default_rules: [${words('d', 'z')}]`]) {
    const { code, err } = await handrail(`policy plan -f ${folder} -f ${policy(body)}`);
    expect([code, err]).toEqual([
      2,
      expect.stringMatching(/policy\.yaml.* is listed twice, first at .*(a\.yml|defaults\.yaml)/),
    ]);
  }
  expect((await handrail(`policy plan -f ${scratchFolder()}`)).err).toContain('holds no .yaml');
});

test('a setting that leaves the file is reset where the file prunes, and otherwise named', async () => {
  const { handrail, given } = shell();
  const file = (top, task = '') => policy(`${top}\ndefault_rules: [${words('d', 'x')}]\ntasks: [{ name: a, ${task} }]`);
  await given(`policy apply -f ${file('', 'log: none, disabled_default_rules: [d]')}`);
  const kept = await handrail(`policy apply -f ${file('')} --prune --yes`);
  expect(kept.err).toMatch(/No changes.*setting "log: none" of task "a".*"disabled_default_rules: d"/s);
  await given(`policy apply -f ${file('prune: true')}`);
  expect((await handrail('validate --task a --prompt x')).code).toBe(3);
  expect((await handrail('inference list')).out).toMatch(/\tx\t/);
  expect((await handrail(`policy plan -f ${file('')}`)).out).toBe('No changes.\n');
});

test('every way to change rules leaves a revision, each can be restored, and an inference keeps its rule', async () => {
  const { handrail, given } = shell();
  await given('task create t', 'rule add --default --name d --type keyword --keyword z');
  const states = [];
  let id: string;
  for (const line of [
    'rule add t --name a --type keyword --keyword apple',
    'rule edit t a --keyword pear',
    'rule disable t d',
    'rule edit t a --observe',
    'task edit t --log none',
    'rule delete t a --yes',
  ]) {
    await given(line);
    id ??= (await handrail('validate --task t --prompt apple --json')).json.inference_id;
    states.push({
      ...(await handrail('policy history t --json')).json[0],
      exported: (await handrail('policy export')).out,
    });
  }
  expect(states.map(({ changes }) => changes.map(({ action, name }) => `${action} ${name}`).join())).toEqual([
    'create a',
    'replace a',
    'disable d',
    'observe a',
    'update log',
    'delete a',
  ]);
  expect((await handrail(`inference view ${id}`)).out).toMatch(/a: Keyword.*: apple \(changed or deleted on /);
  for (const { revision, exported } of states) {
    await given(`policy rollback ${revision} --yes`);
    expect((await handrail('policy export')).out).toBe(exported);
  }
  const latest = (await handrail('policy history t --json')).json[0].revision;
  expect((await handrail(`policy rollback ${latest} --yes`)).err).toContain(
    `To undo it: handrail policy rollback ${latest - 1}`,
  );
  await given('policy rollback 1 --yes');
  expect((await handrail('rule list --default --json')).json).toEqual([]);
  expect((await handrail('policy rollback 999 --yes')).code).toBe(1);
});

test("a policy holds a task's alert rules, and refuses an unknown channel or rule before any change", async () => {
  const { handrail, given } = shell();
  const withAlerts = (alerts) =>
    policy(`prune: true\ntasks: [{ name: t, rules: [${words('a', 'x')}], alerts: [${alerts}] }]`);
  const spike = (more) => `{ name: spike, metric: fail-rate, window: 1h, ${more} }`;
  const file = withAlerts(spike('above: 0.2, rule: a, channels: [oncall]'));
  expect((await handrail(`policy apply -f ${file}`)).err).toContain('the server has no channel "oncall"');
  for (const wrong of ['above: 20', 'above: 0.1, below: 0', 'above: 0.1, rule: b', 'above: 0.1, notify_every: soon'])
    expect((await handrail(`policy apply -f ${withAlerts(spike(wrong))}`)).code, wrong).toBe(2);
  expect((await handrail('task list --json')).json).toEqual([]);

  await given('alert channel add oncall --email oncall@example.com', `policy apply -f ${file}`);
  const rules = async () => (await handrail('alert rule list --json')).json;
  expect(await rules()).toMatchObject([
    { threshold: 0.2, window_minutes: 60, rule_name: 'a', channel_ids: [expect.any(String)] },
  ]);
  const exported = scratchFile('exported.yaml', (await handrail('policy export --alerts')).out);
  for (const each of [file, exported]) expect((await handrail(`policy plan -f ${each} --exit-code`)).code).toBe(0);
  expect((await handrail(`policy apply -f ${withAlerts(spike('above: 0.3'))}`)).out).toContain('+     above: 0.3');
  await given(`policy apply -f ${policy('prune: true\ntasks: [{ name: t }]')} --yes`);
  expect(await rules()).toMatchObject([{ threshold: 0.3, channel_ids: [] }]);
  await given(`policy apply -f ${withAlerts('')} --yes`);
  expect(await rules()).toEqual([]);

  const engine = shell({ HANDRAIL_URL: await (await engineLike()).listen(), HANDRAIL_API_KEY: 'k' });
  expect((await engine.handrail(`policy apply -f ${file}`)).err).toContain('This server has no alerts');
  expect((await engine.handrail('policy history')).err).toContain('This server has no history of rules');
});

test('a rule that stops observing is back-tested on its logged results, where the log has masked the text', async () => {
  const { handrail, given } = shell();
  const file = (more: string) =>
    policy(`tasks: [{ name: t, log: masked, rules: [{ name: k, type: keyword, keywords: [x]${more} }] }]`);
  await given(
    `policy apply -f ${file(', observe: true')}`,
    'validate --task t --prompt x',
    'validate --task t --prompt y',
  );
  expect((await handrail(`policy backtest -f ${file('')} --json`)).json).toMatchObject({
    newly_failing: [{ rules: ['k'] }],
    unavailable: 0,
  });
  const other = policy(`tasks: [{ name: t, log: masked, rules: [${words('new', 'z')}] }]`);
  expect((await handrail(`policy backtest -f ${other}`)).err).toContain('1 could not be replayed: the log has masked');
});

test('a gate warns of a new task that is named nearly as one on the server', async () => {
  const { handrail, given } = shell();
  await given('task create support-bot');
  const file = policy(`tasks: [{ name: suport-bot, rules: [${words('k', 'x')}] }]`);
  const { err } = await handrail(`policy plan -f ${file} --backtest --max-newly-failing 0`);
  expect(err).toContain('"suport-bot" is new, so it has no traffic to replay. Did you mean "support-bot"?');
});

test("--undo takes back a task's latest change, whatever happened to the default rules since", async () => {
  const { handrail, given } = shell();
  const add = (where: string, name: string) => `rule add ${where} --name ${name} --type keyword --keyword x`;
  await given('task create t', add('t', 'first'), add('t', 'second'), add('--default', 'shared'));
  await given('policy rollback --undo t --yes --profile local');
  expect((await handrail('rule list t --json')).json.map(({ name }) => name).sort()).toEqual(['first', 'shared']);
  expect((await handrail('policy rollback 1 --undo t --yes')).code).toBe(2);
});

test("a gate replays its whole range on a server, also past a plain back-test's 1,000", async () => {
  const service = await servedService();
  const { handrail } = shell({ HANDRAIL_URL: service.url, HANDRAIL_API_KEY: ADMIN_KEY });
  const { json: task } = await handrail('task create hr --json');
  const rows = Array.from({ length: 1100 }, (_, age) =>
    logged({
      at: Date.now() - 1000 * (age + 1),
      prompt: age < 1000 ? 'fine' : 'hello',
      task_id: task.id,
      task_name: 'hr',
    }),
  );
  await importInferences(await embeddedClient(service.database), rows);
  const file = policy(`tasks: [{ name: hr, rules: [${words('a', 'hello')}] }]`);
  const gated = await handrail(`policy plan -f ${file} --backtest --max-newly-failing 2%`);
  expect([gated.code, gated.err]).toEqual([3, expect.stringContaining('100 of 1100')]);
  expect((await handrail(`policy backtest -f ${file} --json`)).json.checked).toBe(1000);
});
