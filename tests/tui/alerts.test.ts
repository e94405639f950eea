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
  await step([KEY.right], 'Rule Name');
  await step([KEY.enter], '2/3: When to fire');
  await step(['0.4', KEY.enter], 'It would have fired in 1 of the last 14');
  await step([KEY.tab, 'spike', KEY.enter], /spike +bot +fail-rate > 0.4/);
  await step([KEY.backTab], 'New (0)');
  await step(['c'], '[New (1)]', 'spike');
  await step(['>'], '[Acknowledged (1)]');
  expect((await handrail('alert list --json')).json).toMatchObject([{ status: 'acknowledged' }]);
  await step([KEY.enter], 'Inferences', 'Result: Fail');
});
