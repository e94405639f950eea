import { createHmac } from 'node:crypto';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { shell } from '../support/cli.ts';
import { mailServer, webhook } from '../support/receivers.ts';
import { scratchFile } from '../support/scratch.ts';
import { storedText } from '../support/service.ts';

afterEach(() => vi.useRealTimers());
const laterBy = (minutes: number) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000, shouldAdvanceTime: true });

async function guarded(env = {}) {
  const own = shell(env);
  await own.given(
    'task create bot',
    'rule add bot --name Words --type keyword --keyword bad',
    ...['bad', 'fine'].map((prompt) => `validate --task bot --prompt ${prompt}`),
  );
  const json = async (line: string) => (await own.handrail(`alert ${line} --json`)).json;
  return {
    ...own,
    json,
    fired: async () => (await json('check')).map(({ rule, value, triggers }) => [rule.name, value, triggers]),
  };
}

test('a rule fires once for a window, adds to its active alert, and opens a new one after that is resolved', async () => {
  const { given, handrail, json, fired } = await guarded();
  await given(
    'alert rule create spike --task bot --metric fail-rate --above 0.4 --window 1h',
    'alert rule create equal --task bot --metric volume --below 2 --window 1h',
  );
  expect([await fired(), await fired()]).toEqual([[['spike', 0.5, 1]], []]);
  await given('validate --task bot --prompt bad');
  expect(await fired()).toEqual([['spike', 2 / 3, 2]]);
  for (const change of ['edit spike --above 0.9', 'disable spike', 'delete spike --yes'])
    expect((await handrail(`alert rule ${change}`)).err).toMatch(/cannot be modified while it has active alerts/);
  const [{ id }] = await json('list');
  await given(`alert ack ${id}`, `alert resolve ${id}`, 'validate --task bot --prompt bad');
  expect(await fired()).toEqual([['spike', 0.75, 1]]);
  expect((await json('list')).map(({ status }) => status)).toEqual(['new', 'resolved']);
  expect((await handrail(`alert reopen ${id}`)).err).toMatch(/newer alert/);
  laterBy(61);
  expect(await fired()).toEqual([['equal', 0, 1]]);
});

test("each of a task's metrics, and notify every", async () => {
  const { given, handrail, json, fired } = await guarded();
  const [{ id }] = (await handrail('inference list --json')).json;
  await given(`inference feedback ${id} --down --reason wrong`);
  const value = async (flags: string) =>
    (await json(`rule create p --task bot --window 1h --above 0 ${flags} --dry-run`)).at(-1).value;
  expect([
    await value('--metric volume'),
    await value('--metric fail-rate --rule Words'),
    await value('--metric fail-rate --rule Other'),
    await value('--metric unavailable-rate'),
    await value('--metric negative-feedback'),
  ]).toEqual([2, 0.5, null, 0, 1]);
  expect(await json('rule list')).toEqual([]);
  await given('alert rule create many --task bot --metric volume --above 1 --window 7d --notify-every 1h');
  expect(await fired()).toEqual([['many', 2, 1]]);
  await given('validate --task bot --prompt fine');
  expect(await fired()).toEqual([]);
  laterBy(60);
  expect(await fired()).toEqual([['many', 3, 2]]);
});

test('edit changes only what is given, and a duplicate starts from its original', async () => {
  const { given, json } = await guarded();
  await given(
    'alert rule create a --task bot --metric fail-rate --rule Words --above 0.4 --window 2h --severity critical',
    'alert rule edit a --below 0.1',
    'alert rule duplicate a b --window 1d',
    'alert rule disable a',
  );
  const shared = { metric: 'fail-rate', rule_name: 'Words', bound: 'lower', threshold: 0.1, severity: 'critical' };
  expect(await json('rule list')).toMatchObject([
    { ...shared, name: 'a', enabled: false, window_minutes: 120 },
    { ...shared, name: 'b', enabled: true, window_minutes: 1440 },
  ]);
});

test.each([
  ['rule create r --task bot --metric psi --above 1', /task has no metric psi/],
  ['rule create r --task bot --metric fail-rate --above 5', /write 5% as 0.05/],
  ['rule create r --task bot --metric volume', /threshold/],
  ['rule create r --task bot --metric volume --above 1 --window soon', /not a length of time/],
  ['channel add c --email nobody', /valid e-mail/],
  ['channel add c --email a@example.com --email A@example.com', /already present/],
  ['channel add c --pagerduty a@example.com', /must end in @pagerduty.com/],
])('alert %s is refused', async (line, message) => {
  expect(await (await guarded()).handrail(`alert ${line}`)).toMatchObject({
    code: 2,
    err: expect.stringMatching(message),
  });
});

