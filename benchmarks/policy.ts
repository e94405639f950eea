import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '../src/client/client.ts';
import { embed } from '../src/host/embedded.ts';
import { applyPlan } from '../src/workflows/policy/apply.ts';
import { planFor } from '../src/workflows/policy/plan.ts';
import { parsePolicy } from '../src/workflows/policy/policy.ts';
import { readServer } from '../src/workflows/policy/server-state.ts';
import { PROGRAM, programEnv } from '../tests/support/program.ts';
import { filledHome, TASKS } from './history.ts';
import { type Figure, temporaryFolder } from './measure.ts';

const [SMALL, LARGE] = [100_000, Number(process.env.ROWS ?? 1_000_000)];
const ROUND_TRIP_MS = 50;

/** The time and peak memory of one command. */
function run(home: string, ...args: string[]) {
  const report = join(home, 'peak');
  const probe = `data:text/javascript,import{writeFileSync as w}from'node:fs';process.on('exit',()=>w(${JSON.stringify(report)},''+process.resourceUsage().maxRSS))`;
  const started = performance.now();
  const { status } = spawnSync(process.execPath, ['--import', probe, PROGRAM, ...args], {
    env: programEnv(home),
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  if (status !== 0) throw new Error(`${args} exited with ${status}`);
  return { ms: performance.now() - started, megabytes: Number(readFileSync(report, 'utf8')) / 1024 };
}

/** Against the same calls one at a time, which is their number times the round trip. */
async function applying(ours: boolean): Promise<Figure> {
  const rules = Array.from({ length: 10 }, (_, at) => ({ name: `r${at}`, type: 'keyword', keywords: ['x'] }));
  const policy = parsePolicy(
    JSON.stringify({ version: 1, tasks: Array.from({ length: 100 }, (_, at) => ({ name: `t${at}`, rules })) }),
    'policy',
  );
  const service = await embed(join(temporaryFolder(), 'local.db'));
  const transport = async (url, call) => (await Promise.all([service.transport(url, call), sleep(ROUND_TRIP_MS)]))[0];
  const client = new Client({ transport, baseUrl: 'http://local', embedded: true });
  const started = performance.now();
  await applyPlan(client, planFor(policy, { ...(await readServer(client)), ours }));
  const ms = performance.now() - started;
  await service.close();
  return {
    name: `apply 100 tasks of 10 rules, ${ours ? 'our routes' : "an engine's routes"}`,
    ms,
    baseMs: 1100 * ROUND_TRIP_MS,
    target: 0.2,
  };
}

export async function measure(): Promise<Figure[]> {
  const [small, large] = [await filledHome(SMALL), await filledHome(LARGE)];
  const rules = [
    { name: 'k', type: 'keyword', keywords: ['refund'] },
    { name: 'r', type: 'regex', patterns: ['\\d{3}77\\b'] },
  ];
  const file = join(small, 'policy.json');
  writeFileSync(
    file,
    JSON.stringify({ version: 1, tasks: TASKS.map(({ task_name }) => ({ name: task_name, rules })) }),
  );
  const [few, many] = [small, large].map((home) => run(home, 'inference', 'export'));
  return [
    { name: `export ${LARGE} against ${SMALL}`, ms: many.ms, baseMs: few.ms, target: 12 },
    { name: 'its peak memory, in MB', ms: many.megabytes, baseMs: few.megabytes, target: 1.2 },
    {
      name: `back-test ${SMALL} against their export`,
      ms: run(small, 'policy', 'backtest', '-f', file, '--json').ms,
      baseMs: few.ms,
      target: 5,
    },
    { name: `statistics of ${LARGE} against their export`, ms: run(large, 'inference', 'stats').ms, baseMs: many.ms },
    await applying(true),
    await applying(false),
  ];
}
