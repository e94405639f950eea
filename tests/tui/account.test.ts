import { expect, onTestFinished, test } from 'vitest';
import { cellWidth } from '../../src/drawing/cells.ts';
import { setLanguage } from '../../src/text/translate.ts';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';

test('a key is made with its secret shown once, and a project is chosen for screens and commands alike', async () => {
  const { home, given, handrail } = shell();
  await given('project create labs', 'task create inside --project labs');
  const screen = await openConsole({ home, location: '/account' });
  const step = async (keys: string[], ...shown) => {
    for (const key of keys) screen.press(key);
    await screen.shows(...shown);
  };
  await step([], '[Account] API Keys  Members  Notifications  Usage');
  await step([KEY.tab], 'No API keys yet');
  await step(['n'], 'Create a key');
  await step(['gateway', KEY.enter], /hr_\S{43}/, 'only this once');
  await step([KEY.esc], /gateway +VALIDATION-USER/);
  await step(['7', '6'], /labs +Default/);
  await step([KEY.down], /› labs/);
  await step([KEY.enter], /local · labs/);
  await step(['3'], 'inside');
  expect((await handrail('task list --json')).json).toMatchObject([{ name: 'inside' }]);
  expect((await handrail('project delete labs --yes')).err).toMatch(/still has tasks/);
  await given('task delete inside --yes', 'project delete labs --yes');
  expect((await handrail('task list')).err).toMatch(/You have no project/);
  await given('project use Default', 'task list');
});

test('what was just added is selected, wherever it sorts', async () => {
  const { home, given } = shell();
  await given('project create alpha', 'project create omega');
  const screen = await openConsole({ home, location: '/organisation' });
  await screen.shows('alpha', 'omega');
  screen.press('n');
  await screen.shows('┌');
  screen.press('middle', KEY.enter);
  await screen.shows(/› middle/);
});

test.each([
  ['/admin/tasks', 'bot'],
  ['/admin/inference-deep-dive', 'hello'],
  ['/alerts?tab=rules', 'spike'],
  ['/organisation', 'Default'],
])('in Japanese %s fits 80 columns, and its dialogs line up', async (location, word) => {
  const { home, given } = shell();
  await given(
    'task create bot',
    'validate --task bot --prompt hello',
    'rule add bot --name r --type keyword --keyword k',
    'validate --task bot --prompt hello',
    'alert rule create spike --task bot --metric volume --above 9',
  );
  onTestFinished(() => setLanguage('en'));
  const screen = await openConsole({ home, location, env: { LANG: 'ja_JP.UTF-8' } });
  await screen.shows(word, 'タスク');
  screen.press('U');
  await screen.shows('┘');
  const lines = Array.from({ length: 24 }, (_, row) => screen.terminal.buffer.active.getLine(row));
  const edges = lines.flatMap((line) => /^.*[│┐┘]/.exec(line.translateToString()) ?? []).map(cellWidth);
  expect([new Set(edges).size, lines.some(({ isWrapped }) => isWrapped)]).toEqual([1, false]);
});

test("the audit log shows a rule's edit as one change, and a real deletion as that", async () => {
  const { home, given } = shell();
  await given(
    'task create bot',
    'rule add bot --name Words --type keyword --keyword plum',
    'rule edit bot Words --name Fruit',
    'rule delete bot Fruit --yes',
  );
  const screen = await openConsole({ home, location: '/organisation?tab=audit', columns: 160 });
  await screen.shows(/deleted +rule +Fruit.*\n.*edited +rule +Fruit +name: Words -> Fruit *\n.*created +rule +Words/);
});
