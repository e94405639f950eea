import { once } from 'node:events';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { fakeServer } from '../support/fake-server.ts';
import { logged } from '../support/inferences.ts';
import { programEnv, runProgram, startProgram } from '../support/program.ts';
import { mailServer } from '../support/receivers.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY, embeddedClient } from '../support/service.ts';

// The built program, as separate processes.

const home = scratchFolder();
const env = programEnv(home);

beforeAll(async () => {
  const rows = Array.from({ length: 2000 }, () => logged({ prompt: 'word '.repeat(600) }));
  await importInferences(await embeddedClient(join(home, 'local.db')), rows);
});

test('all of a large result reaches a slow reader', async () => {
  const { child, ended } = startProgram(['inference', 'list', '--all', '--json'], env);
  const chunks = [];
  for await (const chunk of child.stdout) await new Promise((resume) => setTimeout(resume, 2, chunks.push(chunk)));
  expect(JSON.parse(Buffer.concat(chunks).toString())).toHaveLength(2000);
  expect((await ended).code).toBe(0);
});

test('a reader that leaves stops the fetching, quietly', async () => {
  const { child, ended } = startProgram(['inference', 'list', '--all', '--format', 'jsonl', '--verbose'], env);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  const { code, err } = await ended;
  expect([code, err.replace(/^[<>] .*\n/gm, ''), err.match(/^>/gm).length]).toEqual([0, '', 1]);
});

test('processes that start together on a new store all write, and nothing is lost', async () => {
  const fresh = programEnv(scratchFolder());
  const made = await Promise.all(['a', 'b', 'c'].map((name) => runProgram(['task', 'create', name], fresh)));
  expect(made.map(({ code }) => code)).toEqual([0, 0, 0]);
  const file = scratchFile('rows.csv', `prompt\n${'hello\n'.repeat(300)}`);
  await Promise.all(['a', 'b'].map((task) => runProgram(['validate', '--task', task, '--file', file], fresh)));
  expect((await runProgram(['inference', 'list', '--all', '--jq', 'length'], fresh)).out).toBe('600\n');
});

test('an interrupt is exit 130', async () => {
  const { url } = await fakeServer(() => program.child.kill('SIGINT'));
  const program = startProgram(['task', 'list', '--url', url], env);
  expect(await program.ended).toEqual({ code: 130, err: '' });
});

test('serve listens on loopback, answers when ready and stops cleanly', async () => {
  const { child, ended, errors } = startProgram(['serve', '--port', '0'], { ...env, HANDRAIL_ADMIN_KEY: ADMIN_KEY });
  const url = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(errors())?.[0], { timeout: 30_000 });
  expect(await (await fetch(`${url}/health`)).json()).toMatchObject({ message: 'ok' });
  const listed = await runProgram(['inference', 'list', '--url', url, '--jq', 'length'], {
    ...env,
    HANDRAIL_API_KEY: ADMIN_KEY,
  });
  expect(listed.out).toBe('50\n');
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
});

// A bundled CommonJS library has only a default export, which no test of the source can notice.
test('the built program reads a file in a legacy encoding, and sends mail', async () => {
  const { mails, env: mail } = await mailServer();
  const run = (line: string) => runProgram(line.split(' '), programEnv(own, mail));
  const own = scratchFolder();
  await run('task create t');
  await run(`validate --task t --file ${scratchFile('old.csv', Buffer.from('prompt\nCafé', 'latin1'))}`);
  await run('alert channel add c --email a@example.com');
  expect([(await run('inference export')).out, (await run('alert channel test c')).code, mails.length]).toEqual([
    expect.stringContaining('Café'),
    0,
    1,
  ]);
});
