import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { oneOf, seededRandom } from '../../src/sample-data/random.ts';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { fakeServer, relay, sendJson } from '../support/fake-server.ts';
import { ADMIN_KEY, servedService } from '../support/service.ts';

const LOCATIONS = [
  '/home',
  '/chat',
  '/admin/inference-deep-dive',
  '/admin/tasks',
  '/bench',
  '/bench?suite=Support+answers',
  '/models',
  '/models?model=Subscriber+churn',
  '/alerts',
  '/alerts?tab=rules',
  '/connectors',
  '/account',
  '/organisation',
];
const KEYS_A_SCREEN = 120;
// No key that quits, writes a file or opens another program or profile.
const LETTERS = [...'abcdefghijklmnprstuvwyzACDFGHLRTV?/<>[] '];
// Writes to these would have the service call whatever address was typed, so they always fail.
const CALLS_OUT = /connector|channel|dataset|enrichment|gateway|upstream|job|schedule/;
const MOVES = [KEY.enter, KEY.esc, KEY.tab, KEY.backTab, KEY.up, KEY.down, KEY.left, KEY.right, KEY.pageDown];

/** The real service on the sample data, behind a link that delays every call, and fails or cuts one in five. */
async function unreliableService(random) {
  const { home, given } = shell();
  await given('demo');
  const service = await servedService({ database: join(home, 'demo.db') });
  const { url } = await fakeServer(async (request, response) => {
    const luck = request.url === '/users/me' ? 1 : random();
    const body = await text(request).catch(() => '');
    await sleep(random() * 60);
    const callsOut = request.method !== 'GET' && CALLS_OUT.test(request.url);
    if (luck < 0.1 || callsOut) return sendJson(response, { detail: 'It broke.' }, 500);
    if (luck < 0.2) return response.destroy();
    await relay(request, body, response, { url: service.url, key: ADMIN_KEY }).catch(() => response.destroy());
  });
  return url;
}

test('no run of keys against a slow, failing service ends the console or breaks a screen', async () => {
  const url = await unreliableService(seededRandom(1));
  const faults: unknown[] = [];
  const record = (fault) => faults.push(fault);
  process.on('unhandledRejection', record);
  onTestFinished(() => void process.off('unhandledRejection', record));
  for (const [seed, location] of LOCATIONS.entries()) {
    const random = seededRandom(seed);
    const screen = await openConsole({ env: { HANDRAIL_URL: url }, location });
    await screen.shows('Handrail');
    for (let pressed = 0; pressed < KEYS_A_SCREEN && !screen.text.includes('local ·'); pressed++) {
      screen.press(oneOf(random() < 0.5 ? MOVES : LETTERS, random));
      await sleep(random() * 30);
    }
    expect(await Promise.race([screen.ended, sleep(0, 'running')]), location).toBe('running');
    expect(screen.raw.match(/Unexpected (error|Application Error).{0,200}/s), location).toBeNull();
    await screen.quit();
  }
  expect(faults).toEqual([]);
}, 240_000);
