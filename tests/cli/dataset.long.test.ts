import { appendFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { shell } from '../support/cli.ts';
import { feeding } from '../support/feeding.ts';
import { logged } from '../support/inferences.ts';
import { scratchFile } from '../support/scratch.ts';
import { ADMIN_KEY, embeddedClient, servedService } from '../support/service.ts';

async function withFolder(files, reference?: string) {
  const own = await feeding(files, shell(), reference);
  await own.given(`connector add drop --folder ${own.folder}`);
  return own;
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
  expect((await handrail(`job logs ${id}`)).out).toContain('Read 0 of 4 files.');
  expect((await handrail('connector remove drop --yes')).err).toMatch(/dataset "d" uses it/);
});

test('a file is told by its content, a partition gives its column, and what is skipped is named', async () => {
  const columnData = [
    { name: 'age', data: [1] },
    { name: 'prediction', data: [0.1] },
  ];
  const { given, handrail, stored, json } = await withFolder(
    {
      'in/region=north%2Feast/20260301_0001_abc': new Uint8Array(parquetWriteBuffer({ columnData })),
      'in/region=south/000.gz': gzipSync('{"age":2,"prediction":0.2}'),
      'in/region=wrong/own.txt': 'age,prediction,Region\n3,0.3,west',
      'in/region=south/copy.csv.bak': 'age,prediction\n9,0.9',
      'in/README.md': '# Scores, by region\nWritten nightly.',
      'in/region=south/empty.csv': 'age,prediction\n',
      'in/_SUCCESS': 'done',
    },
    'age,region,prediction\n1.5,south,0.2',
  );
  await given('dataset add d --connector drop --location in/ --model m');
  const { code, err } = await handrail('dataset sync d');
  expect(code).toBe(0);
  expect(err).toMatch(/Synced d \(new rows: 3\).*Skipped: in\/region=south\/copy.csv.bak.*Skipped: in\/README.md/s);
  expect([await stored(), await stored('region')]).toEqual([
    [1, 2, 3],
    ['north/east', 'south', 'west'],
  ]);
  expect(await json('dataset preview d')).toMatchObject([{ region: 'north/east' }, { region: 'south' }]);
  expect((await handrail('dataset sync d')).err).toMatch(/^Found nothing new for d/);
});

