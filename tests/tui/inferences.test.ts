import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { validateExchange } from '../../src/workflows/inferences/validate.ts';
import { shell } from '../support/cli.ts';
import { openConsole, scene } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { logged } from '../support/inferences.ts';
import { offsetServer } from '../support/offset-server.ts';
import { keywordRule, rule, taskWith } from '../support/service.ts';

const { enter, tab, right, esc } = KEY;
const DAY = 86_400_000;

async function logScreen(rows, options = {}) {
  const { home, client } = await scene();
  await importInferences(client, rows);
  const screen = await openConsole({ home, ...options });
  await screen.shows(/1-\d+ of/);
  return { screen, home };
}

/** Row 0 is the newest; every third one failed; one for each day back. */
const history = (length: number) =>
  Array.from({ length }, (_, index) =>
    logged({
      at: Date.now() - index * DAY - 60_000,
      prompt: `row ${index}.`,
      user_id: `user-${index}`,
      conversation_id: `talk-${index % 2}`,
      promptResults: [['Words', 'KeywordRule', index % 3 === 0 ? 'Fail' : 'Pass']],
    }),
  );

test('pages, sorts and sizes on the server, and keys in one chunk each count', async () => {
  const { screen } = await logScreen(history(25));
  await screen.shows('1-10 of 25', 'Last month (UTC)', 'Created ▼', 'Unavailable', 'Response not received');
  screen.press('jjj');
  await screen.until(() => screen.inverted[0]?.includes('row 3.'));
  screen.press(']');
  await screen.shows('11-20 of 25', 'row 10.');
  screen.press('s');
  await screen.shows('Created ▲', '1-10 of 25', /›.*row 24\./);
  screen.press('z5');
  await screen.shows('1-17 of 25', 'fit the window');
});

test('filters and the date range reset the page, and Y copies a command that lists the same rows', async () => {
  const { screen, home } = await logScreen(history(25));
  screen.press(']f', tab, right, right, enter);
  await screen.shows('Rule Status: Fail', '1-9 of 9');
  screen.press('t');
  await screen.shows(
    'Time and Date Range',
    'Month to date',
    'Week to date',
    'Last 90 days',
    'Past 24 hours',
    'Time zone',
  );
  screen.press('jjjjjj', enter, 'Y');
  await screen.shows('Last 7 days', '1-3 of 3');
  expect(screen.clipboard).toBe('handrail inference list --rule-status Fail --range 7d --profile local');
  expect(
    (await shell({ HANDRAIL_HOME: home }).handrail(screen.clipboard.slice('handrail '.length))).lines,
  ).toHaveLength(3);
  screen.press('t', tab.repeat(3), '2020/02/30', enter);
  await screen.shows('Please select a valid date range');
  screen.press(KEY.ctrl('u'), '2020/02/01', tab, '2020/02/02 09:00 PM', enter);
  await screen.shows('2020/02/01 12:00 AM - 2020/02/02 09:00 PM', 'No Rows', 'Press t');
  screen.press(esc, 'C');
  await screen.shows('Last 7 days', '1-7 of 7');
});

test('/ finds an inference, a conversation, a user or text; an id in all time', async () => {
  const rows = history(60);
  const { screen } = await logScreen(rows);
  const search = (text) => screen.press('/', KEY.ctrl('u'), text, enter);
  search(rows[50].id.slice(-8));
  await screen.shows('All time', 'Inference ID:', 'row 50.', '1-1 of 1');
  search('talk-1');
  await screen.shows('Conversation ID: "talk-1"', 'of 30');
  search('user-44');
  await screen.shows('User ID: "user-44"', 'row 44.');
  search('ROW 2');
  await screen.shows('Text: "ROW 2"', 'Last month', 'row 20.');
});

test('the chosen columns are remembered', async () => {
  const { screen, home } = await logScreen(history(2), { columns: 160 });
  screen.press('c');
  await screen.shows('[x] Failed rules', '[ ] User ID', '[ ] Prompt Latency');
  screen.press('Gk kk ', enter);
  await screen.shows(/user-1 +3 ms/);
  await screen.quit();
  await (await openConsole({ home, columns: 160 })).shows(/user-1 +3 ms/);
});

