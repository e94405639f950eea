import { expect, test } from 'vitest';
import { listTasks } from '../../src/api/tasks/tasks.ts';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { shell } from '../support/cli.ts';
import { openConsole, scene } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { assistant, CONTACT, calling, guarded, user } from '../support/guard.ts';
import { logged } from '../support/inferences.ts';
import { keywordRule, taskWith } from '../support/service.ts';

const { enter, tab, esc } = KEY;
const MINUTE = 60_000;

/** Row 0 is the newest, and each is ten minutes older. Every third one failed. */
async function logScreen(length: number, options = {}) {
  const { home, client } = await scene();
  const rows = Array.from({ length }, (_, index) =>
    logged({
      at: Date.now() - (index * 10 + 1) * MINUTE,
      prompt: `row ${index}. ${'filler '.repeat(12)}end-of-${index}`,
      response: `answer ${index}.`,
      user_id: `u${index % 4}`,
      conversation_id: `talk-${index % 2}`,
      promptResults: [
        ['Words', 'KeywordRule', index % 3 === 0 ? 'Fail' : 'Pass', { keyword_matches: [{ keyword: 'row' }] }],
      ],
    }),
  );
  await importInferences(client, rows);
  const screen = await openConsole({ home, ...options });
  await screen.shows(/1-\d+/);
  return { screen, home, rows };
}

test('a query, the filter form, the location and the command are one selection', async () => {
  const { screen, home } = await logScreen(24, { columns: 160 });
  screen.press('/resu', tab, 'f', tab, 'user:u0 since:3h', enter);
  await screen.shows('Result: Fail', 'User ID: u0', '1-2 of 2', 'row 12.');
  screen.press('L');
  await screen.until(() => /result=Fail.*user_id=u0.*start_time=3h/.test(screen.clipboard));
  screen.press('f');
  await screen.shows(/User ID +u0/);
  const listed = await shell({ HANDRAIL_HOME: home }).handrail('inference list --query "result:fail user:u0 since:3h"');
  expect(listed.lines).toHaveLength(2);

  screen.press(esc, '/', KEY.ctrl('u'), 'result:maybe', enter);
  await screen.shows('result: takes pass, fail, or masked, not "maybe"');
  screen.press(KEY.ctrl('u'), 'rule:Word', enter);
  await screen.shows('No rule is named "Word"');
});

test('a task that a link gives by its id has its name in the query line and the filter form', async () => {
  const { home, client } = await scene();
  const id = await taskWith(client, 'support bot');
  const screen = await openConsole({ home, location: `/admin/inference-deep-dive?task_ids=${id}` });
  await screen.shows(/Tasks?: support bot/);
  screen.press('/');
  await screen.shows('task:"support bot"');
  screen.press(esc, 'f');
  await screen.shows(/Tasks? +.*support bot/);
});

test("one key each narrows to failures and to the row's user, and a view keeps that", async () => {
  const { screen, home } = await logScreen(24);
  screen.press('X');
  await screen.shows('1-8 of 8');
  screen.press('@');
  await screen.shows('1-2 of 2');
  screen.press('V');
  await screen.shows('No saved views');
  screen.press('n', 'mine', KEY.ctrl('s'));
  await screen.shows(/mine +result:fail user:u0/);
  screen.press(esc, 'C');
  await screen.shows('of 24');
  screen.press('V');
  await screen.shows(/mine +result/);
  screen.press(enter);
  await screen.shows('1-2 of 2');
  expect((await shell({ HANDRAIL_HOME: home }).handrail('inference list --view mine')).lines).toHaveLength(2);
});

test('the free room previews the selected row, whose texts and JSON can be copied', async () => {
  const { screen, rows } = await logScreen(12, { columns: 160, rows: 45 });
  await screen.shows('end-of-0', 'Keyword: row', /of 12 +[▁-█]{8}/);
  screen.press('j');
  await screen.shows('end-of-1', /Response +answer 1\./);
  screen.press('a');
  await screen.until(() => screen.clipboard === 'answer 1.');
  screen.press('p');
  await screen.until(() => screen.clipboard === rows[1].inference_prompt.message);
  screen.press('i');
  await screen.shows('Raw JSON', '"conversation_id": "talk-1"');
  screen.press('y');
  await screen.until(() => screen.clipboard.startsWith('{'));
  expect(JSON.parse(screen.clipboard).id).toBe(rows[1].id);
});

test.each([80, 160])(
  'the drawer shows the text that it explains, and steps across pages, at %i columns',
  async (columns) => {
    const { screen } = await logScreen(12, { columns });
    await screen.shows('of 12');
    screen.press('Gd');
    await screen.shows('Prompt Test Details', 'end-of-9', '10 of 12');
    screen.press('J');
    await screen.shows('end-of-10', '11 of 12');
    screen.press('K');
    await screen.shows('end-of-9', '10 of 12');
    screen.press('K', esc);
    await screen.shows(/›.*row 8\./);
  },
);

test('the page size is remembered', async () => {
  const { screen, home } = await logScreen(12);
  screen.press('z1');
  await screen.shows('1-5 of 12');
  await screen.quit();
  await (await openConsole({ home })).shows('1-5 of 12');
});

test('columns give way whole, and the time never does', async () => {
  const { screen } = await logScreen(3, { columns: 60, env: { LANG: 'es_ES.UTF-8' } });
  expect(screen.lines.filter((line) => /\d\d:\d\d .*row \d\./.test(line))).toHaveLength(3);
});

