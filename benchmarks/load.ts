// Needs wrk. DATABASE names a PostgreSQL to use, and SECONDS how long each side runs.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fdatasyncSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { freePort } from '../tests/support/free-port.ts';
import { PROGRAM, programEnv } from '../tests/support/program.ts';
import { type Figure, percentile, temporaryFolder } from './measure.ts';

const ADMIN = 'an-admin-key-for-a-benchmark';
const PROMPT = 'Where is my order? I placed it last week, and it has not arrived yet.';
const BARE = `require('node:http').createServer((request, response) => request.resume().on('end', () => response.end('{}'))).listen(process.argv[1], '127.0.0.1')`;

function syncMs(folder: string): number {
  const file = openSync(join(folder, 'sync'), 'w');
  const times = Array.from({ length: 200 }, () => {
    const started = performance.now();
    writeSync(file, Buffer.alloc(4096));
    fdatasyncSync(file);
    return performance.now() - started;
  });
  closeSync(file);
  return percentile(times, 0.5);
}

async function started(args: (port: string) => string[], home: string) {
  const port = String(await freePort());
  const child = spawn(process.execPath, args(port), {
    env: programEnv(home, { HANDRAIL_ADMIN_KEY: ADMIN }),
    stdio: ['ignore', 'ignore', openSync(join(home, `${port}.log`), 'w')],
  });
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))) await sleep(50);
  return { url, stop: () => child.kill() && once(child, 'exit') };
}

export async function measure(): Promise<Figure[]> {
  const [home, { DATABASE, SECONDS = '30', NODE_FLAGS }] = [temporaryFolder(), process.env];
  const ours = await started(
    (port) => [
      ...(NODE_FLAGS?.split(' ') ?? []),
      PROGRAM,
      'serve',
      '--port',
      port,
      ...(DATABASE ? ['--database', DATABASE] : []),
    ],
    home,
  );
  const bare = await started((port) => ['-e', BARE, port], home);
  const call = async (path: string, body?: object) =>
    (
      await fetch(ours.url + path, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      })
    ).json();
  const { id } = await call('/api/v2/tasks', { name: 'load' });
  const rule = { apply_to_prompt: true, apply_to_response: true };
  await call(`/api/v2/tasks/${id}/rules`, {
    ...rule,
    name: 'Words',
    type: 'KeywordRule',
    config: { keywords: ['refund', 'lawsuit'] },
  });
  await call(`/api/v2/tasks/${id}/rules`, {
    ...rule,
    name: 'Numbers',
    type: 'RegexRule',
    config: { regex_patterns: ['\\d{3}-\\d{2}-\\d{4}'] },
  });
  const script = join(home, 'post.lua');
  writeFileSync(
    script,
    `wrk.method = "POST"; wrk.body = '${JSON.stringify({ prompt: PROMPT })}'
    wrk.headers["Content-Type"] = "application/json"; wrk.headers["Authorization"] = "Bearer ${(await call('/auth/api_keys/', {})).key}"
    function done(s, l) print(s.requests, s.duration / 1000, l:percentile(50) / 1000, l:percentile(99) / 1000, s.errors.status + s.errors.timeout + s.errors.read) end`,
  );

  async function load(url: string, seconds: string) {
    const { stdout } = await promisify(execFile)('wrk', [
      '-t1',
      '-c8',
      `-d${seconds}s`,
      '-s',
      script,
      `${url}/api/v2/tasks/${id}/validate_prompt`,
    ]);
    const [requests, ms, median, p99, errors] = stdout.trim().split('\n').at(-1).split('\t').map(Number);
    if (errors > 0) throw new Error(`${errors} requests failed`);
    return { requests, rate: (1000 * requests) / ms, median, p99 };
  }
  for (const { url } of [bare, ours]) await load(url, '3');
  const [base, own] = [await load(bare.url, SECONDS), await load(ours.url, SECONDS)];
  if ((await call(`/api/v2/inferences/query?task_ids=${id}`)).count < own.requests)
    throw new Error('Not all were stored');
  await Promise.all([ours.stop(), bare.stop()]);
  console.error(`A sync takes ${syncMs(home).toFixed(2)} ms.`);
  return [
    {
      name: 'stored validations a second, against a bare server',
      ms: own.rate,
      baseMs: base.rate,
      least: DATABASE ? 0.02 : 0.05,
    },
    { name: 'the 99th percentile against the median', ms: own.p99, baseMs: own.median, target: 10 },
  ];
}