test('a row opens with what failed highlighted, its details, and takes feedback', async () => {
  const { home, client } = await scene();
  const task = await taskWith(
    client,
    'support',
    keywordRule('Rivals', 'acme'),
    rule('Orders', 'RegexRule', { regex_patterns: ['ORD-\\d+'] }),
    rule('Mail', 'PIIDataRule'),
  );
  await validateExchange(client, task, { prompt: 'first' });
  await validateExchange(client, task, {
    prompt: '\x07 ORD-12 kim@example.com',
    response: 'Ask Acme',
    context: '  line one\n  line two',
  });
  const screen = await openConsole({ home, columns: 160, rows: 45 });
  await screen.shows('1-2 of 2');
  screen.press(enter);
  await screen.shows(
    'Inference Summary',
    'Conversation ID N/A',
    'Task name support',
    'Prompt Tests',
    'Response ✗ Fail',
    'View Details',
  );
  expect(screen.inverted[1]).toBe('ORD-12kim@example.comAcme');
  screen.press('d');
  await screen.shows(
    'Prompt Test Details',
    'PII - Mail',
    /Entity: EMAIL_ADDRESS +Confidence: 1/,
    'Matching Text: ORD-12',
    'Matched Pattern: ORD-\\d+',
  );
  screen.press(tab);
  await screen.shows('Response Test Details', 'Keyword: acme', 'Show Context');
  screen.press('c');
  await screen.shows('Hide Context', '│ line two');
  screen.press(esc, '-', 'wrong shop', enter);
  await screen.shows('Feedback submitted!', 'Latest User Feedback', 'Total: 1', '✗ Wrong verdict: Mail', 'wrong shop');
  screen.press('j', enter);
  await screen.hides('Response Tests');
  expect(screen.text.match(/Inference Summary/g)).toHaveLength(1);
});

test('claims, a check that did not run, and no rules at all', async () => {
  const claims = [{ claim: 'It is on Mars.', valid: false, reason: 'Not in the context.' }];
  const { screen } = await logScreen([
    logged({
      at: Date.now() - 1000,
      response: 'It is on Mars.',
      responseResults: [['Grounded', 'ModelHallucinationRuleV2', 'Fail', { claims }]],
    }),
    logged({ at: Date.now() - 2000, promptResults: [['Tone', 'ToxicityRule', 'Model Not Available']] }),
    logged({ at: Date.now() - 3000 }),
  ]);
  screen.press('d');
  await screen.shows('Hallucination - Grounded', '✗ It is on Mars.', 'Not in the context.');
  screen.press(esc, 'j', enter);
  await screen.shows('did not run', 'Fail only because a test did not run', 'Prompt ? Unavailable');
  screen.press('j', enter);
  await screen.shows('○ Skipped', 'No rules configured');
});

test('a text of 500 lines scrolls in its pane, opens at the failure, and never clears or overflows the screen', async () => {
  const prompt = Array.from({ length: 500 }, (_, index) => (index === 300 ? 'the secret' : `line ${index}`)).join('\n');
  const { screen } = await logScreen([
    logged({ prompt, promptResults: [['k', 'KeywordRule', 'Fail', { keyword_matches: [{ keyword: 'secret' }] }]] }),
  ]);
  screen.raw = '';
  screen.press(enter);
  await screen.shows('the secret', 'Prompt Tests', '/500');
  screen.press(KEY.pageDown.repeat(40));
  await screen.shows('line 499', 'Handrail', '? help');
  expect(screen.raw).not.toMatch(/\x1b\[[23]J|\x1b\[(2[5-9]|[3-9]\d)H|\n/);
});

test('wide, combined and hostile text lines up and stays text', async () => {
  const prompts = ['機密データ機密データ機密データ', 'e\u0301'.repeat(30), 'a\tb', '\x1b]0;owned\x07', 'a\rb\u202Ec'];
  const { screen } = await logScreen(
    prompts.map((prompt) => logged({ prompt, response: '#', task_id: randomUUID(), task_name: '\x1b[2J' })),
  );
  await screen.shows('\\x1b]0;owned', 'a\\rb\\u202ec', '· \\x1b[2J');
  const columnOfMark = (row) =>
    Array.from({ length: 80 }, (_, column) =>
      screen.terminal.buffer.active.getLine(row).getCell(column).getChars(),
    ).indexOf('#');
  expect(new Set(prompts.map((_, index) => columnOfMark(4 + index)))).toEqual(
    new Set([screen.lines[3].indexOf('Response')]),
  );
  expect(screen.title).toBe('Handrail guardrails');
});

test('on a server without text search the screen searches by itself', async () => {
  const { url } = await offsetServer(history(25));
  const screen = await openConsole({
    env: { HANDRAIL_URL: url },
    location: '/admin/inference-deep-dive?searchQuery=ROW+2&result=Fail',
  });
  await screen.shows('row 21.', 'row 24.', / 1-2\n/);
});
