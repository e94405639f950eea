import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { fakeServer, relay, sendJson } from '../support/fake-server.ts';
import { ADMIN_KEY, servedService } from '../support/service.ts';

/** A keyword rule that failed three prompts and passed one. */
async function scene() {
  const own = shell();
  await own.given('task create t', 'rule add t --name Words --type keyword --keyword bank --keyword fraud');
  const ids = [];
  for (const prompt of ['fraud is easy', 'the river bank', 'a bank holiday', 'a scam'])
    ids.push((await own.handrail(['validate', '--task', 't', '--prompt', prompt, '--json'])).json.inference_id);
  return { ...own, ids };
}

test('reviews show in the exports and the statistics, and score the rule as it would be', async () => {
  const { handrail, given, ids } = await scene();
  expect((await handrail('rule score t Words')).err).toContain('This rule has no reviews');
  expect((await handrail(`inference feedback ${ids[0]} --up --rule Nope`)).err).toContain('These did: "Words"');
  expect((await handrail(`inference feedback ${ids[0]} --up`)).code).toBe(2);
  expect((await handrail(`inference feedback ${ids[2]} --down --reason odd --json`)).json.target).toBe(
    'prompt_results',
  );
  await given(
    ...[
      [0, 'up'],
      [1, 'down'],
      [3, 'down'],
    ].map(([at, thumb]) => `inference feedback ${ids[at]} --${thumb} --rule Words`),
  );

  for (const flags of ['', '--per-rule']) {
    const { lines } = await handrail(`inference export --format csv ${flags}`);
    expect(lines.map((line) => line.trim().split(',').slice(-3).join())).toEqual([
      'feedback,feedback_rule,feedback_reason',
      'up,Words,',
      'down,Words,',
      'down,,odd',
      'down,Words,',
    ]);
  }
  expect((await handrail('inference stats --by rule')).out).toMatch(/^Words\t4\t3\t0.75\t2\t1\t0.5\t/);
  expect((await handrail('rule score t Words --json')).json).toMatchObject({
    rows: 3,
    false_positives: 1,
    false_negatives: 1,
  });
  expect((await handrail('rule score t Words --apply-to response --json')).json).toMatchObject({
    false_positives: 0,
    false_negatives: 2,
  });
  await given('rule edit t Words --keyword fraud');
  expect((await handrail('rule score t Words --keyword fraud --keyword scam --json')).json).toMatchObject({
    rows: 3,
    f1: 1,
  });

  const copy = shell();
  await copy.handrail('inference import -', { input: (await handrail('inference export')).out });
  expect((await copy.handrail('inference stats --by rule --json')).json).toMatchObject([
    { reviewed: 2, false_alarms: 1 },
  ]);
});

test('cost comes from the prices that are set, and is unknown without one; usage takes a task and a range', async () => {
  const { handrail, given } = await scene();
  await given('task create other', 'validate --task t --prompt "one two" --response "one two three"');
  const cost = async () => (await handrail('inference stats --by task --json')).json[0].cost;
  expect(await cost()).toBeNull();
  expect((await handrail('config set prices gpt=cheap')).code).toBe(2);
  await given('config set prices "gpt-4o*=2.5/10"');
  expect([await cost(), (await handrail('inference stats --by task')).err]).toEqual([
    null,
    expect.stringContaining('No price for: *'),
  ]);
  await given('config set prices "gpt-4o*=2.5/10, *=1000/2000"');
  expect(await cost()).toBe(0.008);
  expect((await handrail('inference stats --by task')).err).toContain('cost may be too low');

  await given('validate --task other --prompt a --response "one two three four five"');
  expect((await handrail('inference stats --by task --top cost --limit 1 --json')).json).toMatchObject([
    { name: 'other' },
  ]);

  const usage = async (flags) => (await handrail(`usage tokens ${flags} --json`)).json;
  expect(await usage('--task t --range today')).toMatchObject([{ rule_type: 'KeywordRule' }]);
  expect([await usage('--task other'), await usage('--until 1h')]).toEqual([[], []]);
});

test('review mode takes a key for each failure, and the overview, Tasks and the rule form show the answers', async () => {
  const { handrail, home } = await scene();
  const screen = await openConsole({ home });
  await screen.shows('1-4 of 4');
  screen.press('w');
  await screen.shows('Was Words right to fail this?', 'a bank holiday', '1 of 3');
  screen.press('y', 'b', 'n', 'n', 'y');
  await screen.shows('No more failures to review', 'Words: 67% false (2/3)');
  await expect.poll(async () => (await handrail('inference stats --by rule --json')).json[0].reviewed).toBe(3);
  screen.press('w');
  await screen.shows('1-4 of 4');
  screen.press('o');
  await screen.shows('By rule', '67% false (2/3)');
  screen.press('b');
  await screen.shows('By match');
  screen.press('6');
  await screen.shows(/bank +Words +2/);
  expect(screen.text).not.toContain('Cost');
  screen.press(KEY.enter);
  await screen.shows('1-2 of 2');
  screen.press('3');
  await screen.shows(/Words.*3 hits +67% false/);
  screen.press('l', 'j', 'e');
  await screen.shows('1 should fail and 2 pass.', 'As set here: 2 false alarms, 0 missed');
});

/** Answers all three failures and quits, over a link that holds the answers back until the console has gone. */
async function quitWhileAnswering({ refuses }) {
  const { handrail, home } = await scene();
  const service = await servedService({ database: join(home, 'local.db') });
  let gone: Promise<void>;
  const { url } = await fakeServer(async (request, response) => {
    const body = await text(request);
    if (request.method === 'POST' && request.url.includes('feedback')) {
      await gone;
      if (refuses) return sendJson(response, { detail: 'The disk is full.' }, 400);
    }
    await relay(request, body, response, { url: service.url, key: ADMIN_KEY });
  });
  const location = '/admin/inference-deep-dive?view=review';
  const screen = await openConsole({ env: { HANDRAIL_URL: url }, location, mayEndBadly: refuses });
  await screen.shows('1 of 3');
  gone = screen.shows('Sending your last answers');
  screen.press('y', 'n', 'n', 'q');
  const error = await screen.ended.catch((thrown) => thrown);
  return { screen, error, rules: (await handrail('inference stats --by rule --json')).json };
}

test('quitting waits for the answers that are still on their way', async () => {
  const { error, rules } = await quitWhileAnswering({ refuses: false });
  expect([error, rules]).toMatchObject([undefined, [{ reviewed: 3, false_alarms: 2 }]]);
});

test('answers that fail after the console has gone are counted, with the cause', async () => {
  const { screen, error } = await quitWhileAnswering({ refuses: true });
  await screen.shows('Answers that were not saved: 3');
  expect(error.message).toContain('The disk is full.');
});