test.each([
  [{ 'in/notes.txt': 'hello' }, 1, /No file at in could be read as the model's data. in\/notes.txt/],
  [{ 'other/a.csv': 'age,prediction\n1,0.1' }, 0, /Found nothing new.*There are no rows at in/s],
])('a sync that finds no data says so', async (files, code, said) => {
  const { given, handrail } = await withFolder(files);
  await given('dataset add d --connector drop --location in --model m');
  expect(await handrail('dataset sync d')).toMatchObject({ code, err: expect.stringMatching(said) });
});

test('a file of several blocks that grows gives only its new rows', async () => {
  const rows = (from: number, count: number) => Array.from({ length: count }, (_, at) => `${from + at},0.5\n`).join('');
  const { given, json, folder } = await withFolder({ 'a.csv': `age,prediction\n${rows(0, 50_010)}` });
  await given('dataset add d --connector drop --model m', 'dataset sync d');
  appendFileSync(join(folder, 'a.csv'), rows(50_010, 5));
  expect([(await json('dataset sync d')).synced_rows, (await json('model view m')).inference_count]).toEqual([
    5, 50_015,
  ]);
});

test('a line that is still being written waits, and no way of cutting it doubles the file', async () => {
  const { given, handrail, stored, folder, put } = await withFolder({
    a: 'age,prediction,ground_truth\n1,0.1,0\n2,0.2,0\n3,0.',
  });
  await given('dataset add d --connector drop --model m');
  const syncAfter = async (more: string) => {
    appendFileSync(join(folder, 'a'), more);
    return (await handrail('dataset sync d')).err;
  };
  expect(await syncAfter('')).toContain('a, line 4 is unfinished');
  await syncAfter('3,1\n4,0.4,');
  expect(await stored('prediction')).toEqual([0.1, 0.2, 0.3, 0.4]);
  expect(await syncAfter('1\n')).toContain('its last row is taken again');
  expect(await stored()).toEqual([1, 2, 3, 4, 4]);
  put('a', 'age,prediction\n5,0.5\n');
  expect(await syncAfter('')).toContain('it is taken whole again');
});

test.each(['a.1.csv', 'z.csv'])('a log that is rotated to %s gives each row once', async (rotated) => {
  const row = (age: number) => `2026-03-01T10:0${age}:00Z,${age},0.5\n`;
  const header = 'timestamp,age,prediction\n';
  const { given, handrail, stored, folder, put } = await withFolder({ 'b.csv': header + row(1) + row(2) });
  await given('dataset add d --connector drop --model m', 'dataset sync d');
  appendFileSync(join(folder, 'b.csv'), row(3));
  renameSync(join(folder, 'b.csv'), join(folder, rotated));
  put('b.csv', header + row(4));
  expect((await handrail('dataset sync d')).err).toContain(`${rotated} begins with 2 rows that were taken`);
  renameSync(join(folder, rotated), join(folder, 'old.csv'));
  put('old.csv.gz', gzipSync(header + row(1) + row(2) + row(3)));
  await given('dataset sync d');
  expect(await stored()).toEqual([1, 2, 3, 4]);
  put('edited.csv', header + row(1) + row(5) + row(6));
  expect((await handrail('dataset sync d')).err).toContain('edited.csv has the first row of another file');
});

test('equal rows without times may be new ones, so a second file of them is taken with a warning', async () => {
  const rows = 'age,prediction\n1,0.1\n';
  const { given, handrail, stored } = await withFolder({ 'monday.csv': rows, 'tuesday.csv': rows });
  await given('dataset add d --connector drop --model m');
  expect((await handrail('dataset sync d')).err).toContain('They have no times, so they are taken again.');
  expect(await stored()).toEqual([1, 1]);
});

test('a packed file that is cut short fails the sync, though it has no extension', async () => {
  const { given, handrail } = await withFolder({
    good: 'age,prediction\n1,0.1',
    cut: gzipSync('age,prediction\n2,0.2').subarray(0, 20),
    footless: 'PAR1 and no more',
    'q-manifest.csv': 's3://lake/good',
  });
  await given('dataset add d --connector drop --model m');
  expect((await handrail('dataset sync d')).err).toMatch(
    /2 could not be taken, and the rest gave 1 new rows. cut .*footless/,
  );
  expect((await handrail('dataset sync d --json')).json.left_out).toBe(2);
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

test('a synced inference gets its late response and feedback, once', async () => {
  const { url } = await servedService();
  const far = shell({ HANDRAIL_URL: url, HANDRAIL_API_KEY: ADMIN_KEY });
  const task_id = (await far.handrail('task create far --json')).json.id;
  const rows = [30, 1].map((hours) => logged({ task_id, at: Date.now() - hours * 3_600_000 }));
  await far.handrail('inference import -', { input: rows.map((row) => JSON.stringify(row)).join('\n') });
  const { given, handrail } = shell();
  await handrail(`connector add engine --server ${url}`, { input: ADMIN_KEY });
  await given('dataset add all --connector engine', 'dataset sync all');

  await fetch(`${url}/api/v2/tasks/${task_id}/validate_response/${rows[0].id}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ response: 'at last' }),
  });
  await far.given(`inference feedback ${rows[0].id} --down --reason slow`);
  await given('dataset sync all', 'dataset sync all');
  expect((await handrail('inference list --sort asc --json')).json).toMatchObject([
    { inference_response: { message: 'at last' }, inference_feedback: [{ reason: 'slow' }] },
    { inference_response: null, inference_feedback: [] },
  ]);
});
