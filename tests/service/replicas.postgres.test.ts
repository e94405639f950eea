import { beforeAll, expect, test } from 'vitest';
import { formBrowser } from '../support/browser.ts';
import { freshDatabase, keywordRule, servedService } from '../support/service.ts';
import { addUser, askProvider, PASSWORD, signInForm, startCode } from '../support/sign-in.ts';

const PUBLIC_URL = 'http://guardrails.test/prefix';
let replicas;

beforeAll(async () => {
  const options = { database: await freshDatabase(), publicUrl: PUBLIC_URL };
  replicas = await Promise.all([servedService(options), servedService(options)]);
});

test('a sign-in goes through with each step on another replica, and ends on both', async () => {
  const [one, other] = replicas;
  await addUser(one, 'ada', ['ORG-ADMIN']);
  const { link, poll } = await startCode(other);
  let turn = 0;
  const balanced = formBrowser((url) => url.replace(PUBLIC_URL, replicas[turn++ % 2].url));
  await (await signInForm(link, balanced)).submit({ email: 'ada@example.com', password: PASSWORD });
  const { refresh_token } = await poll(one);
  const renewed = await askProvider(other, '/token', { grant_type: 'refresh_token', refresh_token });
  const statuses = () =>
    Promise.all(
      replicas.map(async (each) => (await each.request('GET', '/users', { key: renewed.access_token })).status),
    );
  expect(await statuses()).toEqual([200, 200]);
  await askProvider(one, '/token/revocation', { token: renewed.refresh_token });
  expect(await statuses()).toEqual([401, 401]);
});

test('a rule counts at once on the other replica, and writes on both are all kept', async () => {
  const [one, other] = replicas;
  const { id } = (await one.request('POST', '/api/v2/tasks', { body: { name: 't' } })).body;
  const validate = (replica, headers = {}) =>
    replica.request('POST', `/api/v2/tasks/${id}/validate_prompt`, { body: { prompt: 'no' }, headers });
  expect((await validate(other)).body.rule_results).toEqual([]);
  await one.request('POST', `/api/v2/tasks/${id}/rules`, { body: keywordRule('k', 'no') });
  const answers = await Promise.all(Array.from({ length: 60 }, (_, index) => validate(replicas[index % 2])));
  expect(answers.map(({ body }) => body.rule_results[0].result)).toEqual(Array(60).fill('Fail'));

  const repeats = await Promise.all(replicas.map((replica) => validate(replica, { 'idempotency-key': 'once' })));
  expect(repeats[0].body.inference_id).toBe(repeats[1].body.inference_id);
  expect((await other.request('GET', '/api/v2/inferences/query')).body.count).toBe(62);
});
