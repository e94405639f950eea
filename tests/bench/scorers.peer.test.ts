import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { shellWithModels } from '../support/models.ts';
import { scratchFile } from '../support/scratch.ts';
import { peerPath, sharedLines, sharedPath } from '../support/shared.ts';

const cases = sharedLines('data/bench/cases.jsonl');
const FILE = sharedPath('data/bench/cases.jsonl');

async function scoresOf(scorer: string, { handrail, given } = shell()) {
  await given(`bench suite create s --file ${FILE} --scorer ${scorer}`);
  return (await handrail(`bench run s --name r --file ${FILE} --json`)).json.test_cases.map(({ score }) => score);
}

/** Ours beside arthur-bench's, where it has a value. */
async function pairs(key: string, scorer = key) {
  return (await scoresOf(scorer)).flatMap((score, at) =>
    key in cases[at].expected ? [[score, cases[at].expected[key]]] : [],
  );
}

const agreeing = (all) => all.filter(([ours, theirs]) => Math.abs(ours - theirs) < 1e-6).length;

test.each([['exact_match'], ['exact_match_ignoring_case', 'exact_match --ignore-case'], ['word_count_match']])(
  '%s equals every value',
  async (...names) => {
    const all = await pairs(...names);
    expect([agreeing(all), all.length > 35]).toEqual([all.length, true]);
  },
);

test('readability equals at least 36 of 40', async () => {
  expect(agreeing(await pairs('readability'))).toBeGreaterThanOrEqual(36);
});

test('specificity ranks as arthur-bench does', async () => {
  const all = await pairs('specificity');
  const ranks = (side) =>
    all.map((pair) => all.reduce((sum, other) => sum + Math.sign(Math.round((pair[side] - other[side]) * 1e9)), 0));
  const dot = (a, b) => a.reduce((sum, each, at) => sum + each * b[at], 0);
  const [a, b] = [ranks(0), ranks(1)];
  expect(dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))).toBeGreaterThanOrEqual(0.85);
});

test('bertscore agrees with the bert-score package', { timeout: 900_000 }, async () => {
  const session = shellWithModels();
  await session.given(`weights pull embeddings --from ${peerPath('models/embeddings')}`);
  const ours = await scoresOf('bertscore', session);
  const filled = cases.flatMap((row, at) =>
    row.candidate_output.trim() && row.reference_output.trim() ? [{ ...row, ours: ours[at] }] : [],
  );
  const script = `
import json, sys, bert_score
rows = json.load(open(sys.argv[1]))
p, r, _ = bert_score.score([c["candidate_output"] for c in rows], [c["reference_output"] for c in rows], model_type="sentence-transformers/all-MiniLM-L6-v2", num_layers=6, batch_size=1)
print(json.dumps((0.1 * p + 0.9 * r).tolist()))`;
  const env = { ...process.env, LD_LIBRARY_PATH: peerPath('python/lib') };
  const theirs = JSON.parse(
    execFileSync(peerPath('python/bin/python'), ['-c', script, scratchFile('rows.json', JSON.stringify(filled))], {
      env,
      stdio: 'pipe',
    }).toString(),
  );
  expect(Math.max(...filled.map((row, at) => Math.abs(row.ours - theirs[at])))).toBeLessThan(0.01);

  const file = scratchFile(
    'h.csv',
    'input,candidate_output\nq,"As an AI, I have no opinions or feelings."\nq,Paris is lovely.\n',
  );
  await session.given(`bench suite create h --file ${file} --scorer hedging_language`);
  const [hedged, plain] = (await session.handrail(`bench run h --name r --file ${file} --json`)).json.test_cases;
  expect(hedged.score - plain.score).toBeGreaterThan(0.3);
});

test("arthur-bench's folder imports once, and its old scores reproduce", async () => {
  const { handrail, given } = shell();
  await given(`bench import ${sharedPath('data/bench/bench_runs')}`);
  expect(
    (await handrail(`bench import ${sharedPath('data/bench/bench_runs')} --json`)).json.map(({ num_runs }) => num_runs),
  ).toEqual([2, 2]);
  const old = (await handrail('bench view short_answers first --json')).json;
  const input = old.test_cases.map(({ output }) => JSON.stringify({ candidate_output: output })).join('\n');
  expect((await handrail('bench run short_answers --name again --file - --json', { input })).json.test_cases).toEqual(
    old.test_cases,
  );
});

test('code runs only with the flag, without secrets, and within its time', async () => {
  const { handrail, given } = shell({ HANDRAIL_LLM_KEY: 'secret' });
  const outputs = [
    '```python\ndef f(): return 1\n```',
    'def f(): return 2',
    'import os; os._exit(0)',
    'while True: pass',
    'import os\ndef f(): return int("HANDRAIL_LLM_KEY" not in os.environ)',
  ];
  const file = scratchFile(
    'c.jsonl',
    outputs
      .map((candidate_output) => JSON.stringify({ input: 'q', unit_test: 'assert f() == 1', candidate_output }))
      .join('\n'),
  );
  await given(`bench suite create s --file ${file} --scorer python_unit_testing`);
  expect(await handrail(`bench run s --name r --file ${file}`)).toMatchObject({
    code: 2,
    err: expect.stringContaining('--run-code'),
  });
  expect(
    (await handrail(`bench run s --name r --file ${file} --run-code --time-limit 3 --json`)).json.test_cases,
  ).toMatchObject([
    { label: 'pass' },
    { reason: 'AssertionError' },
    { label: 'fail' },
    { reason: 'It did not finish within 3 s.' },
    { label: 'pass' },
  ]);
  expect(
    (
      await handrail([
        'api',
        'POST',
        '/api/handrail/v1/bench/scores',
        '-d',
        '{"scorer":"python_unit_testing","cases":[]}',
      ])
    ).err,
  ).toContain('never runs code');
});
