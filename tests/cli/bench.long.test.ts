import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { closedAddress, sendJson } from '../support/fake-server.ts';
import { mockModel } from '../support/mock-model.ts';
import { ROOT } from '../support/program.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const SUITE = `bench suite create s --file ${ROOT}examples/suite.csv --scorer`;

test('a run is scored, reported, and fails CI under the bar', async () => {
  const { handrail, given } = shell();
  const report = scratchFile('r.xml', '');
  await given(`${SUITE} exact_match`);
  const { code, json } = await handrail(
    `bench run s --name a --file ${ROOT}examples/run.csv --fail-under 0.8 --junit ${report} --json`,
  );
  expect([code, json.overall_score, json.overall_label, json.test_cases[2]]).toMatchObject([
    3,
    0.75,
    'match',
    { output: 'It is Tokyo.', reference_output: 'Tokyo', score: 0, label: 'non match' },
  ]);
  expect(readFileSync(report, 'utf8')).toContain('tests="5" failures="2"');
  await handrail('bench run s --name b --file -', {
    input: 'candidate_output\nParis\nLima city\nTokyo\nYamoussoukro\n',
  });
  expect((await handrail('bench compare s a b')).out).toMatch(
    /within noise.*2\. What is the capital of Peru.*Lima\{\+ city\+\}.*3\. Which/s,
  );
  expect((await handrail('bench compare s a')).code).toBe(2);
});

test.each([
  ['candidate_output\n NA\n""\n007\n""\n', [' NA', '', '007', '']],
  ['candidate_output\na\n\nb\nc\n\n', ['a', '', 'b', 'c']],
  ['Title\n\nid; Candidate Output\n1; a\n;\n2;\n3; b\n4; c\n', ['a', '', 'b', 'c']],
])('every cell is text, an empty one too: %#', async (input, outputs) => {
  const { handrail, given } = shell();
  await given(`${SUITE} exact_match`);
  expect(
    (await handrail('bench run s --name a --file - --json', { input })).json.test_cases.map(({ output }) => output),
  ).toEqual(outputs);
});

test('a missing column or a wrong count is named, and nothing is stored', async () => {
  const { handrail, given } = shell();
  expect(
    (await handrail('bench suite create x --file - --scorer exact_match', { input: 'input,ref\na,b' })).err,
  ).toContain('no column named reference_output');
  await given(`${SUITE} exact_match`);
  expect(await handrail('bench run s --name a --file -', { input: 'candidate_output\na\nb\nc\n\n' })).toMatchObject({
    code: 2,
    err: expect.stringContaining('3 rows, but the suite has 4'),
  });
  expect((await handrail('bench suite list --json')).json).toMatchObject([{ name: 's', num_runs: 0 }]);
});

test('a generated run goes on after a failure without asking for a case twice', async () => {
  const model = await mockModel((messages, response) =>
    messages[0].content.includes('Japan') ? sendJson(response, {}, 401) : 'Paris',
  );
  const { handrail, given } = shell({ HANDRAIL_LLM_URL: await closedAddress(), HANDRAIL_LLM_KEY: 'for-another' });
  await given(`${SUITE} exact_match`);
  const run = () =>
    handrail(
      `bench run s --name a --endpoint ${model.url}/v1 --model m --template 'Q: {input}' --concurrency 1 --json`,
    );
  expect(await run()).toMatchObject({ code: 1, err: expect.stringContaining('2 answers are kept') });
  model.answer = () => 'Tokyo';
  expect((await run()).json).toMatchObject({ overall_score: 0.5, model_name: 'm' });
  expect(
    model.requests.map(({ messages, headers }) => [messages[0].content.slice(0, 5), headers.authorization]),
  ).toEqual(Array(5).fill(['Q: Wh', undefined]));
});

test.each([
  ['summary_quality', [' 1\n', 'Tie.', 'both'], ['candidate', 'equal', 'invalid', 'invalid'], 0.75],
  ['qa_correctness', ['1 ', '0', 'NA'], ['correct', 'incorrect', 'invalid', 'invalid'], 0.5],
])(
  '%s: a judge that fails or rambles makes that case invalid, and the run goes on',
  async (scorer, replies, labels, overall_score) => {
    const judge = await mockModel((_, response) => replies.shift() ?? sendJson(response, {}, 500));
    const { handrail, given } = shell();
    const input = 'candidate_output,context\na,c\nb,c\nc,c\nd,c\n';
    await given(`${SUITE} ${scorer}`);
    expect((await handrail('bench run s --name a --file -', { input })).err).toContain('llm.url');
    const { json } = await handrail('bench run s --name a --file - --concurrency 1 --json', { input, env: judge.env });
    expect([json.test_cases.map(({ label }) => label), json.overall_score, judge.requests[0].temperature]).toEqual([
      labels,
      overall_score,
      0,
    ]);
  },
);

test("a suite from the log is scored by a task's rules, or against its contexts", async () => {
  const { handrail, given } = shell();
  await given('task create t', 'rule add t --name k --type keyword --keyword blue');
  for (const prompt of ['one', 'two'])
    await given(`validate --task t --prompt ${prompt} --response x --context "The door is red."`);
  const input = 'candidate_output\nThe door is red.\nThe door is blue.\n';
  for (const scorer of ['guardrail', 'hallucination']) {
    await given(`bench suite create ${scorer} --task t --scorer ${scorer}`);
    expect((await handrail(`bench run ${scorer} --name a --file - --json`, { input })).json.test_cases).toMatchObject([
      { input: 'one', score: 1 },
      { score: 0 },
    ]);
  }
});

test("arthur-bench's older forms import, and a fault in any file imports nothing", async () => {
  const folder = scratchFolder();
  mkdirSync(`${folder}/old/r`, { recursive: true });
  writeFileSync(
    `${folder}/old/suite.json`,
    JSON.stringify({
      name: 'old',
      scoring_method: 'summary_quality',
      test_cases: [
        { input: 'a', reference_output: 'b' },
        { input: 'c', reference_output: 'd' },
      ],
    }),
  );
  const { handrail } = shell();
  const importWith = (test_case_runs) => {
    writeFileSync(`${folder}/old/r/run.json`, JSON.stringify({ name: 'r', test_case_runs }));
    return handrail(`bench import ${folder}`);
  };
  expect([
    (await importWith([{ output: 'x', score: 1 }])).code,
    (await handrail('bench suite list --json')).json,
  ]).toEqual([2, []]);
  await importWith([
    { output: 'x', score: 0.5 },
    { output: 'y', score: -1 },
  ]);
  expect((await handrail('bench view old r --json')).json).toMatchObject({
    overall_score: 0.5,
    overall_label: 'equal',
    invalid: 1,
  });
});
