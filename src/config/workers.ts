import { Worker } from 'node:worker_threads';

/** Starts a worker from its entry beside `neighbour`: a built file in the bundle, or TypeScript through tsx in a checkout. */
export function startWorker(name: string, neighbour: string, workerData: unknown): Worker {
  if (!neighbour.endsWith('.ts')) return new Worker(new URL(`./${name}.js`, neighbour), { workerData });
  const entry = JSON.stringify(new URL(`./${name}.ts`, neighbour).href);
  const load = `import('tsx/esm/api').then((tsx) => { tsx.register(); return import(${entry}); })`;
  return new Worker(load, { eval: true, workerData });
}
