import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { readTableName, writeTableName } from '../../src/sources/table-names.ts';
import { fakeServer, sendJson } from '../support/fake-server.ts';
import { feeding } from '../support/feeding.ts';
import { scratchFile } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';
import { sqliteWarehouse } from '../support/sqlite-warehouse.ts';
import {
  ACCESS_TOKEN,
  bigQuery,
  CLIENT_SECRET,
  databricks,
  KEYS,
  PRIVATE_KEY,
  serviceAccount,
  snowflake,
} from '../support/warehouse-protocols.ts';

const STRANGER = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});

const KINDS = {
  BigQuery: {
    protocol: bigQuery,
    flags: (url) => `--bigquery acme --endpoint ${url}`,
    secret: serviceAccount,
    wrong: [(url) => serviceAccount(url, STRANGER), /sign-in at .* 400 Invalid JWT Signature/],
  },
  Snowflake: {
    protocol: snowflake,
    flags: (url) => `--snowflake org-acme --user reader --catalog lake --endpoint ${url}`,
    secret: () => PRIVATE_KEY,
    wrong: [() => STRANGER, /Snowflake answered 401 JWT token is invalid/],
  },
  Databricks: {
    protocol: databricks,
    flags: (url) => `--databricks ${url} --warehouse /sql/1.0/warehouses/abc1 --client-id reader`,
    secret: () => CLIENT_SECRET,
    wrong: [() => 'wrong', /sign-in at .* 401 invalid_client/],
  },
};

async function connected({ protocol, flags, secret }, through = (listener) => listener) {
  const warehouse = sqliteWarehouse();
  warehouse.create('SCORES', 'SCORED_AT, AGE, PREDICTION, GROUND_TRUTH, ID_OF_USER');
  const { url } = await fakeServer(through(protocol(warehouse.run, 2)));
  const own = await feeding();
  expect((await own.handrail(`connector add w ${flags(url)}`, { input: secret(url) })).code).toBe(0);
  const insert = (...rows: [string | null, number | string][]) => {
    for (const [time, age] of rows)
      warehouse.db.prepare('insert into SALES.SCORES values (?, ?, 0.5, null, 7)').run(time && `2026-03-${time}Z`, age);
  };
  return { ...own, warehouse, insert, url };
}

describe.each(Object.entries(KINDS))('%s', (_, kind) => {
  test('is checked, listed, inspected and previewed', async () => {
    const { handrail, given, json, insert, warehouse, url } = await connected(kind);
    warehouse.create('q1.scores', 'x');
    insert(['01T10:00:00.123', 1], ['01T11:00:00', 2], ['01T12:00:00', 3]);
    await given('connector check w', 'dataset add d --connector w --location SALES.SCORES');
    expect((await json('connector datasets w')).map(({ location }) => location)).toEqual([
      'SALES.SCORES',
      'SALES."q1.scores"',
    ]);
    expect((await json('dataset schema d')).slice(0, 3)).toEqual([
      { name: 'SCORED_AT', type: 'timestamp', role: 'primary_timestamp' },
      { name: 'AGE', type: 'int', role: 'continuous' },
      { name: 'PREDICTION', type: 'float', role: 'prediction' },
    ]);
    expect(await json('dataset preview d')).toMatchObject([
      { SCORED_AT: '2026-03-01T10:00:00.123Z', GROUND_TRUTH: null },
      { AGE: '2' },
      { AGE: '3' },
    ]);
    await given('dataset add gone --connector w --location SALES.GONE --model m');
    expect(await handrail('dataset sync gone')).toMatchObject({
      code: 1,
      err: expect.stringContaining('no such table'),
    });
    await handrail('connector set-secret w', { input: kind.wrong[0](url) });
    expect((await handrail('connector check w')).err).toMatch(kind.wrong[1]);
  });

  test('is synced with no row lost or doubled, and unchanged hours are not read again', async () => {
    const { given, stored, insert, warehouse } = await connected(kind);
    insert(['01T10:00:00', 1], ['01T10:00:00', 1], ['01T11:59:59.999', 2], ['01T12:00:00', 3], ['02T09:30:00', 4]);
    await given('dataset add d --connector w --location SALES.SCORES --model m', 'dataset sync d', 'dataset sync d');
    expect([await stored(), warehouse.rowsRead]).toEqual([[1, 1, 2, 3, 4], 5]);

    // One at the very time of the last, one that comes a day late and equals two others, and one with no time.
    insert(['02T09:30:00', 5], ['01T10:00:00', 1], [null, 6]);
    warehouse.db.exec('update SALES.SCORES set GROUND_TRUTH = 1');
    await given('dataset sync d');
    expect([await stored(), warehouse.rowsRead]).toEqual([[1, 1, 1, 2, 3, 4, 5, 6], 11]);
  });
});

test('a bad row holds back its hour alone, until it is mended', async () => {
  const { given, handrail, stored, insert, warehouse } = await connected(KINDS.Snowflake);
  insert(['01T10:00:00', 1], ['01T11:00:00', 2], ['01T11:30:00', 'old'], ['01T12:00:00', 4]);
  await given('dataset add d --connector w --location sales.scores --model m');
  expect(await handrail('dataset sync d')).toMatchObject({
    code: 1,
    err: expect.stringContaining('sales.scores from 2026-03-01T11:00Z, column "age": "old"'),
  });
  expect(await stored()).toEqual([1, 4]);
  warehouse.db.exec("update SALES.SCORES set AGE = 3 where AGE = 'old'");
  await given('dataset sync d --retry-failed');
  expect(await stored()).toEqual([1, 2, 3, 4]);
});

