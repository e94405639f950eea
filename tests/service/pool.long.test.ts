import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pool } from '../../src/service/engines/pool.ts';
import { mockModel } from '../support/mock-model.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY, keywordRule, rule, servedService } from '../support/service.ts';

const KEYWORD = { type: 'KeywordRule', settings: '{"keywords":["red"]}' };
const RUNAWAY = { type: 'RegexRule', settings: JSON.stringify({ regex_patterns: ['(a+)+\\1$'] }) };
const SENSITIVE = rule(
  's',
  'ModelSensitiveDataRule',
  { examples: [{ example: 'pay is $5', result: true }] },
  { apply_to_response: false },
);

function onePool() {
  const pool = new Pool();
  onTestFinished(() => pool.close());
  const run = (options = {}, checks = [KEYWORD], text = 'red') =>
    pool.run('check', [checks, { text }, false], { timeoutMs: 50_000, ...options });
  return { pool, run };
}

async function serviceWithTasks(env = {}) {
  const service = await servedService({ env: { HANDRAIL_HOME: scratchFolder(), ...env } });
  async function taskWith(...rules) {
    const task = `/api/v2/tasks/${(await service.request('POST', '/api/v2/tasks', { body: { name: 't' } })).body.id}`;
    for (const body of rules) await service.request('POST', `${task}/rules`, { body });
    return (prompt: string, signal?: AbortSignal) =>
      fetch(`${service.url}${task}/validate_prompt`, {
        method: 'POST',
        headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
        body: JSON.stringify({ prompt }),
        signal,
      });
  }
  const stored = async () => (await service.request('GET', '/api/v2/inferences/query')).body;
  return { ...service, taskWith, stored };
}

test('a helper that runs out of time or crashes says so, and the pool then works again', async () => {
  const { pool, run } = onePool();
  await expect(run({ timeoutMs: 1 })).rejects.toThrow(/did not finish/);
  const doomed = run();
  for (const helper of pool.helpers) helper.child.kill('SIGKILL');
  await expect(doomed).rejects.toThrow(/crashed/);
  expect((await run()).outcomes).toMatchObject([{ result: 'Fail' }]);
});

test('a flood is turned away with 503, while another caller is let in and goes ahead of it', async () => {
  const { run } = onePool();
  let finished = 0;
  const flood = Promise.allSettled(Array.from({ length: 300 }, () => run({ line: 'flood' }).then(() => finished++)));
  await run({ line: 'other' });
  expect(finished).toBeLessThan(3);
  const refused = (await flood).filter(({ status }) => status === 'rejected');
  expect(refused).toHaveLength(49);
  expect(refused[0].reason).toMatchObject({ status: 503, waitMs: 1000 });
});

test('a job leaves the queue when its caller goes, or when it has waited for half of its time', async () => {
  const { pool, run } = onePool();
  const slow = run({}, [RUNAWAY], `${'a'.repeat(50)}!`);
  const caller = new AbortController();
  const cancelled = run({ signal: caller.signal });
  caller.abort(new Error('gone'));
  await expect(cancelled).rejects.toThrow('gone');
  await expect(run({ timeoutMs: 10 })).rejects.toMatchObject({ status: 503 });
  expect(pool.queue.size).toBe(0);
  await slow;
});

test('a burst of clean prompts is passed or turned away, and only the passes are stored', async () => {
  const { taskWith, stored } = await serviceWithTasks();
  const validate = await taskWith(keywordRule('k', 'red'));
  const answers = await Promise.all(Array.from({ length: 400 }, () => validate('Some words. '.repeat(100))));
  const passed = answers.filter(({ status }) => status === 200);
  for (const answer of answers.filter(({ status }) => status !== 200))
    expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '1']);
  for (const answer of passed) expect((await answer.json()).rule_results).toMatchObject([{ result: 'Pass' }]);
  const { count, inferences } = await stored();
  expect([count, inferences[0].inference_prompt.tokens]).toEqual([passed.length, 301]);
});

test('a judge that hangs leaves room for other tasks, and callers that hang up end their calls', async () => {
  const closed = [];
  const judge = await mockModel((_, response) => void closed.push(once(response, 'close')));
  const { taskWith, request, stored } = await serviceWithTasks(judge.env);
  const judged = await taskWith(SENSITIVE);
  const callers = Array.from({ length: 250 }, () => new AbortController());
  const hanging = Promise.allSettled(callers.map(({ signal }) => judged('hi', signal)));
  await vi.waitFor(() => expect(closed).toHaveLength(250), 50_000);

  expect((await judged('hi')).status).toBe(503);
  expect((await (await taskWith(keywordRule('k', 'red')))('hi')).status).toBe(200);
  expect((await request('GET', '/ready')).status).toBe(200);

  for (const caller of callers) caller.abort();
  await Promise.all([hanging, ...closed]);
  expect((await stored()).count).toBe(1);
});

test('a service that stops answers 503 to a caller whose judge hangs', async () => {
  const judge = await mockModel(() => undefined);
  const { taskWith, close } = await serviceWithTasks(judge.env);
  const answer = (await taskWith(SENSITIVE))('hi');
  await vi.waitFor(() => expect(judge.requests).toHaveLength(1), 50_000);
  await close();
  expect((await answer).status).toBe(503);
});
