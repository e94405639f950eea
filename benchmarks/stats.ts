import { spawnSync } from 'node:child_process';
import { GROUPINGS } from '../src/api/inferences/breakdown.ts';
import { PROGRAM, programEnv } from '../tests/support/program.ts';
import { filledHome } from './history.ts';
import type { Figure } from './measure.ts';

const ROWS = Number(process.env.ROWS ?? 1_000_000);

export async function measure(): Promise<Figure[]> {
  const env = programEnv(await filledHome(ROWS));
  function timed(...flags: string[]): number {
    const started = performance.now();
    const { status } = spawnSync(process.execPath, [PROGRAM, 'inference', 'stats', ...flags], { env, stdio: 'ignore' });
    if (status !== 0) throw new Error(`stats ${flags} exited with ${status}`);
    return performance.now() - started;
  }
  // The first run brings the store into memory.
  const baseMs = Math.min(timed(), timed());
  return GROUPINGS.map((by) => ({
    name: `--by ${by} against plain statistics`,
    ms: timed('--by', by),
    baseMs,
    target: 2,
  }));
}