test("a webhook is signed and retried, mail is sent, and users' text stays text in both", async () => {
  const [hook, { mails, env }] = [await webhook(500), await mailServer()];
  const { given, json, fired, home } = await guarded(env);
  const { signing_secret } = await json(`channel add hook --webhook ${hook.url}/private-path`);
  await given(
    'alert channel add team --email a@example.com --all-rules',
    'alert channel edit team --subscribe b@example.com',
  );
  await given([
    'alert',
    'rule',
    'create',
    '<!channel>\r\nBcc: c@example.com',
    ...'--task bot --metric volume --above 0 --channel hook'.split(' '),
  ]);
  await fired();
  expect(mails.map(({ to }) => to).sort()).toEqual([['a@example.com'], ['b@example.com']]);
  expect(mails[0].head).not.toMatch(/^Bcc/m);
  expect(mails[0].body).toContain('volume is 2');
  const ours = async () => (await json('delivery list')).find(({ channel_name }) => channel_name === 'hook');
  expect(await ours()).toMatchObject({ state: 'pending', attempts: 1, outcome: 'It answered 500.' });
  hook.status = 200;
  laterBy(1);
  await fired();
  expect(await ours()).toMatchObject({ state: 'succeeded', attempts: 2 });
  const { headers, body } = hook.posts[1];
  const signed = createHmac('sha256', Buffer.from(signing_secret.slice(6), 'base64')).update(
    `${hook.posts[0].headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`,
  );
  expect(headers['webhook-signature']).toBe(`v1,${signed.digest('base64')}`);
  expect(JSON.parse(body).text).toMatch(/^\[warning\] &lt;!channel&gt;/);
  expect(await storedText(join(home, 'local.db'), 'channels')).not.toMatch(/private-path|whsec_/);
  await given('alert channel test team');
  expect(mails).toHaveLength(4);
});

const rows = (count: number, shift: number, truth = true) =>
  scratchFile(
    'rows.csv',
    `id,age,prediction,ground_truth\n${Array.from({ length: count }, (_, at) => `${shift}-${count}-${at},${(at % 50) + shift},0.9,${truth ? Number(at % 10 > 0) : ''}`).join('\n')}`,
  );

test('a reference makes rules, which skip small batches; an edited one is kept', async () => {
  const { given, handrail } = shell();
  const json = async (line: string) => (await handrail(`alert ${line} --json`)).json;
  await given(
    `model create m --reference ${rows(500, 0)} --ingestion batch`,
    `model ingest m ${rows(199, 30)} --batch small`,
    'model enrichment m --disable anomaly',
  );
  const thresholds = async () =>
    Object.fromEntries((await json('rule list')).map(({ name, threshold }) => [name, threshold]));
  expect(await thresholds()).toMatchObject({
    'age psi warning: m': 0.1,
    'prediction psi critical: m': 0.25,
    'accuracy warning: m': 0.9 * 0.9,
  });
  expect(await json('check')).toEqual([]);
  await given(`model ingest m ${rows(200, 30)} --batch large`);
  expect((await json('check')).map(({ rule, batch_id }) => `${rule.name} ${batch_id}`).sort()).toEqual([
    'age psi critical: m large',
    'age psi warning: m large',
  ]);
  await given(
    ['alert', 'rule', 'edit', 'accuracy warning: m', '--below', '0.5'],
    `model ingest m ${rows(5, 0)} --as-reference`,
  );
  expect(await thresholds()).toMatchObject({ 'accuracy warning: m': 0.5, 'accuracy critical: m': 0.8 * 0.8 });
});

test('late ground truth fires a batch that had not, once', async () => {
  const { given, handrail } = shell();
  const fired = async () => (await handrail('alert check --json')).json.map(({ rule, value }) => [rule.name, value]);
  await given(
    `model create m --reference ${rows(20, 0)} --ingestion batch`,
    `model ingest m ${rows(10, 0, false)}`,
    'alert rule create low --model m --metric accuracy --below 0.95 --filter age<5',
  );
  expect(await fired()).toEqual([]);
  await given(`model truth m ${rows(10, 0)}`);
  expect([await fired(), await fired()]).toEqual([[['low', 0.8]], []]);
  expect((await handrail('alert rule create x --model m --metric rmse --above 1')).err).toMatch(/has no rmse/);
});
