import { expect } from 'vitest';

const status = (code: number) => (live) => expect(live.status).toBe(code);
const verdicts = (live) => (live.body.results ?? live.body.rule_results).map(({ name, result }) => [name, result]);

/** Recorded lines that our service answers differently on purpose, each with what it answers instead. */
export const DIFFERENCES = {
  'auth config': (live, { recorded }) => expect(Object.keys(live.body)).toEqual(Object.keys(recorded.response.body)),
  'permission check: org admin is refused': status(200),
  'permission check: admin key': status(200),
  'permission check: created key': status(403),
  'task search: new server lists system tasks': (live) => expect(live.body).toEqual({ count: 0, tasks: [] }),
  'task search: underscore is a wildcard': (live) => expect(live.body).toEqual({ count: 0, tasks: [] }),
  'task search: negative page': status(400),
  'rule: fourth LLM rule is refused': async (live, { request, recorded }) => {
    expect(live.status).toBe(200);
    // Removed again, so that the later lines find the task as it was recorded.
    expect((await request('DELETE', `${recorded.request.path}/${live.body.id}`)).status).toBe(204);
  },
  'rule bad: type missing': status(400),
  'rule toggle: unrelated rule id is ignored, full task returned': status(404),
  'prompt: unknown task': status(404),
  'stateless: keyword outside ASCII': (live, { recorded }) =>
    expect(verdicts(live)).toEqual(
      verdicts(recorded.response).map(([name, result]) => [name, name === '秘密' ? 'Fail' : result]),
    ),
  'stateless: keyword boundaries': async (live, { request, recorded }) => {
    expect(live).toMatchObject({ status: 400, body: { detail: expect.stringContaining('must not be blank') } });
    const { body, path } = recorded.request;
    const allowed = (_, index) => body.checks[index].config.keywords[0] !== '';
    const again = await request('POST', path, { body: { ...body, checks: body.checks.filter(allowed) } });
    expect(verdicts(again)).toEqual(verdicts(recorded.response).filter(allowed));
  },
  // The recorded server counts a toxicity rule's tokens on one stage only.
  'usage: by rule type': (live, { recorded }) => {
    const counted = ({ body }) => Object.fromEntries(body.map((group) => [group.rule_type, group.count.inference]));
    expect(counted(live)).toEqual({ ...counted(recorded.response), ToxicityRule: 42 });
    expect(Object.keys(live.body[0].count)).toEqual(Object.keys(recorded.response.body[0].count));
  },
  'chat: API key is refused': status(200),
  'chat: no task chosen yet': async (live, { request }) => {
    expect(live.body.llm_response).toBe('Mock reply to: Hi');
    // Archived again, so that the later lines list the tasks that were recorded.
    await request('DELETE', `/api/v2/tasks/${(await request('GET', '/api/chat/default_task')).body.task_id}`);
  },
  'chat: default task unset': status(200),
  'chat: failed prompt still reaches the model': (live) =>
    expect(live.body).toMatchObject({ blocked: true, response_results: [] }),
  'chat: a chat user cannot read history': (live) => expect(live.body.count).toBe(3),
  'task: list all': (live, { recorded }) =>
    expect(live.body.map(({ id }) => id)).toEqual(
      recorded.response.body.filter((task) => !task.is_system_task).map(({ id }) => id),
    ),
  'feedback: unknown inference': status(404),
  'prompt: archived task still accepts prompts': status(404),
};
