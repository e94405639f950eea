import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { setLanguage } from '../../src/text/translate.ts';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { scratchFile } from '../support/scratch.ts';

async function withTraffic(location = '/') {
  const session = shell();
  await session.given(
    'task create bot',
    'rule add bot --name Mail --type pii --disable-entity PERSON,LOCATION,NRP',
    'validate --task bot --prompt "plums please"',
    'validate --task bot --prompt "write to kim@example.com"',
  );
  const screen = await openConsole({ home: session.home, location });
  await screen.shows(location === '/' ? '1-2 of 2' : 'bot');
  return { screen, ...session };
}

test('an unsaved rule is back-tested and its inferences browsed; saved to observe, one key promotes it', async () => {
  const { screen, handrail } = await withTraffic('/admin/tasks');
  screen.press('n', 'Fruit', KEY.tab, KEY.right, KEY.tab, ' ', KEY.tab, KEY.tab, 'plums', KEY.ctrl('t'));
  await screen.shows('newest 2 inferences, 1 would newly fail and 0 newly pass', 'plums please');
  screen.press(KEY.enter);
  await screen.shows('with this rule ✗ Fail');
  screen.press(KEY.esc, KEY.esc, KEY.tab, KEY.tab, ' ', KEY.ctrl('s'));
  await screen.shows('[obs] Fruit', 'p promote');
  screen.press('p');
  await screen.shows('[on]  Fruit');
  expect((await handrail('validate --task bot --prompt plums')).code).toBe(3);
});

test('the log brackets a rule that only observes, also beside one that failed the row', async () => {
  const { screen, handrail } = await withTraffic();
  await handrail('rule add bot --type keyword --name Fig --keyword fig --observe');
  await handrail('validate --task bot --prompt "fig for al@example.com"');
  screen.press('r');
  await screen.shows('Mail, (Fig)');
});

test('a failed result opens its rule with the text to try, and the rule can be edited there', async () => {
  const { screen, handrail } = await withTraffic();
  screen.press('d', KEY.enter);
  await screen.shows('Edit Task Rule', /Try it +write to kim@example.com/, '✗ Fail  EMAIL_ADDRESS');
  screen.press(' v2', KEY.ctrl('s'));
  await screen.shows('Rule updated', '[on]  Mail v2');
  expect((await handrail('rule list bot --json')).json).toMatchObject([
    { name: 'Mail v2', config: { disabled_pii_entities: ['PERSON', 'LOCATION', 'NRP'] } },
  ]);
});

test('a wrong verdict is allowed, rechecked and made a test', async () => {
  const { screen, handrail } = await withTraffic();
  const file = scratchFile(
    'policy.yaml',
    'version: 1 # ours\ntasks:\n  - name: bot\n    rules: [{ name: Mail, type: pii }]\n',
  );
  screen.press('A');
  await screen.shows('Add to the allow list', 'kim@example.com  (Mail)');
  screen.press(KEY.enter);
  await screen.shows('0 would newly fail and 1 newly pass', 'this one');
  screen.press('s');
  await screen.shows('now allows');
  screen.press('R');
  await screen.shows('Logged ✗ Fail   Today ✓ Pass');
  screen.press(KEY.esc, 'T', KEY.ctrl('u'), file, KEY.enter);
  await screen.shows('Test added');
  expect(readFileSync(file, 'utf8')).toMatch(/# ours.*kim@example.com/s);
  expect((await handrail(`policy test -f ${file}`)).code).toBe(3);
});

test('the view is exported, followed and charted, and a figure opens its inferences', async () => {
  const { screen, home, given } = await withTraffic();
  screen.press('x', KEY.ctrl('u'), join(home, 'out.csv'), KEY.tab, ' ', KEY.enter);
  await screen.shows('Exported 2 inferences');
  expect(readFileSync(join(home, 'out.csv'), 'utf8')).toContain('write to ***');
  await screen.hides('Export this view');

  screen.press('F');
  await screen.shows('following');
  await given('validate --task bot --prompt newcomer --response late');
  await screen.shows(/newcomer +late/, '1-3 of 3');

  screen.press('o');
  await screen.shows('3 inferences, 1 failed (33%)', 'Fail rate', 'By rule');
  screen.press('G', KEY.enter);
  await screen.shows('1-1 of 1', 'Rule Name: Mail');
});

test('A on a rule without an allow list opens the rule, and Esc returns to the log', async () => {
  const { screen, handrail } = await withTraffic();
  await handrail('rule add bot --name Fruit --type keyword --keyword plums');
  await handrail('validate --task bot --prompt plums');
  screen.press('r');
  await screen.shows('Fruit');
  screen.press('g');
  await screen.shows(/› .*Fruit/, 'A allow/edit');
  screen.press('A');
  await screen.shows('no allow list', 'Edit Task Rule');
  screen.press(KEY.esc);
  await screen.shows(/› .*Fruit/, '[2 Inferences]');
});

test("a check's message and a form's choices are in the language of the screen", async () => {
  const { home, given } = shell();
  await given(
    'task create bot',
    'rule add bot --name Words --type keyword --keyword plum',
    'rule add bot --name Mail --type pii --preset identifiers',
    'validate --task bot --prompt "a plum for kim@example.com"',
  );
  onTestFinished(() => setLanguage('en'));
  const screen = await openConsole({ home, columns: 160, rows: 45, env: { LANG: 'es_ES.UTF-8' } });
  await screen.shows('1-1');
  screen.press('d');
  await screen.shows('El texto contiene palabras clave.', 'Datos personales encontrados: EMAIL_ADDRESS');
  screen.press(KEY.esc, '6');
  await screen.shows('(0)');
  screen.press('f');
  await screen.shows('Filtros');
  screen.press(KEY.tab, KEY.tab, ' ');
  await screen.shows(/Gravedad +‹ aviso/);
});
