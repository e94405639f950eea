import { expect, test } from 'vitest';
import { GROUPINGS, getBreakdown } from '../../src/api/inferences/breakdown.ts';
import { postFeedback } from '../../src/api/inferences/feedback.ts';
import { getStats } from '../../src/api/inferences/traffic.ts';
import { MOST_NAMES, VerdictCounts } from '../../src/service/http/verdict-counts.ts';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { scannedBreakdown, scannedStats } from '../../src/workflows/inferences/scanned-stats.ts';
import { shell } from '../support/cli.ts';
import { logged } from '../support/inferences.ts';
import { ADMIN_KEY, embeddedClient, servedService } from '../support/service.ts';

const HOUR = 3_600_000;
// Madrid's clocks go forward on the second of these days.
const START = Date.parse('2026-03-28T00:00:00+01:00');
const found = (...words) => ({ keyword_matches: words.map((keyword) => ({ keyword })) });

/** One inference an hour, for three days. Every fourth prompt is blocked, and every third call has the provider's counts. */
async function filledLog() {
  const client = await embeddedClient();
  const rows = Array.from({ length: 71 }, (_, at) =>
    logged({
      at: START + at * HOUR,
      task_id: `00000000-0000-4000-8000-00000000000${at % 2}`,
      task_name: `t${at % 2}`,
      user_id: at % 5 === 0 ? null : `u${at % 5}`,
      promptResults: [
        at % 4 === 0 ? ['Words', 'KeywordRule', 'Fail', found('a', `w${at % 8}`)] : ['Words', 'KeywordRule', 'Pass'],
      ],
      ...(at % 4 > 0 && {
        response: 'r',
        model_name: `m${at % 2}`,
        responseResults: [
          ['Words', 'KeywordRule', 'Pass'],
          ['Tone', 'ToxicityRule', at % 7 ? 'Pass' : 'Unavailable'],
        ],
        ...(at % 3 === 0 && {
          usage: { prompt_tokens: 100, completion_tokens: 10 },
          metadata: { odd: '\0', prompt_tokens: 7 },
        }),
      }),
    }),
  );
  await importInferences(client, rows);
  return { client, rows };
}

const comparable = ({ groups }) =>
  groups.map((group) => ({ ...group, models: group.models.toSorted((a, b) => String(a.name).localeCompare(b.name)) }));

test('the store adds up what a scan of the same rows does', async () => {
  const { client } = await filledLog();
  for (const by of GROUPINGS) {
    const query = { by, time_zone: 'Europe/Madrid', limit: 100 };
    for (const filter of [{}, { user_id: 'u1' }])
      expect(comparable(await client.call(getBreakdown, { query: { ...query, ...filter } })), by).toEqual(
        comparable(await scannedBreakdown(client, filter, query, {})),
      );
  }
  const query = { points: 20, utc_offset: 60 };
  const end_time = START + 80 * HOUR;
  expect(await scannedStats(client, { end_time }, query, {})).toEqual(
    await client.call(getStats, { query: { ...query, end_time: new Date(end_time).toISOString() } }),
  );
});

test('days follow the clock change, a blocked prompt reaches no model, and a match counts once', async () => {
  const { client } = await filledLog();
  const groups = async (query) => (await client.call(getBreakdown, { query })).groups;
  expect(
    (await groups({ by: 'day', time_zone: 'Europe/Madrid' })).map(({ name, count }) => `${name} ${count}`),
  ).toEqual(['2026-03-30 24', '2026-03-29 23', '2026-03-28 24']);
  expect((await groups({ by: 'model' })).find(({ name }) => name === null)).toMatchObject({
    count: 18,
    tokens: { prompt: 18 },
    models: [],
  });
  // Of its 35 calls, 12 have the provider's counts.
  expect((await groups({ by: 'model' })).find(({ name }) => name === 'm1').models).toEqual([
    { name: 'm1', prompt: 1223, response: 143 },
  ]);
  expect((await groups({ by: 'model' })).find(({ name }) => name === 'm1').estimated).toBe(23);
  expect(await groups({ by: 'match', limit: 2 })).toMatchObject([
    { name: 'a', rule: 'Words', count: 18 },
    { name: 'w0', count: 9 },
  ]);
});

test("a rule's false alarms go by the latest review of each failure", async () => {
  const { client, rows } = await filledLog();
  const review = (at, score, more = {}) =>
    client.call(postFeedback, {
      params: { inference_id: rows[at].id },
      body: { target: 'prompt_results', score, reason: null, rule: 'Words', ...more },
    });
  for (const [at, score] of [
    [0, 0],
    [4, 0],
    [4, 1],
    [8, 1],
    [1, 0],
  ])
    await review(at, score);
  await review(12, 0, { rule: null });
  await expect(review(0, 0, { rule: 'Tone' })).rejects.toThrow('No rule "Tone" ran on this inference\'s prompt.');
  const expected = { name: 'Words', failed: 18, reviewed: 3, false_alarms: 1 };
  expect((await client.call(getStats, {})).rules[0]).toMatchObject(expected);
  expect((await client.call(getBreakdown, { query: { by: 'rule' } })).groups[0]).toMatchObject(expected);
});

test('/metrics counts what is logged, by task and rule', async () => {
  const { url, request } = await servedService();
  await shell({ HANDRAIL_URL: url, HANDRAIL_API_KEY: ADMIN_KEY }).given(
    'task create t',
    'rule add t --name a --type keyword --keyword x',
    'validate --task t --prompt x --response y',
    'validate --task t --prompt x --dry-run',
  );
  await request('POST', '/api/handrail/v1/tasks/t/guard', { body: { prompt: 'x' } });
  const { body } = await request('GET', '/metrics');
  expect(body).toContain('handrail_verdicts_total{task="t",stage="prompt",result="Fail"} 2');
  expect(body).toContain('handrail_rule_results_total{task="t",rule="a",result="Pass"} 1');
});

test('the series are bounded, lose no count, and stay within their project', async () => {
  const counts = new VerdictCounts();
  for (let at = 0; at < 5000; at++)
    counts.count(1, { task: `t${at}`, stage: 'prompt', result: 'Pass', results: [{ name: `r${at}`, result: 'Pass' }] });
  const series = (await counts.text(1)).match(/^handrail_.*/gm);
  expect(series).toHaveLength(MOST_NAMES + 2);
  expect(series.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)).toBe(10_000);
  expect(await counts.text(2)).toBe('');
});
