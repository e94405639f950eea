import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { servedProgram } from '../support/served-program.ts';
import { ADMIN_KEY, freshDatabase } from '../support/service.ts';
import { peerPath } from '../support/shared.ts';

test('schemathesis finds no 500 and no hang', async () => {
  // The addresses that it invents for webhooks and connectors are refused before they are looked up.
  const { url, errors } = await servedProgram(await freshDatabase(), {
    flags: ['--allow', 'nothing.invalid'],
    env: { HANDRAIL_LOG_LEVEL: 'error' },
  });
  const flags =
    '--checks not_a_server_error --phases coverage,fuzzing --max-examples 15 --seed 1 --request-timeout 30 --suppress-health-check all --max-redirects 1 --no-color';
  const child = spawn(
    peerPath('schemathesis/bin/schemathesis'),
    ['run', `${url}/openapi.json`, '-H', `Authorization: Bearer ${ADMIN_KEY}`, ...flags.split(' ')],
    { cwd: scratchFolder(), env: { PATH: process.env.PATH }, stdio: ['ignore', 'pipe', 'inherit'] },
  );
  const [report, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect(code, `${report}\n${errors().slice(0, 5000)}`).toBe(0);
  expect(Number(/(\d+) generated/.exec(report)?.[1])).toBeGreaterThan(2000);
}, 600_000);
