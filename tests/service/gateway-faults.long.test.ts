import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { closedAddress, sendJson } from '../support/fake-server.ts';
import { cutUp, EVENT_STREAM, gatewayService, RAW_CALLS, UPSTREAM_KEY, WAYS } from '../support/gateway.ts';
import { CONTACT } from '../support/guard.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY } from '../support/service.ts';

let provider;
let task;
let bot;
const failureOf = (asked: Promise<unknown>) =>
  asked.then(
    () => expect.fail('It gave no error.'),
    (error) => error,
  );
const lastFault = async (of = bot) => (await of.logged())[0].fault;

beforeAll(async () => {
  ({ provider, task } = await gatewayService());
  bot = await task([CONTACT]);
});

describe.each(Object.entries(WAYS))('%s', (name, ask) => {
  test('an upstream that is down is a 502', async () => {
    const lost = await task([], {}, { upstream: await closedAddress() });
    expect(await failureOf(ask(lost, 'Hi'))).toMatchObject({
      status: 502,
      message: expect.stringContaining('refused'),
    });
    expect(await lastFault(lost)).toContain('Cannot reach');
  });

  test("an upstream's error passes with its status and its wait, and without the key", async () => {
    const error = { message: `Slow down, ${UPSTREAM_KEY}`, type: 'rate_limit_error' };
    provider.handle = (response) => sendJson(response.setHeader('retry-after', '7'), { error }, 429);
    const { status, message, headers } = await failureOf(ask(bot, 'Hi'));
    expect([status, headers.get('retry-after'), message]).toEqual([
      429,
      '7',
      expect.stringContaining('Slow down, [key]'),
    ]);
    expect(await lastFault()).toBe('The upstream answered 429 (rate_limit_error).');
  });

  test('a page of HTML is a 502 that says not to try again', async () => {
    provider.handle = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>');
    const { status, headers } = await failureOf(ask(bot, 'Hi'));
    expect([status, headers.get('x-should-retry')]).toEqual([502, 'false']);
    expect(await lastFault()).toContain('not in the format');
  });

  const ENDINGS = {
    'ended before the reply was complete': (response) => response.end(),
    'broke off': (response) => response.destroy(),
    'broken event': (response) => response.end('event: message_delta\ndata: {"type": \n\n'),
    'reported an error': (response) =>
      response.end('event: error\ndata: {"type":"error","error":{"message":"It reported an error"}}\n\n'),
  };
  test.runIf(name.includes(' ')).each(Object.entries(ENDINGS))(
    'a stream that %s ends in an error',
    async (fault, end) => {
      provider.reply = { pieces: ['Well. Ask bob@corp.io', ' later'] };
      provider.handle = (response, events) => {
        const sent = events().slice(
          0,
          events().findIndex((event) => event.includes('later')),
        );
        response.writeHead(200, EVENT_STREAM).write(sent.join(''), () => end(response));
      };
      expect((await failureOf(ask(bot, 'Hi'))).message).toContain(fault);
      expect(await lastFault()).toContain(fault);
    },
  );
});

test('an upstream that says nothing for too long is a 504', async () => {
  const slow = await task([], {}, { timeout_seconds: 1 });
  provider.handle = () => undefined;
  expect((await failureOf(WAYS.chat(slow, 'Hi'))).status).toBe(504);
  expect(await lastFault(slow)).toBe('The upstream sent nothing for 1 s.');
});

test('an upstream that the operator has not allowed is not called', async () => {
  const bounded = await gatewayService({ allow: [] });
  const { status, message } = await failureOf(WAYS.chat(await bounded.task([]), 'Hi'));
  expect([status, message, bounded.provider.requests]).toEqual([502, expect.stringContaining('--allow'), []]);
});

test('a service that stops ends an open stream with an error', async () => {
  const stopping = await gatewayService();
  stopping.provider.handle = (response, events) => response.writeHead(200, EVENT_STREAM).write(events()[0]);
  const answer = await (await stopping.task([])).post('v1/messages', { ...RAW_CALLS[2].request('Hi'), stream: true });
  const [text] = await Promise.all([answer.text(), stopping.service.close()]);
  expect(text).toMatch(/event: error\ndata: .*\n\n$/);
});

test.each(['masked', 'none'])(
  "with a log of %s, no key and no span is in the store's or the log's bytes",
  async (log) => {
    const folder = scratchFolder();
    const own = await gatewayService({ database: join(folder, 'test.db') });
    const quiet = await own.task([CONTACT], { log });
    own.provider.reply = {
      pieces: cutUp('Ask zqxbob@corp.io.'),
      call: { name: 'mail', pieces: ['{"to":"zqxcat@corp.io"}'] },
    };
    for (const ask of Object.values(WAYS)) await ask(quiet, 'I am zqxann@corp.io');
    expect(await quiet.logged()).toHaveLength(Object.keys(WAYS).length);
    const written = [
      ...readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1')),
      ...own.service.logged,
    ];
    expect(['zqx', UPSTREAM_KEY, ADMIN_KEY].filter((value) => written.join().includes(value))).toEqual([]);
  },
);
