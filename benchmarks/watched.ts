import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

/** A program's time, what it printed, and its peak resident memory in MB. */
export async function runWatched(program: string, args: string[], env = process.env) {
  const started = performance.now();
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1] ?? peak * 1024) / 1024;
  }, 10);
  const [out, code] = await Promise.all([
    text(child.stdout),
    new Promise((resolve) => child.on('exit', (exit) => resolve(clearInterval(watch) ?? exit))),
  ]);
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}`);
  return { ms: performance.now() - started, out, peak };
}
