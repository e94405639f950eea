import fc from 'fast-check';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { cutUp, EVENT_STREAM, gatewayService, RAW_CALLS, WAYS } from '../support/gateway.ts';
import { CONTACT, masking } from '../support/guard.ts';
import { githubToken } from '../support/made-up-secrets.ts';
import { keywordRule, rule } from '../support/service.ts';

// Every span holds a mark that nothing else does, so that any piece of it shows in the bytes.
const MASKED = ['ǂǂǂ', 'ǂǂ. ǂǂ', 'ǂ。ǂ', 'zqz@zqz.org', `[ǂ${'ǂ! ǂ'.repeat(60)}ǂ]`];
const BLOCKED = ['ǁǁ', 'ǁ? ǁ'];
const PLAIN = [
  'Well',
  'it works.',
  'Why?',
  '42.',
  '\n',
  '大丈夫。',
  '😀',
  '<',
  '<EMAIL_ADDRESS_1>',
  'word '.repeat(40),
];
const LEAK = /[ǂǁ]|zq|qz/;
const RULES = [
  CONTACT,
  masking(keywordRule('Words', ...MASKED.slice(0, 3))),
  keywordRule('Forbidden', ...BLOCKED),
  masking(rule('Brackets', 'RegexRule', { regex_patterns: ['\\[ǂ[ǂ! ]*\\]'] })),
];

let provider;
let task;

beforeAll(async () => {
  ({ provider, task } = await gatewayService());
});

beforeEach(() => {
  provider.handle = undefined;
});

function cutAt(text: string, sizes: number[]) {
  const characters = [...text];
  const pieces = [];
  while (characters.length > 0) pieces.push(characters.splice(0, sizes[pieces.length % sizes.length]).join(''));
  return pieces;
}

/** Has the provider send only the events before the one with a word, and gives a function that sends the rest. */
function pauseBefore(word: string) {
  const paused = { resume: undefined, hasHungUp: false };
  provider.handle = (response, events) => {
    const all = events();
    const at = all.findIndex((event) => event.includes(word));
    response.writeHead(200, EVENT_STREAM).write(all.slice(0, at).join(''));
    response.on('close', () => Object.assign(paused, { hasHungUp: true }));
    paused.resume = () => response.end(all.slice(at).join(''));
  };
  return paused;
}

function reading(response: Response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let seen = '';
  return async function until(wanted: string) {
    while (!seen.includes(wanted)) {
      const { done, value } = await reader.read();
      if (done) throw new Error(`The stream ended without ${wanted}: ${seen}`);
      seen += value;
    }
    return seen;
  };
}

describe.each(RAW_CALLS)('$format', ({ format, path, request }) => {
  const streamed = (prompt = 'Hi') => ({ ...request(prompt), stream: true });

  test('however a reply is cut, no byte of a span leaves and the streamed text equals the whole one', async () => {
    const bot = await task(RULES);
    const word = fc.oneof(
      { weight: 20, arbitrary: fc.constantFrom(...PLAIN) },
      { weight: 8, arbitrary: fc.constantFrom(...MASKED) },
      { weight: 1, arbitrary: fc.constantFrom(...BLOCKED) },
    );
    const words = fc.array(word, { minLength: 3, maxLength: 20, size: 'max' });
    const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
    const prompt = 'I am ann@corp.io';
    await fc.assert(
      fc.asyncProperty(words, sizes, async (chosen, cuts) => {
        provider.reply = { pieces: cutAt(chosen.join(' '), cuts) };
        expect(await (await bot.post(path, streamed(prompt))).text()).not.toMatch(LEAK);
        expect(await (await bot.post(path, request(prompt))).text()).not.toMatch(LEAK);
        const whole = await WAYS[format](bot, prompt);
        const inPieces = await WAYS[`${format} helper`](bot, prompt);
        expect([whole.blocked, inPieces.blocked]).toEqual(Array(2).fill(chosen.some((each) => BLOCKED.includes(each))));
        if (!whole.blocked) expect(inPieces.text).toBe(whole.text);
      }),
      { numRuns: Number(process.env.RUNS ?? 20) },
    );
  });

  test('a sentence leaves once it is checked, while the model is still writing', async () => {
    const bot = await task([CONTACT, keywordRule('Rivals', 'acme'), rule('Toxic', 'ToxicityRule')]);
    provider.reply = { pieces: ['Write to bob@corp.io today.', ' Or', ' later.'] };
    const paused = pauseBefore('later');
    const until = reading(await bot.post(path, streamed()));
    expect(await until('today.')).toContain('Write to <EMAIL_ADDRESS_1> today.');
    paused.resume();
    await until('Or later.');
  });

  test.each([
    ['the gateway is set to whole', [], { stream: 'whole' }],
    [
      'a rule needs all of the reply',
      [rule('Grounded', 'ModelHallucinationRuleV2', null, { apply_to_prompt: false })],
      {},
    ],
  ])('only keep-alives leave before the end if %s', async (_, rules, gateway) => {
    const bot = await task(rules, {}, gateway);
    provider.reply = { pieces: ['Thank you.', ' Good', 'bye.'] };
    const paused = pauseBefore('bye');
    const until = reading(await bot.post(path, streamed()));
    expect(await until('\n\n')).toBe(': keep-alive\n\n');
    paused.resume();
    await until('Thank you. Goodbye.');
  });

  test('a caller that hangs up cancels the model, and what had come is checked and logged', async () => {
    const bot = await task([keywordRule('Rivals', 'acme')]);
    provider.reply = { pieces: ['Let me see. Acme', ' is', ' later.'] };
    const paused = pauseBefore('later');
    const caller = new AbortController();
    await reading(await bot.post(path, streamed(), caller.signal))('Let me see.');
    caller.abort();
    await expect.poll(() => paused.hasHungUp, { timeout: 10_000 }).toBe(true);
    await expect
      .poll(bot.logged, { timeout: 10_000 })
      .toMatchObject([{ result: 'Fail', fault: expect.stringContaining('hung up') }]);
  });
});

test('a secret that is longer than the longest promised span is still masked whole', async () => {
  const bot = await task([masking(rule('Keys', 'SecretsRule'))]);
  const lines = Array.from({ length: 20 }, (_, seed) =>
    Buffer.from(githubToken().repeat(2))
      .toString('base64')
      .slice(seed, seed + 64),
  );
  const key = ['-----BEGIN PRIVATE KEY-----', ...lines, '-----END PRIVATE KEY-----'].join('\n');
  provider.reply = { pieces: cutUp(`Here it is:\n${key}\nKeep it safe.`, 7) };
  expect((await WAYS['chat stream'](bot, 'Hi')).text).toBe('Here it is:\n<SECRET_1>\nKeep it safe.');
});

test('a caller that does not read holds the model back', async () => {
  const bot = await task([]);
  const ping = `event: ping\ndata: ${JSON.stringify({ type: 'ping', padding: ' '.repeat(50_000) })}\n\n`;
  let written = 0;
  provider.handle = (response) => {
    const writeMore = () => {
      do written += ping.length;
      while (response.write(ping));
    };
    response.writeHead(200, EVENT_STREAM).on('drain', writeMore);
    writeMore();
  };
  const answer = await bot.post('v1/messages', { ...RAW_CALLS[2].request('Hi'), stream: true });
  let before = -1;
  const hasStopped = () => {
    const isSame = written === before;
    before = written;
    return isSame;
  };
  await expect.poll(hasStopped, { timeout: 20_000, interval: 300 }).toBe(true);
  // Only the buffers of two sockets lie between.
  expect(written).toBeLessThan(32 * 2 ** 20);
  await answer.body.cancel();
});
