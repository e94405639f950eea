import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { mockModel } from '../support/mock-model.ts';
import { scratchFile } from '../support/scratch.ts';

const lines = (rows) => scratchFile('rows.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
const CASES = [
  { id: 'a', input: 'One?', reference_output: '1' },
  { id: 'b', input: 'Two?', reference_output: '2' },
];

async function suiteOf(flags: string, cases = CASES, env = {}) {
  const own = shell(env);
  await own.given(`bench suite create s --file ${lines(cases)} --scorer ${flags}`);
  let runs = 0;
  return {
    ...own,
    run: (rows, more = '') => own.handrail(`bench run s --name r${++runs} --file ${lines(rows)} --json ${more}`),
  };
}

test('rows are matched by id, else by input, and one that matches nothing is named', async () => {
  const { run } = await suiteOf('exact_match');
  expect(
    (
      await run([
        { id: 'b', output: '2' },
        { id: 'a', output: '1' },
      ])
    ).json.overall_score,
  ).toBe(1);
  expect(
    (
      await run([
        { input: 'Two? ', output: '2' },
        { input: 'One?', output: '1' },
      ])
    ).json.overall_score,
  ).toBe(1);
  expect(
    (
      await run([
        { id: 'a', output: '1' },
        { id: 'c', output: '2' },
      ])
    ).err,
  ).toContain('line 2: the id "c" matches no case');
  expect(
    (
      await run([
        { id: 'a', output: '1' },
        { id: 'a', output: '2' },
      ])
    ).err,
  ).toContain('the id "a" comes again');
  expect((await run([{ id: 'a', output: '1' }])).err).toContain('no row for the id "b"');
  const templated = await run([
    { prompt: 'Q: One?', output: '1' },
    { prompt: 'Q: Two?', output: '2' },
  ]);
  expect([templated.json.overall_score, templated.err]).toEqual([1, expect.stringContaining('not read: "prompt"')]);
});

test.each([
  ['contains', 'Lima', ['It is Lima.', 'lima'], ['pass', 'fail']],
  ['contains --ignore-case', 'Lima', ['LIMA', 'Quito'], ['pass', 'fail']],
  ['regex', '(?i)^yes\\b', ['Yes, it is', 'eyes'], ['pass', 'fail']],
  ['regex --pattern [0-9]{4}', undefined, ['in 2026', 'in 26'], ['pass', 'fail']],
  ['json', undefined, ['[1]', '```json\n[1]\n```'], ['pass', 'fail']],
  ['json', '{"a":1,"b":[2]}', ['{ "b": [2], "a": 1.0 }', '{"a":1}'], ['pass', 'fail']],
  ['json', '[9007199254740993]', ['[9007199254740993.0]', '[9007199254740992]'], ['pass', 'fail']],
  ['json', '[150, 0, "a\\"1"]', ['[1.50e2, -0.0, "a\\u00221"]', '["150", 0, "a\\"1"]'], ['pass', 'fail']],
])('%s with the reference %s', async (flags, reference_output, outputs, labels) => {
  const { run } = await suiteOf(
    flags,
    outputs.map(() => ({ input: 'q', reference_output })),
  );
  expect((await run(outputs.map((output) => ({ output })))).json.test_cases.map(({ label }) => label)).toEqual(labels);
});

test.each([
  ['contains', '', 'every output would pass'],
  ['regex', '(', 'not a valid pattern'],
  ['regex', undefined, 'needs a reference_output'],
  ['json', '{', 'is not JSON'],
  ['rubric', undefined, 'needs --rubric'],
])('%s refuses the reference %s', async (scorer, reference_output, message) => {
  const { code, err } = await shell().handrail(
    `bench suite create s --scorer ${scorer} --file ${lines([{ input: 'q', reference_output }])}`,
  );
  expect([code, err]).toEqual([2, expect.stringContaining(message)]);
});

test('a rubric is judged, and the JUnit report has a problem exactly when the exit code has', async () => {
  const replies = { good: '**Pass**: polite.', bad: 'FAIL - rude', odd: 'Maybe' };
  const judge = await mockModel((messages) => replies[JSON.parse(messages.at(-1).content).output]);
  const { run } = await suiteOf('rubric --rubric "Be polite"', CASES, judge.env);
  const report = scratchFile('report.xml', '');
  for (const [outputs, flags, code, counts] of [
    [['good', 'bad'], '', 0, 'failures="0" errors="0"'],
    [['good', 'bad'], '--fail-under 0.5', 0, 'failures="0" errors="0"'],
    [['good', 'bad'], '--fail-under 0.6', 3, 'failures="2" errors="0"'],
    [['good', 'odd'], '', 0, 'failures="0" errors="0"'],
    [['good', 'odd'], '--fail-under 0.5', 5, 'failures="0" errors="2"'],
    [['odd', 'odd'], '', 5, 'failures="0" errors="2"'],
  ]) {
    const done = await run(
      outputs.map((output) => ({ output })),
      `${flags} --junit ${report}`,
    );
    expect([done.code, readFileSync(report, 'utf8')], `${outputs} ${flags}`).toEqual([
      code,
      expect.stringContaining(counts),
    ]);
  }
  expect(judge.requests[0].messages[0].content).toContain('Be polite');
});

test('a system prompt is sent, and kept with the run', async () => {
  const model = await mockModel(() => '1');
  const { handrail } = await suiteOf('exact_match');
  const { json } = await handrail(
    `bench run s --name m --endpoint ${model.url}/v1 --model m --system "Digits only" --json`,
  );
  expect([json.system_prompt, model.requests[0].messages[0]]).toEqual([
    'Digits only',
    { role: 'system', content: 'Digits only' },
  ]);
});

test('cases are added whole or not at all, and an earlier run is compared on those that it has', async () => {
  const { handrail, given, run } = await suiteOf('exact_match');
  await run([{ output: '1' }, { output: 'x' }]);
  const third = { id: 'c', input: 'Three?', reference_output: '3' };
  expect((await handrail(`bench suite add s --file ${lines([third, CASES[0]])}`)).err).toContain(
    'already has a case with the id "a"',
  );
  await given(`bench suite add s --file ${lines([third])}`);
  await run(['1', '2', '3'].map((output) => ({ output })));
  const { json } = await handrail('bench compare s r1 r2 --json');
  expect(json).toMatchObject({
    runs: [{ overall_score: 0.5 }, { overall_score: 1 }],
    differences: [{ pairs: 2, better: 1 }],
  });
  expect(json.test_cases.find(({ id }) => id === 'c').results).toMatchObject([
    { label: 'invalid' },
    { output: '3', score: 1 },
  ]);
});

test('a report that cannot be written is refused before the run is stored', async () => {
  const { handrail, run } = await suiteOf('exact_match');
  const refused = await run([{ output: '1' }, { output: '2' }], `--junit ${scratchFile('a', '')}-missing/report.xml`);
  expect([refused.code, refused.err]).toEqual([2, expect.stringContaining('its folder does not exist')]);
  expect((await handrail('bench suite view s --json')).json.runs).toEqual([]);
});

test('a gate that is missed by a hair shows the digits, and its report shows both texts', async () => {
  const { run } = await suiteOf('contains', [...CASES, { id: 'c', input: 'Three?', reference_output: '3' }]);
  const report = scratchFile('report.xml', '');
  const { err } = await run(
    [{ output: '1' }, { output: '2' }, { output: '<four>' }],
    `--fail-under 0.667 --junit ${report}`,
  );
  expect(err).toMatch(/0\.6666+ is under 0\.667/);
  expect(readFileSync(report, 'utf8')).toContain('Reference: 3\nOutput: &#60;four&#62;');
});

test("a suite's CSV keeps its ids, and a repeated input is warned of", async () => {
  const { handrail } = await suiteOf('exact_match');
  expect((await handrail('bench suite view s --format csv')).out).toMatch(/context,id\s+One\?,1,,a\s/);
  const again = await handrail(`bench suite add s --file ${lines([{ input: 'One?', reference_output: '1' }])}`);
  expect(again.err).toContain('already had the input of 1');
});
