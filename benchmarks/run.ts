// npm run bench [-- NAME…]: every figure is a ratio of two times taken in this run.
import type { Figure } from './measure.ts';

const BENCHMARKS: Record<string, () => Promise<{ measure(): Promise<Figure[]> }>> = {
  startup: () => import('./startup.ts'),
  keys: () => import('./keys.ts'),
  credentials: () => import('./credentials.ts'),
  checks: () => import('./checks.ts'),
  chat: () => import('./chat.ts'),
  policy: () => import('./policy.ts'),
  stats: () => import('./stats.ts'),
  bench: () => import('./bench.ts'),
  monitoring: () => import('./monitoring.ts'),
  sync: () => import('./sync.ts'),
  alerts: () => import('./alerts.ts'),
  load: () => import('./load.ts'),
  headline: () => import('./headline.ts'),
  gateway: () => import('./gateway.ts'),
  streams: () => import('./streams.ts'),
  stalls: () => import('./stalls.ts'),
  disk: () => import('./disk.ts'),
  heap: () => import('./heap.ts'),
  log: () => import('./log.ts'),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
for (const name of chosen) {
  if (!BENCHMARKS[name])
    throw new Error(`There is no benchmark "${name}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}`);
  console.log(`\n| ${name} | ms | against ms | ratio | target | |\n| --- | --- | --- | --- | --- | --- |`);
  for (const { name: figure, ms, baseMs, target, least, unnoticedMs = 0 } of await (
    await BENCHMARKS[name]()
  ).measure()) {
    const verdict =
      (target ?? least) === undefined
        ? ''
        : ms / baseMs <= target || ms / baseMs >= least || ms <= unnoticedMs
          ? 'met'
          : 'MISSED';
    console.log(
      `| ${figure} | ${ms.toFixed(1)} | ${baseMs.toFixed(1)} | ${(ms / baseMs).toPrecision(3)} | ${target ?? least ?? ''} | ${verdict} |`,
    );
  }
}
