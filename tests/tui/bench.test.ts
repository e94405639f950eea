import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { ROOT } from '../support/program.ts';

test('a suite shows its tabs and runs, and two runs are compared word by word', async () => {
  const { home, given, handrail } = shell();
  const screen = await openConsole({ home, location: '/bench' });
  await screen.shows('No test suites yet');
  await given(
    `bench suite create capitals --file ${ROOT}examples/suite.csv --scorer word_count_match`,
    `bench run capitals --name old --file ${ROOT}examples/run.csv`,
  );
  await handrail('bench run capitals --name new --file -', {
    input: 'candidate_output\nParis\nLima of course\nTokyo\nYamoussoukro\n',
    tty: true,
  });
  screen.press('r');
  await screen.shows(/capitals +word_count_match +4 +2/);
  screen.press(KEY.enter);
  await screen.shows('[Test Runs]', 'Top runs', /old .* 0.750/);
  screen.press(KEY.enter);
  await screen.shows('Overall score 0.750', '0.000 to 0.050: 1', 'Lima of course');
  screen.press(KEY.esc, 'c');
  await screen.shows('Compare 2 to 5 test runs');
  screen.press('j', ' ', 'k', ' ', 'c');
  await screen.shows('Against old', 'within noise', /› 2 +What is the capital of Peru/);
  screen.press(KEY.enter);
  await screen.shows('Case 2', /Lima +│ Lima of course/);
  expect(screen.inverted.join()).toContain('of course');
  screen.press(KEY.esc, KEY.esc, KEY.tab);
  await screen.shows('[Inputs and Ref Outputs]', 'Yamoussoukro');
  screen.press(KEY.tab);
  await screen.shows('[Details]', /Type +numerical/);
  screen.press('24');
  await screen.shows('[Details]');
  screen.press('4');
  await screen.shows('Test suites');
});

test('a suite is created and run on screen', async () => {
  const { home, handrail } = shell();
  const screen = await openConsole({ home, location: '/bench' });
  await screen.shows('No test suites yet');
  screen.press('n');
  await screen.shows('Create a suite', 'reference_output');
  screen.press('capitals', KEY.tab, KEY.tab, `${ROOT}examples/suite.csv`, KEY.ctrl('s'));
  await screen.shows('Press t to run the suite.');
  screen.press('t');
  await screen.shows('Run the suite');
  screen.press('first', KEY.tab, KEY.tab, `${ROOT}examples/run.csv`, KEY.ctrl('s'));
  await screen.shows('Overall score');
  expect((await handrail('bench runs capitals --json')).json).toMatchObject([{ name: 'first' }]);
});
