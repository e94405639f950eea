import { readFileSync } from 'node:fs';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { closedAddress } from '../support/fake-server.ts';
import { predictor } from '../support/predictor.ts';
import { scratchFile } from '../support/scratch.ts';

const HEADER = 'id,age,zip,prediction,ground_truth\n';
const ROWS = 'a,20,007,0.9,1\nb,30,007,0.2,0\nc,40,010,0.8,0\nd,,010,0.1,\n';

async function withModel(rows = ROWS) {
  const { handrail, given } = shell();
  await given(`model create m --reference ${scratchFile('r.csv', HEADER + rows)}`);
  const json = async (line: string, input = '') => (await handrail(`model ${line} --json`, { input })).json;
  return { handrail, given, json };
}

test('the schema is inferred, can be corrected, and a dry run stores nothing', async () => {
  const { handrail } = shell();
  const schemaOf = async (flags: string, input = HEADER + ROWS) =>
    (await handrail(`model create m --reference - --dry-run --json ${flags}`, { input })).json;
  const kinds = ({ attributes }) => attributes.map(({ name, kind }) => `${name} ${kind}`).slice(0, 2);
  expect(await schemaOf('')).toMatchObject({
    output_type: 'binary_classification',
    id_column: 'id',
    classes: ['0', '1'],
  });
  expect(kinds(await schemaOf(''))).toEqual(['age numeric', 'zip categorical']);
  expect(kinds(await schemaOf('--categorical AGE --ignore zip'))).toEqual(['age categorical', 'prediction numeric']);
  expect((await schemaOf('', 'x,y\n1,2\n')).output_type).toBe('custom');
  expect((await schemaOf('--positive bad', 'prediction,ground_truth\n0.1,good\n0.8,bad\n')).classes).toEqual([
    'good',
    'bad',
  ]);
  expect((await handrail('model create m --reference - --prediction p', { input: HEADER + ROWS })).err).toContain(
    'has no column "p". It has: "id"',
  );
  expect((await handrail('model list --json')).json).toEqual([]);
});

test('a batch or an id that comes again is skipped, and ground truth can come later', async () => {
  const { handrail, json } = await withModel();
  expect(await json('ingest m -', HEADER + ROWS)).toEqual({ added: 4, skipped: 0 });
  expect(await json('ingest m -', HEADER + ROWS)).toEqual({ added: 0, skipped: 4 });
  expect(await json('ingest m - --batch two', `${HEADER}a,20,007,0.9,1\ne,50,099,0.7,\n`)).toEqual({
    added: 1,
    skipped: 1,
  });
  expect((await handrail('model truth m -', { input: 'id,ground_truth\ne,1\nzz,0\n' })).err).toContain(
    'No inference has the id "zz"',
  );
  expect((await json('performance m')).labelled).toBe(3);
  await json('truth m -', 'id,ground_truth\ne,true\nd,0\n');
  expect(await json('performance m')).toMatchObject({ labelled: 5, tp: 2, fp: 1, tn: 2, fn: 0 });
  expect(await json('impact m --value tp=10 --value fp=-3')).toMatchObject({ total: 17 });
});

