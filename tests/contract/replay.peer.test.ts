import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { operationAt } from '../../src/api/operations.ts';
import { readAnswer } from '../../src/client/answers.ts';
import { ApiError } from '../../src/client/errors.ts';
import { sendJson } from '../support/fake-server.ts';
import { mockModel } from '../support/mock-model.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY, servedService } from '../support/service.ts';
import { sharedLines, sharedPath } from '../support/shared.ts';
import { addUser, tokensOf } from '../support/sign-in.ts';
import { Comparison } from './compare.ts';
import { DIFFERENCES } from './differences.ts';

const USERS = { ada: ['TASK-ADMIN', 'CHAT-USER'], ben: ['CHAT-USER'], olga: ['ORG-ADMIN'] };
const fileIn = ({ file }) => new File([file.text], file.filename, { type: file.contentType });
const exchanges = sharedLines('contract/exchanges.jsonl');

describe('our service answers the recording', () => {
  const comparison = new Comparison();
  const credentials = { 'admin-key': ADMIN_KEY, none: '' };
  const times = new Map<string, string>();
  let service;

  beforeAll(async () => {
    const { env } = await mockModel((messages, response) =>
      messages.at(-1).content === 'MOCK-FILTER'
        ? sendJson(response, { error: { code: 'content_filter' } }, 400)
        : `Mock reply to: ${messages.at(-1).content}`,
    );
    service = await servedService({
      env: { ...env, HANDRAIL_LLM_MODEL: 'demo-model', HANDRAIL_LLM_JUDGE: 'off', HANDRAIL_HOME: scratchFolder() },
    });
    for (const [name, roles] of Object.entries(USERS)) {
      await addUser(service, name, roles);
      credentials[name] = (await tokensOf(service, name)).access_token;
    }
  });

  test.each(exchanges.map((exchange) => [exchange.name, exchange]))('%s', async (name, exchange) => {
    const sent = comparison.translate(exchange.request);
    const query = Object.entries(sent.query ?? {}).flatMap(([key, values]) =>
      [values].flat().map((value) => [key, times.get(value) ?? value]),
    );
    // The recording filters by time, so no two of its inferences may share a millisecond.
    await sleep(2);
    const live = await service.request(sent.method, `${sent.path}?${new URLSearchParams(query)}`, {
      key: credentials[sent.user ?? sent.auth],
      body: sent.multipart ? fileIn(sent.body) : (sent.body ?? undefined),
      headers: sent.headers,
    });
    const { response, stubbed = false } = exchange;
    if (name in DIFFERENCES)
      return DIFFERENCES[name](live, {
        request: service.request,
        recorded: { request: sent, response: comparison.translate(response) },
      });

    expect(live.status, JSON.stringify(live.body)).toBe(response.status);
    for (const [header, value] of Object.entries(response.headers ?? {})) expect(live.headers.get(header)).toBe(value);
    comparison.expectAlike(response.body, live.body, stubbed);
    if (live.body?.detail) expect(live.body.detail).not.toContain('\n');
    if (response.body?.key) credentials[response.body.key.slice(1, -1)] = live.body.key;
    for (const [index, row] of (response.body?.inferences ?? []).entries()) {
      times.set(new Date(row.created_at).toISOString(), new Date(live.body.inferences[index].created_at).toISOString());
    }
  });

  test('every listed difference is a recorded line', () => {
    expect(exchanges.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(DIFFERENCES)));
  });

  test('our description has every recorded route and parameter', async () => {
    const recorded = JSON.parse(readFileSync(sharedPath('contract/openapi.json'), 'utf8'));
    const ours = (await service.request('GET', '/openapi.json', { key: '' })).body;
    const parameters = (operation) =>
      (operation?.parameters ?? []).filter((each) => each.in !== 'header').map((each) => each.name);
    for (const [path, methods] of Object.entries(recorded.paths)) {
      for (const [method, operation] of Object.entries(methods)) {
        expect(ours.paths[path]?.[method], `${method} ${path}`).toBeDefined();
        expect(parameters(ours.paths[path][method])).toEqual(expect.arrayContaining(parameters(operation)));
      }
    }
  });
});

describe('our client reads the recording', () => {
  const known = exchanges.filter(({ request }) => operationAt(request.method, request.path));

  test.each(known.map((exchange) => [exchange.name, exchange]))('%s', (_, { request, response }) => {
    const text = response.body === null ? '' : JSON.stringify(response.body);
    const read = () =>
      readAnswer(operationAt(request.method, request.path), {
        status: response.status,
        statusText: '',
        location: null,
        text,
      });
    if (response.status < 300) return expect(read()).toEqual(response.body ?? undefined);
    expect(read).toThrow(ApiError);
    expect(read).not.toThrow(/\n|'loc'/);
  });
});
