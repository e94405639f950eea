import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port.ts';

const DEBIAN = '/usr/lib/postgresql';

/** `files` are put in its data folder. */
export async function runPostgres(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'handrail-postgres-'));
  const programs = existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).sort().at(-1), 'bin') : '';
  // PostgreSQL refuses to run as root.
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ['-D', 'data', ...args], { cwd: folder, ...user });

  const port = await freePort();
  run('initdb', '-U', 'tester', '-A', 'trust', '-E', 'UTF8', '--locale', 'C', '--no-sync');
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, 'data', name), text, { mode: 0o600 });
    if (user.uid) chownSync(join(folder, 'data', name), user.uid, user.gid);
  }
  const start = () => run('pg_ctl', '-l', 'log', '-o', `-p ${port} -h 127.0.0.1 -k '' -F -N 300`, 'start');
  const stop = () => run('pg_ctl', '-m', 'immediate', 'stop');
  start();
  const remove = () => {
    stop();
    rmSync(folder, { recursive: true });
  };
  return { url: `postgres://tester@127.0.0.1:${port}`, folder, start, stop, remove };
}

/** Runs a PostgreSQL for the whole test run. `freshDatabase` then makes its databases there. */
export default async function startPostgres({ provide }) {
  const { url, stop, folder } = await runPostgres();
  provide('postgres', url);
  // Hundreds of databases take seconds to remove, and meanwhile Vitest must be free to end its workers.
  return async () => {
    stop();
    await rm(folder, { recursive: true });
  };
}
