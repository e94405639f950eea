import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { chooseTarget } from '../../src/config/target.ts';
import { createFactory } from '../../src/create-factory.ts';
import { startConsole } from '../../src/tui/start.tsx';
import { Emulator } from './emulator.ts';
import { scratchFolder } from './scratch.ts';
import { embeddedClient } from './service.ts';

/** A home folder, and a client of its local store with which to set a scene. */
export async function scene() {
  const home = scratchFolder();
  return { home, client: await embeddedClient(join(home, 'local.db')) };
}

/** The whole console in an emulated terminal, against the real service in this process. */
export async function openConsole({
  home = scratchFolder(),
  location = '/',
  columns = 80,
  rows = 24,
  env = {},
  readOnly = false,
  mayEndBadly = false,
} = {}) {
  const screen = new Emulator(columns, rows);
  const stdin = Object.assign(new PassThrough(), { isTTY: true });
  const stdout = Object.assign(new Writable({ write: (chunk, _, done) => done(void screen.write(String(chunk))) }), {
    isTTY: true,
    columns,
    rows,
    getColorDepth: () => 24,
  });
  const real = createFactory({
    env: { HANDRAIL_HOME: home, LANG: 'C.UTF-8', ...env },
    stdin,
    stdout,
    stderr: stdout,
    signal: new AbortController().signal,
  });
  const factory = { ...real, connect: (target, options) => real.connect(target, { ...options, threaded: false }) };
  const target = chooseTarget({}, factory.env);
  const connection = await factory.connect(target, { readOnly });
  const ended = startConsole(factory, connection, { target, location, readOnly, language: undefined }).finally(
    connection.close,
  );
  const quit = () => {
    stdin.end();
    return ended;
  };
  onTestFinished(() => (mayEndBadly ? quit().catch(() => undefined) : quit()));
  return Object.assign(screen, {
    ended,
    quit,
    /** Sends keys in one chunk, as a slow link does. */
    press: (...keys: string[]) => void stdin.write(keys.join('')),
    resize(width: number, height: number) {
      screen.terminal.resize(width, height);
      Object.assign(stdout, { columns: width, rows: height }).emit('resize');
    },
  });
}
