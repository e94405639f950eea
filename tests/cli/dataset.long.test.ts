import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { shell } from '../support/cli.ts';
import { logged } from '../support/inferences.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY, embeddedClient, servedService } from '../support/service.ts';

async function withFolder(files: Record<string, string>) {
  const [own, folder] = [shell(), scratchFolder()];
  const put = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const [name, text] of Object.entries(files)) put(name, text);
  await own.given(
    `model create m --reference ${scratchFile('r.csv', 'age,prediction,ground_truth\n1.5,0.2,0\n2.5,0.9,1')}`,
    `connector add drop --folder ${folder}`,
  );
  const json = async (line: string) => (await own.handrail(`${line} --json`)).json;
  return {
    ...own,
    folder,
    put,
    json,
    stored: async (field = 'age') => (await json('model inferences m --all')).map((row) => row[field]).sort(),
  };
}

test('a sync takes only what is new; a broken file fails the job by name and the rest load', async () => {
  const { given, handrail, json, stored, folder, put } = await withFolder({
    'in/a.csv': 'age,prediction\n1,0.1\n',
    'in/b.csv': 'age,prediction\nold,0.1\n',
    'in/c.jsonl': '{"age":3,"prediction":0.3}',
    'inner/d.csv': 'age,prediction\n9,0.1\n',
    'in/notes.txt': 'x',
  });
  symlinkSync(scratchFile('e.csv', 'age,prediction\n8,0.1\n'), join(folder, 'in/link.csv'));
  expect(await json('connector datasets drop')).toMatchObject([
    { location: 'in', files: 3 },
    { location: 'inner', files: 1 },
  ]);
  await given('connector check drop', 'dataset add d --connector drop --location in --model m --every 1h');
  expect((await json('dataset view d')).load_state).toBe('pending_load');
  expect(await handrail('alert check')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/in\/b\.csv, line 2, column "age"/),
  });
  expect([await stored(), (await json('dataset view d')).load_state]).toEqual([[1, 3], 'loaded']);
  appendFileSync(join(folder, 'in/a.csv'), '4,0.4\n');
  put('in/b.csv', 'age,prediction\n2,0.1\n');
  await given('dataset sync d', 'dataset sync d');
  expect(await stored()).toEqual([1, 2, 3, 4]);
  const [{ id }] = (await json('job list')).filter(({ kind }) => kind === 'fetch_data');
  expect((await handrail(`job logs ${id}`)).out).toContain('Read 0 of 3 files.');
  expect((await handrail('connector remove drop --yes')).err).toMatch(/dataset "d" uses it/);
});

test.each([
  ['inner', 'a', ['1']],
  ['left_outer', 'ab', ['1', null]],
  ['right_outer', 'ac', ['1']],
  ['outer', 'abc', ['1', null]],
])('the join %s', async (type, keys, truths) => {
  const { given, json, stored, put } = await withFolder({
    'p/1.csv': 'key,age,prediction\na,1,0.1\nb,2,0.2',
    't/1.csv': 'Key,ground_truth\na,1\nc,0',
  });
  await given(
    `dataset add d --connector drop --location p --model m --truth t --on key --join ${type}`,
    'dataset sync d',
  );
  expect((await json('dataset preview d')).map(({ key }) => key).join('')).toBe(keys);
  expect(await stored('ground_truth')).toEqual(truths);
  put('t/2.csv', 'key,ground_truth\nb,1');
  put('p/2.csv', 'key,age,prediction\nc,3,0.3');
  await given('dataset sync d');
  expect(await stored('ground_truth')).toEqual(['0', '1', '1']);
});

test('a schema has types and roles', async () => {
  const { given, json } = await withFolder({
    'a.csv': 'at,day,n,zip,ok,prediction,none,more\n2026-01-01T10:00:00Z,2026-01-01,1,007,true,0.5,,[1]',
  });
  await given('dataset add d --connector drop');
  expect((await json('dataset schema d')).map(({ type, role }) => `${type} ${role}`)).toEqual([
    'timestamp primary_timestamp',
    'date null',
    'int continuous',
    'str categorical',
    'bool categorical',
    'float prediction',
    'undefined null',
    'json null',
  ]);
});

test("another server's inferences come once, and can fire an alert", async () => {
  const { url, database } = await servedService();
  const task = { task_id: '00000000-0000-4000-8000-000000000001', task_name: 'far' };
  const add = async (...rows) =>
    importInferences(
      await embeddedClient(database),
      rows.map((row) => logged({ ...task, ...row })),
    );
  await add(
    { response: 'r' },
    { promptResults: [['Words', 'KeywordRule', 'Fail']] },
    { prompt: 'its response is still to come' },
  );
  const { given, handrail } = shell();
  await handrail(`connector add engine --server ${url}`, { input: 'wrong' });
  expect(await handrail('connector check engine')).toMatchObject({
    code: 1,
    err: expect.stringContaining("connector's API key"),
  });
  await handrail('connector set-secret engine', { input: ADMIN_KEY });
  expect((await handrail('connector list --json')).out).not.toContain(ADMIN_KEY);
  expect((await handrail('connector secret engine')).out).toBe(`${ADMIN_KEY}\n`);
  await given('dataset add all --connector engine', 'dataset sync all');
  await add({ response: 'later' });
  await given('dataset sync all', 'alert rule create r --task far --metric fail-rate --above 0.3');
  expect((await handrail('alert check --json')).json).toMatchObject([{ value: 1 / 3 }]);
});