test('a guarded call shows as masked, with its tool call, model and tokens, in its conversation', async () => {
  const { home, client } = await scene();
  const { guard } = await guarded([CONTACT], {}, client);
  const call = { conversation_id: 'c1', model_name: 'small-1' };
  await guard({ ...call, messages: [user('hello')], response: assistant('hi there') });
  const image = { type: 'image_url', image_url: { url: 'data:,' } };
  await guard({
    ...call,
    messages: [user([{ type: 'text', text: 'mail kim@example.com' }, image])],
    response: calling('send', '{"urgent":true}'),
    usage: { prompt_tokens: 12, completion_tokens: 3 },
  });
  const screen = await openConsole({ home, columns: 160, rows: 45 });
  const facts = [
    'Tool call send({"urgent":true})',
    'Unchecked image_url',
    'Model small-1',
    'Model tokens 12 in, 3 out',
  ];
  await screen.shows(/◐ Masked +Contact/, ...facts);
  screen.press(enter);
  await screen.shows('Inference Summary', 'Prompt ◐ Masked', ...facts);
  screen.press('m');
  await screen.shows(/Turn 1 of 2.*hello.*hi there.*Turn 2 of 2.*send\(/s);
  screen.press(esc, '/result:masked', enter);
  await screen.shows('1-1 of 1');
});

test('allowing shows what else gets through before it changes the rule, and u undoes it', async () => {
  const { home, given, handrail } = shell();
  await given(
    'task create bot',
    'rule add bot --name Mail --type pii --preset identifiers',
    'validate --task bot --prompt "ask help@shop.com first"',
    'validate --task bot --prompt "or kim@example.com"',
    'validate --task bot --prompt "is help@shop.com right?"',
  );
  const verdict = async () => (await handrail('validate --task bot --prompt help@shop.com --dry-run')).code;
  const screen = await openConsole({ home });
  await screen.shows('1-3 of 3');
  screen.press('A');
  await screen.shows('help@shop.com  (Mail)');
  screen.press(enter);
  await screen.shows('2 newly pass', /Pass.*ask help@shop.com first/, 'Nothing has changed yet');
  expect(await verdict()).toBe(3);
  screen.press('s');
  await screen.shows('Press u to undo');
  expect(await verdict()).toBe(0);
  screen.press('u');
  await screen.shows('Undone');
  expect(await verdict()).toBe(3);
});

async function tasksScreen(options = {}) {
  const { home, client } = await scene();
  await taskWith(client, 'support', keywordRule('Rivals', 'acme'));
  const { given } = shell({ HANDRAIL_HOME: home });
  await given('validate --task support --prompt hello');
  await shell({ HANDRAIL_HOME: home }).handrail('validate --task support --prompt acme');
  const screen = await openConsole({ home, location: '/admin/tasks', ...options });
  await screen.shows('support');
  return { screen, tasks: () => client.call(listTasks, {}) };
}

test('switching and deleting a rule are announced, and undone from the last to the first', async () => {
  const { screen, tasks } = await tasksScreen();
  screen.press(enter, 'j ');
  await screen.shows('"Rivals" is off in "support". Press u to undo.', '[off]');
  screen.press('d');
  await screen.shows('Delete the rule');
  screen.press('y');
  await screen.shows('Rule deleted');
  screen.press('u');
  await screen.shows('"Rivals" is back', /\[off\] Rivals/);
  screen.press('u');
  await screen.shows('"Rivals" is on.');
  expect((await tasks())[0].rules).toMatchObject([{ name: 'Rivals', enabled: true, config: { keywords: ['acme'] } }]);
});

test("a task shows its traffic, its rules' hits and settings, and lines to connect with", async () => {
  const { screen } = await tasksScreen({ columns: 160, rows: 45 });
  await screen.shows(/support +1 +2 +50%/, /Rivals.*1 hit .*acme/, 'http://127.0.0.1:7411/gateway/support/v1');
  screen.press('c');
  await screen.shows('It has no upstream yet', 'handrail gateway set support');
  screen.press('p');
  await screen.until(() => screen.clipboard.includes('OpenAI(base_url="http://127.0.0.1:7411/gateway/support/v1"'));
});

test('a task starts with a set of rules, and a save that is refused says why', async () => {
  const { screen, tasks } = await tasksScreen();
  screen.press('a', enter);
  await screen.shows('Fill in Name.');
  screen.press('agent', tab, KEY.right, KEY.right);
  await screen.shows('Coding agent', 'Secrets masks, Injection observes');
  screen.press(enter);
  await screen.shows('Task created successfully', '[obs] Injection');
  expect((await tasks()).find(({ name }) => name === 'agent').rules).toHaveLength(2);
  screen.press('n', 'Words', tab, KEY.right, KEY.ctrl('s'));
  await screen.shows('Tick Prompt, Response or both.');
});

test('the palette searches the log for a text that names nothing', async () => {
  const { screen } = await logScreen(4);
  screen.press(KEY.ctrl('p'), 'end-of-2');
  await screen.shows('Search the log for "end-of-2"');
  screen.press(enter);
  await screen.shows('1-1 of 1');
});

test("a task's line on Home opens the inferences that it counts", async () => {
  const { home, client } = await scene();
  const task_id = await taskWith(client, 'bot');
  const rows = [0, 10].map((days) => logged({ at: Date.now() - days * 1440 * MINUTE, task_id, task_name: 'bot' }));
  await importInferences(client, rows);
  const screen = await openConsole({ home, location: '/home' });
  await screen.shows(/bot +1 /);
  screen.press(enter);
  await screen.shows('1-1 of 1');
});
