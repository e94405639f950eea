import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { KEY } from '../support/emulator.ts';
import { PROGRAM, programEnv, ROOT } from '../support/program.ts';
import { inTerminal } from '../support/pty.ts';

const { given, home } = shell();
const RISKY = 'x $(touch ran) `touch ran`';

beforeAll(async () => {
  await given('task create "support bot"', 'rule add "support bot" --name "No cards" --type pii', [
    'task',
    'create',
    RISKY,
  ]);
  symlinkSync(PROGRAM, join(home, 'handrail'));
});

const SHELLS = {
  bash: [['--norc', '-i'], `source ${ROOT}completions/handrail.bash`],
  zsh: [['-f', '-i'], `fpath=(${ROOT}completions $fpath); autoload compinit; compinit -u`],
  fish: [['--no-config', '-i'], `set -g fish_autosuggestion_enabled 0; source ${ROOT}completions/handrail.fish`],
};

test.each(Object.keys(SHELLS))('%s completes commands, flags, choices, files and names', async (name) => {
  const [args, load] = SHELLS[name];
  const screen = inTerminal(name, args, programEnv(home, { PATH: `${home}:${process.env.PATH}` }), {
    columns: 200,
    rows: 50,
    cwd: home,
  });
  onTestFinished(() => screen.child.kill('SIGKILL'));
  screen.press(`${load}; echo load''ed\r`);
  await screen.shows('loaded');
  for (const [typed, completed] of [
    ['handrail infe\tfee\t', 'handrail inference feedback'],
    ['handrail --profile local inference list --rule-s\tSk\t', 'list --rule-status Skipped'],
    ['handrail validate --file local.\t', '--file local.db'],
    ['handrail rule view sup\tN\t', 'rule view support\\ bot No\\ cards'],
    ['handrail validate --task sup\t', '--task support\\ bot'],
  ]) {
    screen.press(typed);
    await screen.shows(completed);
    screen.press(KEY.ctrl('u'));
  }
  screen.press('handrail task view x\t');
  await screen.shows('touch');
  screen.press(' --jq .name\r');
  await screen.until(() => screen.lines.includes(RISKY));
  expect(existsSync(join(home, 'ran'))).toBe(false);
});
