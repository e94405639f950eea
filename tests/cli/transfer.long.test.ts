import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { logged } from '../support/inferences.ts';
import { offsetServer } from '../support/offset-server.ts';
import { scratchFile } from '../support/scratch.ts';

const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

test('an export from a server that pages by offset has each row once, with tied times and new rows arriving', async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => logged({ at: at < 2200 ? 5000 : 5000 + (at % 7) }));
  const ids = rows.map(({ id }) => id).sort();
  let queries = 0;
  const { url } = await offsetServer(rows, () => queries++ > 0 && rows.push(logged()));
  const { lines } = await shell().handrail(`inference export --url ${url} --jq .id`);
  expect(lines.sort()).toEqual(ids);
});

test('an export imports whole, with its ids and times, and only once', async () => {
  const [from, to] = [shell(), shell()];
  await from.given(
    'task create t',
    'rule add t --name p --type pii',
    'validate --task t --prompt "=SUM(1) a@example.com" --response ok',
  );
  const { out } = await from.handrail('inference export');
  const bad = await to.handrail('inference import -', { input: `${out}{"id": 1}\n` });
  expect([bad.code, bad.err, (await to.handrail('inference export --json')).json]).toEqual([
    2,
    expect.stringContaining('line 2'),
    [],
  ]);
  expect((await to.handrail('inference import - --json', { input: out + out })).json).toEqual({ added: 1, skipped: 1 });
  expect((await to.handrail('inference export')).out).toBe(out);

  const csv = async (flags) =>
    parse((await to.handrail(`inference export --format csv ${flags}`)).out, { columns: true });
  expect(await csv('')).toMatchObject([
    { prompt: "'=SUM(1) a@example.com", failed_rules: 'p', created_at: expect.stringMatching(/Z$/) },
  ]);
  expect(await csv('--no-escape --per-rule')).toMatchObject([
    { prompt: '=SUM(1) a@example.com', stage: 'prompt', rule_result: 'Fail' },
    { stage: 'response' },
  ]);
});

test('a file too large to read whole is streamed', async () => {
  const file = scratchFile(
    'log.jsonl',
    jsonLines(Array.from({ length: 12 }, () => logged({ prompt: '机'.repeat(300_000) }))),
  );
  expect((await shell().handrail(`inference import ${file} --jq .added`)).out).toBe('12\n');
});

test('redaction masks a finding everywhere, and withholds what was not checked', async () => {
  const { handrail, given } = shell();
  const secret = 'kim@example.com';
  const found = ['p', 'PIIDataRule', 'Fail', { pii_entities: [{ entity: 'EMAIL_ADDRESS', span: secret }] }];
  const claims = [
    'h',
    'ModelHallucinationRuleV2',
    'Fail',
    { claims: [{ claim: `Mail ${secret}`, valid: false, reason: `No ${secret}` }] },
  ];
  const rows = [
    logged({
      at: 1,
      user_id: secret,
      prompt: `I am ${secret}`,
      promptResults: [found],
      response: `Mail ${secret.toUpperCase()}`,
      responseResults: [claims],
      context: secret,
      feedback: [[0, secret]],
    }),
    logged({ at: 2, prompt: secret, promptResults: [['p', 'PIIDataRule', 'Unavailable']], feedback: [[0, secret]] }),
    logged({
      at: 3,
      prompt: secret,
      promptResults: [['s', 'ModelSensitiveDataRule', 'Fail', { message: `It has ${secret}` }]],
    }),
    logged({ at: 4, prompt: 'harmless' }),
  ];
  await given(`inference import ${scratchFile('log.jsonl', jsonLines(rows))}`);
  const { out, json, err } = await handrail('inference export --redact --json');
  expect(out).not.toMatch(/kim/i);
  expect([json.map((row) => row.inference_prompt.message), err]).toEqual([
    [`I am ${'*'.repeat(15)}`, '', '', 'harmless'],
    expect.stringContaining('withheld in 2'),
  ]);
});
