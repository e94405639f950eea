import { expect, test } from 'vitest';
import { sendJson } from '../support/fake-server.ts';
import { mockModel } from '../support/mock-model.ts';
import { scriptedProvider } from '../support/outside-provider.ts';
import { scratchFolder } from '../support/scratch.ts';
import { keywordRule, servedService, storedText } from '../support/service.ts';

async function chatService(env = undefined) {
  const model = await mockModel();
  const provider = await scriptedProvider();
  const service = await servedService({
    issuer: provider.url,
    env: { HANDRAIL_HOME: scratchFolder(), ...(env ?? model.env) },
  });
  async function user(sub: string, role = 'CHAT-USER') {
    const key = await provider.token({ sub, email: 'same@example.com', realm_access: { roles: [role] } });
    const request = (method, path, body?) => service.request(method, path, { key, body });
    return {
      request,
      say: (user_prompt, file_ids = [], conversation_id = sub) =>
        request('POST', '/api/chat/', { user_prompt, file_ids, conversation_id }),
      upload: (text, query = '') =>
        request('POST', `/api/chat/files${query}`, new File([text], 'a.txt', { type: 'text/plain' })),
    };
  }
  return { ...service, model, user, ben: await user('ben') };
}

test('a blocked prompt and a failed reply never reach the model, then or later', async () => {
  const { request, model, ben } = await chatService();
  const task_id = (await request('POST', '/api/v2/tasks', { body: { name: 'guard' } })).body.id;
  await request('POST', `/api/v2/tasks/${task_id}/rules`, { body: keywordRule('k', 'secret') });
  await request('PUT', '/api/chat/default_task', { body: { task_id } });
  model.answer = (messages) => (messages.at(-1).content === 'leak' ? 'a secret' : 'fine');

  await ben.say('first');
  expect((await ben.say('my secret')).body).toMatchObject({ blocked: true, response_results: [] });
  expect((await ben.say('leak')).body).toMatchObject({
    llm_response: 'a secret',
    response_results: [{ result: 'Fail' }],
  });
  await ben.say('last');
  expect(JSON.stringify(model.requests)).not.toContain('secret');
  expect(
    model.requests
      .at(-1)
      .messages.slice(1)
      .map(({ content }) => content),
  ).toEqual(['first', 'fine', 'last']);

  await request('DELETE', `/api/v2/tasks/${task_id}`);
  expect((await ben.say('unguarded?')).body.detail).toContain('was deleted');
});

test('a check that cannot run blocks the prompt too', async () => {
  const model = await mockModel();
  const { ben } = await chatService({ ...model.env, HANDRAIL_WEIGHTS_TOXICITY: scratchFolder() });
  expect([(await ben.say('hello')).body.blocked, model.requests]).toEqual([true, []]);
});

test('first chats at once make one task, which lets ordinary talk through', async () => {
  const { request, ben } = await chatService();
  const answers = await Promise.all(
    ['I am Anna from Paris, see you on Monday', 'Why does 127.0.0.1 refuse?'].map((text) => ben.say(text)),
  );
  expect(
    answers.flatMap(({ body }) => [...body.prompt_results, ...body.response_results].map(({ result }) => result)),
  ).toEqual(Array(10).fill('Pass'));
  expect((await request('GET', '/api/v2/tasks')).body).toMatchObject([{ name: 'chat' }]);
});

