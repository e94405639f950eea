import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { ROOT } from '../support/program.ts';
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
  // With real ids it gets past the look-ups, to the routes' own work.
  const [cwd, { handrail }] = [scratchFolder(), shell({ HANDRAIL_URL: url, HANDRAIL_API_KEY: ADMIN_KEY })];
  const made = async (line: string) => (await handrail(`${line} --json`)).json;
  const ids = {
    task_id: (await made('task create t')).id,
    inference_id: (await made('validate --task t --prompt p')).inference_id,
    model_id: (await made(`model create m --reference ${ROOT}examples/churn-reference.csv`)).id,
    suite_id: (await made(`bench suite create s --file ${ROOT}examples/suite.csv --scorer exact_match`)).id,
    channel_id: (await made('alert channel add c --email a@example.com')).id,
    group_id: (await made('group create g')).id,
    member_id: (await made('member add-service-account ci')).id,
  };
  await handrail(`model ingest m ${ROOT}examples/churn-production.csv`);
  const parameters = Object.entries(ids).map(([name, id]) => `"path.${name}" = "${id}"`);
  writeFileSync(
    join(cwd, 'schemathesis.toml'),
    `[[operations]]\nexclude-method = "DELETE"\nparameters = { ${parameters} }\n`,
  );
  const flags =
    '--checks not_a_server_error --phases coverage,fuzzing --max-examples 15 --seed 1 --request-timeout 30 --suppress-health-check all --max-redirects 1 --no-color';
  const child = spawn(
    peerPath('schemathesis/bin/schemathesis'),
    ['run', `${url}/openapi.json`, '-H', `Authorization: Bearer ${ADMIN_KEY}`, ...flags.split(' ')],
    { cwd, env: { PATH: process.env.PATH }, stdio: ['ignore', 'pipe', 'inherit'] },
  );
  const [report, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect(code, `${report}\n${errors().slice(0, 5000)}`).toBe(0);
  expect(Number(/(\d+) generated/.exec(report)?.[1])).toBeGreaterThan(2000);
}, 600_000);
