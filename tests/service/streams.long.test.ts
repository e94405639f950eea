import { beforeAll, describe, expect, test } from 'vitest';
import { Client } from '../../src/client/client.ts';
import { fixedKey } from '../../src/client/credentials.ts';
import { startWorker } from '../../src/config/workers.ts';
import { embed } from '../../src/host/embedded.ts';
import { callThread } from '../../src/host/threaded.ts';
import { openNetwork } from '../../src/net/network.ts';
import { COUNTING_ROUTES, count, progress } from '../support/counting-route.ts';
import { later } from '../support/scratch.ts';
import { ADMIN_KEY, freshDatabase, servedService } from '../support/service.ts';

const SUPPORT = new URL('../support/service.ts', import.meta.url).href;

const PATHS = {
  served: async () => ({ ...openNetwork({}), url: (await servedService({ routes: COUNTING_ROUTES })).url }),
  threaded: async () => callThread(startWorker('counting-thread', SUPPORT, await freshDatabase())),
  'in-process': async () => embed(await freshDatabase(), undefined, COUNTING_ROUTES),
};

describe.each(Object.entries(PATHS))('%s', (_, open) => {
  let client: Client;
  let get: (path: string) => Promise<Response>;
  const state = () => client.call(progress, {});

  beforeAll(async () => {
    const { transport, close, url = 'http://local' } = await open();
    later(close);
    client = new Client({ transport, baseUrl: url, credentials: fixedKey(ADMIN_KEY) });
    get = (path) => transport(url + path, { method: 'GET', headers: { authorization: `Bearer ${ADMIN_KEY}` } });
  });

  test('events arrive before the stream ends, and leaving the loop cancels it', async () => {
    const seen = [];
    for await (const { number } of client.events(count, { query: { until: 20 } })) {
      seen.push(number);
      if (number === 19) break;
    }
    expect(seen).toEqual([...Array(20).keys()]);
    await expect.poll(state, { timeout: 10_000 }).toEqual({ made: 20, ended: true, hungUp: true });
  });

  test('a signal ends a read that is waiting, and the handler hears of it', async () => {
    const stop = new AbortController();
    const events = client.events(count, { query: { until: 1 } }, stop.signal);
    await events.next();
    const waiting = events.next();
    stop.abort(new Error('No longer wanted'));
    await expect(waiting).rejects.toThrow('No longer wanted');
    await expect.poll(state, { timeout: 10_000 }).toMatchObject({ ended: true, hungUp: true });
  });

  test('headers arrive, and a caller that does not read holds the handler back', async () => {
    const response = await get('/count');
    expect(response.headers.get('content-type')).toBe('text/event-stream; charset=utf-8');
    let before = -1;
    const hasStopped = async () => {
      const { made } = await state();
      const same = made === before;
      before = made;
      return same;
    };
    await expect.poll(hasStopped, { timeout: 10_000 }).toBe(true);
    expect(before).toBeLessThan(1000);
    await response.body.cancel();
    await expect.poll(state, { timeout: 10_000 }).toMatchObject({ ended: true });
  });

  test("a failure comes in the operation's own form, before the stream or as its last event", async () => {
    const refused = await get('/count?until=many');
    expect(await refused.json()).toEqual({ detail: 'until must be a number.', code: 400 });
    const text = await (await get('/count?failAt=0')).text();
    expect(text).toBe('event: error\ndata: {"detail":"It cannot count that far.","code":400}\n\n');
    await expect(client.events(count, { query: { failAt: 0 } }).next()).rejects.toThrow('It cannot count that far.');
  });
});

test('a served stream keeps its place among the requests in flight until it ends', async () => {
  const { url, request } = await servedService({ routes: COUNTING_ROUTES });
  const inFlight = async () => /^handrail_requests_in_flight (\d+)/m.exec((await request('GET', '/metrics')).body)[1];
  const response = await fetch(`${url}/count?until=1`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
  expect(await inFlight()).toBe('2');
  await response.body.cancel();
  await expect.poll(inFlight, { timeout: 10_000 }).toBe('1');
});
