import { describe, expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { engineLike } from '../support/engine-like.ts';
import { logged } from '../support/inferences.ts';
import { scratchFile } from '../support/scratch.ts';

const policyWith = (rules: string, more = '') =>
  scratchFile('policy.yaml', `version: 1\ntasks:\n  - name: t\n    rules: [${rules}]\n${more}`);
const words = (name: string, list: string) => `{ name: ${name}, type: keyword, keywords: [${list}] }`;

test('plan shows a diff and leftovers; only pruning needs --yes', async () => {
  const { handrail, given } = shell();
  await given('task create other', `policy apply -f ${policyWith(`${words('a', 'x, y')}, ${words('b', 'x')}`)}`);
  const file = policyWith(words('a', 'z, x'));
  const plan = await handrail(`policy plan -f ${file} --exit-code`);
  expect([plan.code, plan.lines]).toEqual([
    3,
    [
      '  task "t"',
      '~   replace rule "a"',
      '-     keywords: "y"',
      '+     keywords: "z"',
      '',
      'Not in the file, and left alone:',
      '  rule "b" of task "t" (--prune removes it)',
      '  task "other" (--prune-tasks removes it)',
      '',
      'Plan: 0 to add, 1 to change, 0 to remove.',
    ],
  ]);
  expect((await handrail(`policy apply -f ${file} --prune`)).code).toBe(2);
  expect((await handrail(`policy apply -f ${file}`, { env: { CI: 'true' } })).code).toBe(2);
  expect((await handrail(`policy apply -f ${file} --prune --yes --json`)).json).toMatchObject({
    tasks: [{ name: 't', id: expect.any(String) }],
    changes: [{ action: 'replace' }, { action: 'delete', name: 'b' }],
  });
  expect((await handrail('task list --json')).json).toHaveLength(2);
});

test('tests fail with 3, or 5 where a check cannot run, and store nothing', async () => {
  const { handrail } = shell();
  const rules = `${words('k', 'x')}, { name: h, type: hallucination }`;
  const run = (tests) => handrail(`policy test --json -f ${policyWith(rules, `    tests: [${tests}]`)}`);
  expect(
    await run('{ prompt: x, expect: pass }, { prompt: y, expect: fail }, { prompt: x, expect: fail, rules: [k] }'),
  ).toMatchObject({
    code: 3,
    json: [{ result: 'Fail' }, { result: 'Fail' }, { result: 'Pass' }],
  });
  expect((await run('{ prompt: a, response: It is red., expect: pass }')).code).toBe(5);
  expect([(await handrail('inference list --json')).json, (await handrail('task list --json')).json]).toEqual([[], []]);
});

describe.each(['ours', 'an engine'])('on %s', (kind) => {
  const open = async () =>
    shell(kind === 'ours' ? {} : { HANDRAIL_URL: await (await engineLike()).listen(), HANDRAIL_API_KEY: 'key' });

  test('a back-test tells what would newly fail and pass, and stores nothing', async () => {
    const { handrail, given } = await open();
    await given(`policy apply -f ${policyWith(`${words('k', 'old, both')}, ${words('steady', 'bad')}`)}`);
    const ids = {};
    for (const prompt of ['old', 'new', 'both', 'fine', 'old bad', 'new bad'])
      ids[prompt] = (await handrail(['validate', '--task', 't', '--json', '--prompt', prompt])).json.inference_id;
    await given(`inference feedback ${ids.new} --down --reason missed`);

    const file = policyWith(`${words('k', 'new, both')}, ${words('steady', 'bad')}`);
    expect((await handrail(`policy backtest -f ${file} --json`)).json).toMatchObject({
      checked: 6,
      unavailable: 0,
      newly_failing: [{ inference_id: ids.new, rules: ['k'] }],
      newly_passing: [{ inference_id: ids.old, rules: ['k'] }],
      rules: [
        { direction: 'newly_failing', count: 2, verdict_unchanged: 1, with_feedback: 1 },
        { direction: 'newly_passing', count: 2 },
      ],
    });
    expect((await handrail(`policy backtest -f ${file} --limit 2 --jq .checked`)).out).toBe('2\n');
    expect((await handrail('inference list --json')).json).toHaveLength(6);

    const grounded = `policy backtest -f ${policyWith('{ name: h, type: hallucination }')} --json`;
    expect((await handrail(grounded)).code).toBe(kind === 'ours' ? 0 : 2);
    expect((await handrail(`${grounded} --yes`)).json).toMatchObject({ unavailable: 6, newly_passing: [] });
  });

  test('an edit keeps the rest of a rule and its state; a recheck uses it', async () => {
    const { handrail, given } = await open();
    await given('task create t', 'rule add t --name p --type pii --apply-to prompt --allow a@example.com');
    const { inference_id } = (await handrail('validate --task t --prompt b@example.com --json')).json;
    expect((await handrail(`inference recheck ${inference_id}`)).code).toBe(3);
    await given('rule disable t p', 'rule edit t p --name q --also-allow b@example.com --no-wait');
    expect((await handrail('rule list t --json')).json).toMatchObject([
      {
        name: 'q',
        enabled: false,
        apply_to_response: false,
        config: { allow_list: ['a@example.com', 'b@example.com'] },
      },
    ]);
    await given('rule enable t q');
    expect((await handrail(`inference recheck ${inference_id}`)).code).toBe(0);
    expect((await handrail('rule add t --name o --type toxicity --observe')).code).toBe(kind === 'ours' ? 0 : 2);
  });
});

test("a new default rule does not take credit for a task's own of the same name", async () => {
  const { handrail, given } = shell();
  await given(`policy apply -f ${policyWith(words('k', 'x'))}`, 'validate --task t --prompt x');
  const file = policyWith(words('k', 'x'), `default_rules: [${words('k', 'x')}]`);
  expect((await handrail(`policy backtest -f ${file} --json`)).json).toMatchObject({ checked: 1, newly_failing: [] });
});

test('imported history can be back-tested; a row without text is unavailable', async () => {
  const { handrail, given } = shell();
  const task = { task_id: '00000000-0000-4000-8000-000000000001', task_name: 't' };
  const failed = [['k', 'KeywordRule', 'Fail']];
  const rows = [
    logged({ ...task, prompt: 'new' }),
    logged({ ...task, prompt: '', promptResults: failed }),
    logged({ ...task, prompt: 'old', promptResults: failed }),
  ];
  await given(`inference import ${scratchFile('log.json', JSON.stringify(rows))}`);
  expect((await handrail(`policy backtest -f ${policyWith(words('k', 'new'))} --json`)).json).toMatchObject({
    newly_failing: [{ inference_id: rows[0].id }],
    newly_passing: [{ inference_id: rows[2].id }],
    unavailable: 1,
  });
});

test('an observing rule is logged, left out of the answer, and counts once promoted', async () => {
  const { handrail, given } = shell();
  await given('task create t', 'rule add t --name k --type keyword --keyword x --observe');
  expect((await handrail('validate --task t --prompt x --json')).json.prompt_results).toEqual([]);
  expect((await handrail('inference list --json')).json).toMatchObject([
    { result: 'Pass', inference_prompt: { prompt_rule_results: [{ result: 'Fail', observed: true }] } },
  ]);
  expect((await handrail('inference list', { tty: true })).lines[1]).toMatch(/Pass +\(k\) +x$/);
  expect((await handrail('inference list')).out).not.toContain('(k)');
  await given('rule promote t k');
  expect((await handrail('validate --task t --prompt x')).code).toBe(3);
});