test('a table is joined to one of ground truth that has no time column', async () => {
  const { given, stored, insert, warehouse } = await connected(KINDS.Databricks);
  warehouse.create('LABELS', 'id_of_user, ground_truth');
  insert(['01T10:00:00', 1]);
  await given('dataset add d --connector w --location SALES.SCORES --model m --truth SALES.LABELS --on id_of_user');
  await given('dataset sync d');
  warehouse.db.exec('insert into SALES.LABELS values (7, 1)');
  await given('dataset sync d');
  expect(await stored('ground_truth')).toEqual(['1']);
});

test('a name stays a name, and a time column must exist', async () => {
  const { given, handrail, stored, warehouse } = await connected(KINDS.Snowflake);
  warehouse.create('a""; drop table SCORES; --', 'age, prediction, "x"" AT"');
  warehouse.db.exec(`insert into SALES."a""; drop table SCORES; --" values (1, 0.5, '2026-03-01T10:00:00Z')`);
  const add = (name, ...flags) => ['dataset', 'add', name, '--connector', 'w', '--model', 'm', ...flags];
  await given(add('d', '--location', 'sales."a""; drop table SCORES; --"'), 'dataset sync d');
  expect(await stored()).toEqual([1]);
  await given(add('e', '--location', 'sales.scores', '--time-column', 'when'));
  expect((await handrail('dataset sync e')).err).toContain('has no column "when". It has: "SCORED_AT"');
  expect((await handrail(add('f', '--location', 'a.b.c.d'))).err).toContain("is no table's name");
});

test('a table name that is listed reads back as it was', () => {
  const part = fc.string({ minLength: 1, unit: fc.constantFrom(...'aZ_9 ."`\\é') });
  const fold = (name: string) => name.toUpperCase();
  fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 3 }), (table) => {
      expect(readTableName(writeTableName(table, { fold }), { fold })).toEqual(table);
    }),
  );
});

test('a busy warehouse is asked again, and a page that stays lost stores nothing of its hours', async () => {
  const faults = { busy: 1, lost: true };
  const { given, handrail, stored, insert } = await connected(KINDS.Snowflake, (listener) => (request, response) => {
    if (faults.busy-- > 0) return sendJson(response, { message: 'Too many requests' }, 429);
    if (faults.lost && request.url.includes('partition=2')) return sendJson(response, { message: 'Result gone' }, 404);
    return listener(request, response);
  });
  insert(...[1, 2, 3, 4, 5].map((age) => ['01T10:00:00', age]));
  await given('dataset add d --connector w --location sales.scores --model m');
  expect([(await handrail('dataset sync d')).err, await stored()]).toEqual([
    expect.stringContaining('Result gone'),
    [],
  ]);
  faults.lost = false;
  await given('dataset sync d');
  expect(await stored()).toEqual([1, 2, 3, 4, 5]);
});

test('a query that still runs when the service stops is cancelled', async () => {
  const asked: string[] = [];
  const { url } = await fakeServer((request, response) => {
    asked.push(request.url);
    sendJson(response, { statement_id: 's', status: { state: 'RUNNING' } });
  });
  const { handrail, service } = await servedShell({ allow: ['127.0.0.1'] });
  const added = await handrail(`connector add w --databricks ${url} --warehouse w --json`, { input: ACCESS_TOKEN });
  await service.request('POST', `/api/handrail/v1/connectors/${added.json.id}/jobs`, {
    body: { kind: 'connector_check' },
  });
  await vi.waitFor(() => expect(asked).toContain('/api/2.0/sql/statements/s'), 20_000);
  await service.close();
  expect(asked.at(-1)).toBe('/api/2.0/sql/statements/s/cancel');
});

test('secrets come as tokens, key files and encrypted keys, and one of the wrong form is refused', async () => {
  const { handrail, given, url } = await connected(KINDS.Snowflake);
  const encrypted = KEYS.privateKey.export({
    type: 'pkcs8',
    format: 'pem',
    cipher: 'aes-256-cbc',
    passphrase: 'open up',
  });
  for (const input of [ACCESS_TOKEN, `${encrypted}open up\n`]) {
    await handrail('connector set-secret w', { input });
    await given('connector check w');
  }
  expect((await handrail('connector set-secret w', { input: encrypted })).err).toContain('Give its passphrase');
  const savedOnWindows = Buffer.from(`\ufeff${PRIVATE_KEY.replaceAll('\n', '\r\n')}`, 'utf16le');
  await given(`connector set-secret w --key-file ${scratchFile('key.p8', savedOnWindows)}`, 'connector check w');
  const refused = await handrail(`connector add b --bigquery acme --endpoint ${url}`, { input: PRIVATE_KEY });
  expect(refused).toMatchObject({ code: 2, err: expect.stringContaining("a service account's JSON key") });
});

test("a key file's token address is held to the allow list", async () => {
  const asked: string[] = [];
  const { url } = await fakeServer((request, response) => response.end(String(asked.push(request.url))));
  const { handrail } = await servedShell({ allow: ['example.invalid'] });
  await handrail(`connector add b --bigquery acme --endpoint ${url}`, { input: serviceAccount(url) });
  expect([(await handrail('connector check b')).err, asked]).toEqual([expect.stringContaining('allow list'), []]);
});
