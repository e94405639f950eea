import { runCli } from './cli/run.ts';
import { createFactory } from './factory.ts';

const interrupt = new AbortController();
// Once only: a second signal ends the process the usual way.
for (const name of ['SIGINT', 'SIGTERM'] as const) process.once(name, () => interrupt.abort());

process.exitCode = await runCli(
  process.argv.slice(2),
  createFactory({
    env: process.env,
    signal: interrupt.signal,
    get stdin() {
      return process.stdin;
    },
    get stdout() {
      return process.stdout;
    },
    get stderr() {
      return process.stderr;
    },
  }),
);