test('a bad value is named by line and column and stores nothing; skipped, it goes to a file', async () => {
  const { handrail, json } = await withModel();
  const path = scratchFile('p.csv', `${HEADER + ROWS}e,=old,007,0.5,1\nf,-3,007,1.5,1\n`);
  const { code, err } = await handrail(`model ingest m ${path}`);
  expect([code, (await json('view m')).inference_count]).toEqual([2, 0]);
  expect(err).toContain('line 6, column "age": "=old" is not a number');
  expect(await json(`ingest m ${path} --skip-bad-rows`)).toEqual({ added: 4, skipped: 0 });
  expect(readFileSync(`${path}.rejects.csv`, 'utf8')).toMatch(/^6,.*,e,'=old,007.*\n7,.*probability.*,f, -3,/m);
});

test('Parquet and JSON Lines read as CSV does', async () => {
  const columns = {
    id: ['a', 'b', 'c', 'd'],
    age: [20, 30, 40, null],
    zip: ['007', '007', '010', '010'],
    prediction: [0.9, 0.2, 0.8, 0.1],
    ground_truth: [true, false, false, null],
  };
  const parquet = Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      rowGroupSize: 3,
    }),
  );
  const lines = [0, 1, 2, 3].map((row) =>
    JSON.stringify(Object.fromEntries(Object.entries(columns).map(([name, data]) => [name, data[row]]))),
  );
  const reports = [];
  for (const content of [HEADER + ROWS, parquet, lines.join('\n')]) {
    const { json } = await withModel();
    await json(`ingest m ${scratchFile('data', content)}`);
    reports.push([await json('drift m'), await json('performance m')]);
  }
  expect(reports.slice(1)).toEqual([reports[0], reports[0]]);
  const { handrail } = await withModel();
  expect((await handrail(`model ingest m ${scratchFile('cut', parquet.subarray(0, 90))}`)).err).toContain(
    'cannot be read as Parquet',
  );
});

test.each([
  ['age=30', 'b'],
  ['age!=30', 'acd'],
  ['age>30', 'c'],
  ['age<30', 'a'],
  ['age>=30', 'bc'],
  ['age<=30', 'ab'],
  ['zip in 007,099', 'ab'],
  ['zip not in 007', 'cd'],
])('the filter %s', async (filter, ids) => {
  const { json } = await withModel();
  await json('ingest m -', HEADER + ROWS);
  expect(
    (await json(`inferences m --ascending --filter '${filter}'`)).map((row) => row.partner_inference_id).join(''),
  ).toBe(ids);
});

test('an empty range, a constant column, an unseen category and one class give nulls or numbers, never NaN', async () => {
  const { handrail, json } = await withModel('a,5,007,0.9,1\nb,5,007,0.8,1\n');
  expect([(await json('drift m')).age.psi, (await json('performance m')).accuracy]).toEqual([null, null]);
  await json('ingest m -', `${HEADER}c,5,099,0.9,1\n`);
  expect([await json('drift m'), await json('performance m')]).toMatchObject([
    { age: { psi: 0 }, zip: { categories: ['007', '099'] } },
    { accuracy: 1, auc: null, specificity: null },
  ]);
  for (const verb of [
    'drift m',
    'performance m',
    'health m',
    'bias m zip',
    'impact m',
    'drift m --by day',
    'performance m --by batch',
  ])
    expect(await handrail(`model ${verb}`, { tty: true })).toMatchObject({
      code: 0,
      out: expect.not.stringMatching(/NaN|undefined/),
    });
});

test('explanations ask the endpoint; a job that fails says why and can be run again', async () => {
  const { handrail, given, json } = await withModel('a,20,007,0.9,1\nb,40,007,0.2,0\n');
  await json('ingest m -', `${HEADER}x,50,007,0.5,\n`);
  await given(`model enrichment m --endpoint ${await closedAddress()} --enable explainability`);
  expect((await handrail('model explain m')).err).toContain('The explanations failed');
  const [job] = (await handrail('job list --state failed --json')).json;
  expect((await handrail(`job logs ${job.id} --json`)).json.at(-1).level).toBe('error');
  await given(
    `job retry ${job.id}`,
    `job cancel ${job.id}`,
    `model enrichment m --endpoint ${(await predictor((row) => row.age / 100)).url}`,
  );
  expect((await json('explain m')).importance).toEqual({ age: expect.closeTo(0.2), zip: 0 });
  expect(await json('what-if m x --set age=10')).toMatchObject({
    original: { prediction: 0.5 },
    changed: { prediction: 0.1, importance: { age: expect.closeTo(-0.2) } },
  });
  expect((await handrail('model what-if m x --set age=')).err).toContain('Please enter a value');
});
