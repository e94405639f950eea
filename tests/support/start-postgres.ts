import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port.ts';

const DEBIAN = '/usr/lib/postgresql';

/** Runs a PostgreSQL of its own for the whole test run. `freshDatabase` then makes its databases there. */
export default async function startPostgres({ provide }) {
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
  run('pg_ctl', '-l', 'log', '-o', `-p ${port} -h 127.0.0.1 -k '' -F -N 300`, 'start');
  provide('postgres', `postgres://tester@127.0.0.1:${port}`);
  return () => {
    run('pg_ctl', '-m', 'immediate', 'stop');
    rmSync(folder, { recursive: true });
  };
}
