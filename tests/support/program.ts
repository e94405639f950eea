import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PROGRAM = `${ROOT}bin/handrail.js`;

export const programEnv = (home: string, more = {}) => ({
  PATH: process.env.PATH,
  HOME: home,
  HANDRAIL_HOME: home,
  LANG: 'C.UTF-8',
  TERM: 'xterm-256color',
  TZ: 'UTC',
  ...more,
});

/** Starts the built program. */
export function startProgram(args: string[], env: object, under: string[] = []) {
  const [program, ...rest] = [...under, process.execPath, PROGRAM, ...args];
  const child = spawn(program, rest, {
    env: env as NodeJS.ProcessEnv,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let err = '';
  child.stderr.on('data', (chunk) => {
    err += chunk;
  });
  const ended = new Promise<{ code: number | null; err: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, err })),
  );
  return { child, ended, errors: () => err };
}

export async function runProgram(args: string[], env: object, under: string[] = []) {
  const { child, ended } = startProgram(args, env, under);
  const out = Buffer.concat(await child.stdout.toArray()).toString();
  return { ...(await ended), out };
}
