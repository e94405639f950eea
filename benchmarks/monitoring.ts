import { join } from 'node:path';
import { PROGRAM, programEnv, ROOT } from '../tests/support/program.ts';
import { type Figure, interleaved, temporaryFolder } from './measure.ts';
import { dataFile } from './model-rows.ts';
import { runWatched } from './watched.ts';

const ROWS = 1_000_000;

async function ours(reference: string, production: string) {
  const env = programEnv(temporaryFolder());
  const handrail = (...args: string[]) => runWatched(process.execPath, [PROGRAM, 'model', ...args], env);
  const steps = [
    await handrail('create', 'm', '--reference', reference),
    await handrail('ingest', 'm', production),
    await handrail('drift', 'm', '--json'),
  ];
  console.error(steps.map(({ ms, peak }) => `${ms.toFixed()} ms, ${peak.toFixed()} MB`).join('; '));
  return { handrail, ms: steps.reduce((sum, { ms }) => sum + ms, 0), peak: Math.max(...steps.map(({ peak }) => peak)) };
}

export async function measure(): Promise<Figure[]> {
  const files = [dataFile(ROWS, 0), dataFile(ROWS, 3)] as const;
  const peer = (name: string) =>
    runWatched(process.env.PYTHON ?? 'python3', [join(ROOT, 'benchmarks/monitoring-peer.py'), name, ...files]);
  const [many, few] = [await ours(...files), await ours(files[0], dataFile(ROWS / 10, 3))];
  const peers = [await peer('pandas'), await peer('evidently')];
  const stored = await many.handrail('drift', 'm', '--json');
  const [ms, baseMs] = await interleaved(
    5,
    [many, few].map(
      ({ handrail }) =>
        async () =>
          (await handrail('drift', 'm', '--by', 'day')).ms,
    ),
  );
  const least = (figures: number[]) => Math.min(...figures);
  return [
    {
      name: 'a drift report on stored data, against the faster peer on loaded data',
      ms: stored.ms,
      baseMs: least(peers.map(({ out }) => Number(out))),
      target: 0.5,
    },
    { name: 'files to the first report', ms: many.ms, baseMs: least(peers.map((each) => each.ms)), target: 3 },
    { name: 'peak memory, in MB', ms: many.peak, baseMs: least(peers.map(({ peak }) => peak)), target: 1 },
    { name: 'daily PSI on 1,000,000 rows against 100,000', ms, baseMs, target: 3 },
  ];
}
