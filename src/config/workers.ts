import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

// An entry lies beside `neighbour`: a built file in the bundle, or TypeScript that runs through tsx in a checkout.

export function startWorker(name: string, neighbour: string, workerData: unknown): Worker {
  if (!neighbour.endsWith('.ts')) return new Worker(new URL(`./${name}.js`, neighbour), { workerData });
  const entry = JSON.stringify(new URL(`./${name}.ts`, neighbour).href);
  const load = `import('tsx/esm/api').then((tsx) => { tsx.register(); return import(${entry}); })`;
  return new Worker(load, { eval: true, workerData });
}

/** It has no streams, so nothing that a library prints can reach the user's screen or pipe. */
export function startProcess(name: string, neighbour: string): ChildProcess {
  const source = neighbour.endsWith('.ts');
  return fork(new URL(`./${name}.${source ? 'ts' : 'js'}`, neighbour), {
    execArgv: source ? ['--import', pathToFileURL(createRequire(neighbour).resolve('tsx')).href] : [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  });
}
