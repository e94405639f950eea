import pty from '@lydell/node-pty';
import { Emulator } from './emulator.ts';

/** A real program on a real pseudo-terminal. */
export function inTerminal(
  program: string,
  args: string[],
  env: object,
  { columns = 80, rows = 24, cwd = undefined } = {},
) {
  const screen = new Emulator(columns, rows);
  const child = pty.spawn(program, args, { cols: columns, rows, env, cwd, name: 'xterm-256color' });
  child.onData((data) => screen.write(data));
  // Shells ask their terminal questions, and wait for the answers.
  screen.terminal.onData((answer) => child.write(answer));
  const exited = new Promise<number>((resolve) =>
    child.onExit(({ exitCode }) => screen.terminal.write('', () => resolve(exitCode))),
  );
  return Object.assign(screen, {
    child,
    exited,
    press: (...keys: string[]) => child.write(keys.join('')),
    resize(width: number, height: number) {
      screen.terminal.resize(width, height);
      child.resize(width, height);
    },
  });
}
