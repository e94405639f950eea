import { Client } from '../../src/client/client.ts';
import { embed } from '../../src/host/embedded.ts';
import { asksLanguageModel } from '../../src/rule-types/registry.ts';
import { fakeServer } from './fake-server.ts';
import { later } from './scratch.ts';
import { freshDatabase } from './service.ts';

/**
 * Our service cut down to an Arthur engine's routes, with its cap on model rules. `changes` lists what it was asked to change,
 * and after `breakAfter` of those the connection breaks.
 */
export async function engineLike() {
  const database = await freshDatabase();
  const { transport: real, close } = await embed(database);
  later(close);
  const engine = {
    changes: [] as { call: string; at: number }[],
    breakAfter: Number.POSITIVE_INFINITY,
    asked: [] as string[],
    cap: 3,
    showsCap: false,
    refuses: (_: string) => false,
  };
  const get = async (path) =>
    JSON.parse(await (await real(`http://engine${path}`, { method: 'GET', headers: {} })).text());

  async function transport(url: string, call) {
    const { pathname } = new URL(url);
    engine.asked.push(url);
    if (engine.refuses(`${pathname} ${call.body}`)) return Response.json({ detail: 'Refused.' }, { status: 400 });
    if (pathname === '/api/v2/configuration')
      return engine.showsCap
        ? Response.json({ max_llm_rules_per_task_count: engine.cap })
        : Response.json({ detail: 'Forbidden' }, { status: 403 });
    if (pathname.startsWith('/api/handrail')) return Response.json({ detail: 'Not Found' }, { status: 404 });
    if (pathname === '/openapi.json') return Response.json({ info: { title: 'Engine', version: '2' }, paths: {} });
    if (call.method !== 'GET' && !/search|validate/.test(pathname)) {
      if (engine.changes.length >= engine.breakAfter) throw new Error('The connection broke.');
      engine.changes.push({
        call: `${call.method} ${pathname
          .split('/')
          .filter((step) => step.length < 30)
          .at(-1)}`,
        at: performance.now(),
      });
    }
    if (call.method === 'POST' && /tasks\/.*\/rules$/.test(pathname) && asksLanguageModel(JSON.parse(call.body).type)) {
      const { rules } = await get(pathname.replace('/rules', ''));
      if (rules.filter((rule) => rule.enabled && asksLanguageModel(rule.type)).length >= engine.cap)
        return Response.json({ detail: 'Only 3 LLM rules are allowed.' }, { status: 400 });
    }
    return real(url, call);
  }

  async function listen() {
    const { url } = await fakeServer(async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString() || undefined;
      const answer = await transport(`http://engine${request.url}`, {
        method: request.method,
        headers: request.headers,
        body,
      });
      response.writeHead(answer.status).end(await answer.text());
    });
    return url;
  }
  return Object.assign(engine, { listen, database, client: new Client({ transport, baseUrl: 'http://engine' }) });
}
