import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test, vi } from 'vitest';
import { shell } from '../support/cli.ts';
import { programEnv, runProgram } from '../support/program.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { servedProgram } from '../support/served-program.ts';
import { servedShell } from '../support/served-shell.ts';
import { ADMIN_KEY, freshDatabase } from '../support/service.ts';

const FILL = [
  'task create bot',
  'rule add bot --name r --type keyword --keyword bad',
  'validate --task bot --prompt "a bad needle" --response fine',
  `doc upload ${scratchFile('d.txt', 'Refunds take ten days.')}`,
  `model create m --reference ${scratchFile('r.csv', 'x\n1.5\n2.5')}`,
  `model ingest m ${scratchFile('p.csv', 'x\n3.5')}`,
];
const contents = async ({ handrail }) =>
  Promise.all(
    ['inference list --search needle', 'task list', 'model drift m', 'chat refunds --jq [.llm_response]'].map(
      async (line) => (await handrail(`${line} --json`)).json,
    ),
  ).then(([log, tasks, ...rest]) => [log, tasks.filter(({ name }) => name !== 'chat'), ...rest]);

/** Each command in a process of its own, since only a process's end lets go of an SQLite file for certain. */
const apart =
  (home = scratchFolder()) =>
  (line: string) =>
    runProgram(line.split(' '), programEnv(home));

test('a backup is taken while serving; a restore waits for the service, keeps the old store and revives no key', async () => {
  const [database, local, file] = [await freshDatabase(), apart(), join(scratchFolder(), 'backup.db')];
  const first = await servedProgram(database);
  const before = shell({ HANDRAIL_URL: first.url, HANDRAIL_API_KEY: ADMIN_KEY });
  await before.given(...FILL);
  const keys = [
    (await before.handrail('api-key create kept')).out.trim(),
    (await before.handrail('api-key create leaked')).out.trim(),
  ];
  const expected = await contents(before);
  await local(`db backup ${file} --database ${database}`);
  await before.given('api-key revoke leaked --yes', 'task create later');
  const restore = (path = file) => local(`db restore ${path} --yes --database ${database}`);
  expect([statSync(file).mode & 0o777, (await restore()).err]).toEqual([
    0o600,
    expect.stringMatching(/Another process has the store open/),
  ]);
  first.child.kill();
  await first.ended;

  for (const bytes of [readFileSync(file).subarray(0, 50_000), 'not a store', ''])
    expect(await restore(scratchFile('bad.db', bytes))).toMatchObject({
      code: 2,
      err: expect.stringMatching(/no sound backup/),
    });
  // PostgreSQL lists a closed connection for a moment longer.
  const kept = await vi.waitFor(async () => /is in (\S+)\./.exec((await restore()).err)[1], {
    timeout: 20_000,
    interval: 200,
  });
  const after = await servedShell({ database });
  expect(await contents(after)).toEqual(expected);
  expect(
    await Promise.all(keys.map(async (key) => (await after.service.request('GET', '/users/me', { key })).status)),
  ).toEqual([200, 401]);
  expect((await (await servedShell({ database: kept })).handrail('task view later')).code).toBe(0);
});

test.skipIf(inject('postgres'))('the process that restored a store can open it', async () => {
  const [{ given, handrail }, file] = [shell(), join(scratchFolder(), 'backup.db')];
  const elsewhere = apart();
  for (const line of ['task create bot', `db backup ${file}`]) await elsewhere(line);
  await given(`db restore ${file} --yes`, 'task create later');
  expect((await handrail('task view bot')).code).toBe(0);
});

test('a damaged store is replaced too', async () => {
  const [home, file] = [scratchFolder(), join(scratchFolder(), 'backup.db')];
  const handrail = apart(home);
  for (const line of ['task create bot', `db backup ${file}`]) await handrail(line);
  writeFileSync(join(home, 'local.db'), 'x'.repeat(5000));
  expect((await handrail(`db restore ${file} --yes`)).err).toMatch(/What was there is in .*\n.*is not known/);
  expect((await handrail('task view bot')).code).toBe(0);
});

test.runIf(inject('postgres'))('a copy in PostgreSQL holds the same, and goes only to an empty database', async () => {
  const [database, target] = [join(scratchFolder(), 'a.db'), await freshDatabase()];
  const source = await servedShell({ database });
  await source.given(...FILL);
  const copy = () => shell().handrail(`db copy --database ${database} --to ${target}`);
  expect([(await copy()).code, (await copy()).err]).toEqual([0, expect.stringMatching(/has data already/)]);
  expect(await contents(await servedShell({ database: target }))).toEqual(await contents(source));
});

test('a backup says so when it saves the local store while a server is in use', async () => {
  const home = scratchFolder();
  await apart(home)('task create bot');
  const env = programEnv(home, { HANDRAIL_URL: 'http://127.0.0.1:1' });
  expect((await runProgram(['db', 'backup', join(home, 'saved.db')], env)).err).toContain("this machine's local store");
});

test('a damaged profiles file does not stop a backup', async () => {
  const home = scratchFolder();
  await apart(home)('task create bot');
  writeFileSync(join(home, 'profiles.json'), '{');
  expect((await apart(home)(`db backup ${join(home, 'saved.db')}`)).code).toBe(0);
});
