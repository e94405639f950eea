import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';

test('a rule is made in three steps with a preview; its card moves, and opens its inferences', async () => {
  const { home, given, handrail } = shell();
  await given(
    'task create bot',
    'rule add bot --name Words --type keyword --keyword bad',
    'validate --task bot --prompt bad',
    'validate --task bot --prompt harmless',
  );
  const screen = await openConsole({ home, location: '/alerts?tab=rules' });
  const step = async (keys: string[], ...shown) => {
    for (const key of keys) screen.press(key);
    await screen.shows(...shown);
  };
  await step([], 'No alert rules yet');
  await step(['n'], '1/3: What to watch');
  await step([KEY.right], 'Only this rule');
  await step([KEY.enter], '2/3: When to fire');
  await step(['0.4', KEY.enter], 'It would have fired in 1 of the last 14');
  await step(['spike', KEY.enter], 'Nobody will be told');
  await step([KEY.esc], /spike +bot +fail-rate > 0.4/);
  await step([KEY.backTab], 'New (0)');
  await step(['c'], '[New (1)]', 'spike');
  await step(['>'], '[Acknowledged (1)]');
  expect((await handrail('alert list --json')).json).toMatchObject([{ status: 'acknowledged' }]);
  await step([KEY.enter], 'Inferences', 'Result: Fail');
});

test('the board shows the gravest first, and alerts of one cause as one card', async () => {
  const { home, given } = shell();
  await given(
    'task create bot',
    'rule add bot --name Words --type keyword --keyword bad',
    'validate --task bot --prompt bad',
    'alert rule create busy --task bot --metric volume --above 0',
    'alert rule create rising --task bot --metric fail-rate --above 0.1',
    'alert rule create soaring --task bot --metric fail-rate --above 0.5 --severity critical',
    'alert check',
  );
  const screen = await openConsole({ home, location: '/alerts' });
  await screen.shows(/soaring[\s\S]*busy/, '+1', /fail-rate +1 > 0.5/);
  expect(screen.text).not.toContain('rising');

  screen.press(KEY.ctrl('p'), 'busy');
  await screen.shows(/busy +Alerts/, /busy +Rules/);
  screen.press(KEY.enter);
  await screen.shows(/› busy {5}/, '[New (3)]');
  screen.press(KEY.ctrl('p'), 'rising rules');
  await screen.shows(/rising +Rules/);
  screen.press(KEY.enter);
  await screen.shows('[Rules]', /› rising +bot/);
});

test('a command warns of a rule name that matches nothing, and when nobody will be told', async () => {
  const { given, handrail } = shell();
  await given('task create bot');
  const { err, code } = await handrail('alert rule create a --task bot --metric fail-rate --above 0.1 --rule Wrds');
  expect(code).toBe(0);
  expect(err).toMatch(/no rule named "Wrds"[\s\S]*Nobody will be told/);
});