test("nobody sees, adds to or rates what is another user's", async () => {
  const { request, model, ben, user } = await chatService();
  const eve = await user('eve');
  const file = (await ben.upload('The code word is plum.')).body.id;
  const { inference_id: id } = (await ben.say('code word?', [file])).body;
  const { inference_id: blocked } = (await ben.say('4111 1111 1111 1111')).body;
  const { task_id } = (await request('GET', '/api/chat/default_task')).body;
  const rating = { target: 'context', score: 0, reason: 'x', user_id: 'ben' };

  const attempts = [
    await eve.say('hi', [file]),
    await eve.say('hi', [], 'ben'),
    await eve.upload('x', '?is_global=true'),
    await eve.request('DELETE', `/api/chat/files/${file}`),
    await eve.request('GET', `/api/chat/context/${id}`),
    await eve.request('POST', `/api/chat/feedback/${id}`, rating),
    await eve.request('POST', `/api/v2/feedback/${id}`, rating),
    await eve.request('POST', `/api/v2/tasks/${task_id}/validate_response/${blocked}`, { response: 'planted' }),
    await eve.request('GET', `/api/v2/inferences/query?conversation_id=eve&inference_id=${id}`),
    await eve.request('GET', '/api/v2/inferences/query'),
  ];
  expect(attempts.map(({ status }) => status)).toEqual([404, 403, 403, 404, 404, 404, 404, 400, 403, 403]);
  expect((await eve.request('GET', '/api/chat/files')).body).toEqual([]);
  expect((await eve.request('GET', '/api/chat/conversations')).body.total).toBe(0);

  const planted = await eve.request('POST', `/api/v2/tasks/${task_id}/validate_prompt`, {
    prompt: 'planted',
    conversation_id: 'ben',
    user_id: 'ben',
  });
  await eve.request('POST', `/api/v2/tasks/${task_id}/validate_response/${planted.body.inference_id}`, {
    response: 'planted',
    model_name: 'm',
  });
  await ben.say('again');
  const history = async (reader) =>
    (await reader.request('GET', '/api/v2/inferences/query?conversation_id=ben')).body.count;
  expect([await history(ben), await history(eve)]).toEqual([3, 0]);
  expect(JSON.stringify(model.requests)).not.toContain('planted');
});

test('retrieval finds words, stems and two-character terms, and a summary gets every document', async () => {
  const { ben } = await chatService({});
  const filler = 'The warehouse keeps many kinds of goods on long shelves. '.repeat(60);
  const texts = [
    `${filler}\n\nRefunds take 30 days, at most!\n\n${filler}`,
    `${filler}\n\n本店的退款期限是三十天。`,
    'Third.',
    'Fourth.',
  ];
  const files = [];
  for (const text of texts) files.push((await ben.upload(text)).body.id);
  const ask = async (prompt) => (await ben.say(prompt, files)).body;

  const refund = await ask('When am I "refunded" OR (NEAR*');
  expect(refund.retrieved_context[0].context).toContain('Refunds take 30 days, at most!');
  expect(refund.llm_response).toMatch(/^No language model is set up.*Refunds take 30 days.*weights pull chat/s);
  expect((await ask('退款')).retrieved_context[0].context).toContain('退款');
  expect(new Set((await ask('Summarize my documents')).retrieved_context.map(({ id }) => id))).toEqual(new Set(files));

  await ben.request('DELETE', `/api/chat/files/${files[0]}`);
  const left = (await ben.request('GET', `/api/chat/context/${refund.inference_id}`)).body;
  expect(left).toEqual(refund.retrieved_context.filter(({ id }) => id !== files[0]));
});

test('a model with a short context gets less of the conversation; a failed turn stores nothing', async () => {
  const { model, ben, database } = await chatService();
  for (const text of ['one', 'two', 'three']) await ben.say(text);
  const tooLong = (response) => sendJson(response, { error: { message: 'maximum context length exceeded' } }, 400);
  model.answer = (messages, response) => (messages.length > 4 ? tooLong(response) : messages[1].content);
  expect((await ben.say('four')).body.llm_response).toBe('three');
  model.answer = (_, response) => tooLong(response);
  expect(await ben.say('unheard')).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('context length') },
  });
  expect(await storedText(database, 'inferences')).not.toContain('unheard');
});

test('an upload over the limit is refused', async () => {
  const { ben } = await chatService({});
  expect((await ben.upload('x'.repeat(5 * 2 ** 20 + 1))).status).toBe(413);
});
