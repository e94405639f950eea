import { spawn } from 'node:child_process';
import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request as forward } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { fakeServer } from '../support/fake-server.ts';
import { feeding } from '../support/feeding.ts';
import { freePort } from '../support/free-port.ts';
import { ROOT } from '../support/program.ts';
import { later, scratchFolder } from '../support/scratch.ts';
import { peerPath } from '../support/shared.ts';
import { ACCESS_TOKEN, behindGoogleSignIn, serviceAccount, snowflake } from '../support/warehouse-protocols.ts';

// Other people's stand-ins for the services, on loopback. Only Azurite checks a sign-in.

const ROWS = 'age,prediction\n1,0.1';

function start(program: string, args: string[], env = {}) {
  const home = scratchFolder();
  const child = spawn(peerPath(program), args, {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, TZ: 'UTC', ...env },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  later(() => child.kill('SIGKILL') && once(child, 'exit'));
  return child;
}

async function serve(program: string, flags: string, env = {}) {
  const port = await freePort();
  start(program, flags.replace('PORT', String(port)).split(' '), env).stdout.resume();
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(url), { timeout: 90_000, interval: 250 });
  return url;
}

async function send(method: string, url: string, body?: string | object, headers = {}) {
  const json = typeof body === 'object';
  const response = await fetch(url, {
    method,
    body: json ? JSON.stringify(body) : body,
    headers: { 'content-type': json ? 'application/json' : 'text/csv', ...headers },
  });
  const answer = await response.text();
  expect(response.ok, answer).toBe(true);
  return answer;
}

const proxyTo =
  (url: string, change = (body: string) => body) =>
  async (incoming, response) => {
    const { 'content-length': _, ...headers } = incoming.headers;
    forward(url + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end(change(await text(incoming)));
  };

async function expectFilesToSync(flags: string, input: string, put: (name: string, body: string) => Promise<unknown>) {
  for (const name of ['in/day=1/a & é+%.csv', 'in/b', 'inner/c.csv']) await put(name, ROWS);
  const own = await feeding();
  await own.handrail(`connector add s ${flags}`, { input });
  await own.given('connector check s', 'dataset add d --connector s --location in --model m', 'dataset sync d');
  expect(await own.json('connector datasets s')).toMatchObject([{ location: 'in', files: 2 }, { location: 'inner' }]);
  await put('in/b', `${ROWS}\n2,0.2`);
  await own.given('dataset sync d', 'dataset sync d');
  expect(await own.stored()).toEqual([1, 1, 2]);
  return own;
}

test('Azurite takes our account key and a signature, and refuses another key', async () => {
  const key = randomBytes(32).toString('base64');
  const url = await serve(
    'azurite/node_modules/.bin/azurite-blob',
    '--blobHost 127.0.0.1 --blobPort PORT --inMemoryPersistence --disableTelemetry',
    { AZURITE_ACCOUNTS: `acme:${key}` },
  );
  const granted = {
    sp: 'rwlc',
    ss: 'b',
    srt: 'sco',
    st: '',
    se: '2200-01-01T00:00:00Z',
    sip: '',
    spr: '',
    sv: '2020-10-02',
  };
  const sig = createHmac('sha256', Buffer.from(key, 'base64'))
    .update(['acme', ...Object.values(granted), ''].join('\n'))
    .digest('base64');
  const signature = new URLSearchParams(Object.entries({ ...granted, sig }).filter(([, value]) => value));
  await send('PUT', `${url}/acme/lake?restype=container&${signature}`);
  const put = (name: string, body: string) =>
    send('PUT', `${url}/acme/lake/${name.split('/').map(encodeURIComponent).join('/')}?${signature}`, body, {
      'x-ms-blob-type': 'BlockBlob',
    });
  const { handrail, given } = await expectFilesToSync(`--azure acme/lake --endpoint ${url}/acme`, key, put);
  await handrail('connector set-secret s', { input: String(signature) });
  await given('dataset preview d');
  await handrail('connector set-secret s', { input: randomBytes(32).toString('base64') });
  expect((await handrail('connector check s')).err).toContain('403 AuthorizationFailure');
}, 180_000);

test('gcp-storage-emulator feeds a model', async () => {
  const url = await serve(
    'gcp-storage-emulator/bin/gcp-storage-emulator',
    'start -H 127.0.0.1 --port PORT -M --default-bucket lake',
  );
  const front = await fakeServer(behindGoogleSignIn('devstorage.read_only', proxyTo(url)));
  await expectFilesToSync(`--gcs lake --endpoint ${front.url}`, serviceAccount(front.url), (name, body) =>
    send('POST', `${url}/upload/storage/v1/b/lake/o?uploadType=media&name=${encodeURIComponent(name)}`, body),
  );
}, 180_000);

/** `execute` runs SQL there, and the table has no rows yet. */
async function expectTableToSync(
  flags: string,
  input: string,
  table: string,
  execute: (sql: string) => Promise<unknown>,
) {
  const insert = (...rows: [string, number][]) =>
    execute(`INSERT INTO ${table} VALUES ${rows.map(([time, age]) => `(TIMESTAMP '2026-03-${time}', ${age}, 0.5)`)}`);
  await insert(['01 10:00:00', 1], ['01 10:00:00', 1], ['01 11:59:59.999999', 2], ['02 09:00:00', 3]);
  const { handrail, given, json, stored } = await feeding();
  await handrail(`connector add w ${flags}`, { input });
  await given('connector check w', `dataset add d --connector w --location ${table} --model m`, 'dataset sync d');
  expect((await json('connector datasets w')).map(({ location }) => location.toLowerCase())).toContain('sales.scores');
  expect((await json('dataset schema d')).map(({ type }) => type)).toEqual(['timestamp', 'int', 'float']);
  await insert(['01 11:00:00', 4], ['02 09:00:00', 5]);
  await given('dataset sync d', 'dataset sync d');
  expect(await stored()).toEqual([1, 1, 2, 3, 4, 5]);
  expect((await stored('timestamp'))[0]).toBe(Date.UTC(2026, 2, 1, 10));
}

test('bqemulator runs our SQL', async () => {
  const flags = 'start --rest-host 127.0.0.1 --rest-port PORT --grpc-host 127.0.0.1 --grpc-port 0';
  const url = await serve('bqemulator/bin/python', `${ROOT}tests/support/bigquery-engine.py ${flags}`);
  const datasetReference = { projectId: 'acme', datasetId: 'sales' };
  await send('POST', `${url}/bigquery/v2/projects/acme/datasets`, { datasetReference });
  const execute = (query: string) =>
    send('POST', `${url}/bigquery/v2/projects/acme/queries`, { query, useLegacySql: false });
  await execute('CREATE TABLE sales.scores (timestamp TIMESTAMP, age INT64, prediction FLOAT64)');
  const front = await fakeServer(behindGoogleSignIn('bigquery', proxyTo(url)));
  await expectTableToSync(
    `--bigquery acme --endpoint ${front.url}`,
    serviceAccount(front.url),
    'sales.scores',
    execute,
  );
}, 180_000);

test('fakesnow runs our SQL', async () => {
  const engine = start('fakesnow/bin/python', [`${ROOT}tests/support/snowflake-engine.py`]);
  const answers = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  async function run(statement: string, values: number[] = []) {
    engine.stdin.write(`${JSON.stringify([statement, values])}\n`);
    const result = JSON.parse((await answers.next()).value, (_, value) =>
      value?.time ? new Date(value.time * 1000) : value,
    );
    if (result.error) throw new Error(result.error);
    return result;
  }
  await run('CREATE TABLE sales.scores (timestamp TIMESTAMP_NTZ, age INT, prediction FLOAT)');
  const { url } = await fakeServer(snowflake(run, 2));
  await expectTableToSync(`--snowflake acme --catalog lake --endpoint ${url}`, ACCESS_TOKEN, 'sales.scores', run);
}, 180_000);

test('minilake answers our statements, and its links are followed', async () => {
  // With a folder for its extensions it downloads none.
  const env = { MINILAKE_NOTEBOOK: '0', MINILAKE_DUCKDB_EXTENSION_DIR: scratchFolder() };
  const url = await serve('minilake/bin/minilake', '--host 127.0.0.1 --port PORT', env);
  const { id } = JSON.parse(await send('POST', `${url}/api/2.0/sql/warehouses`, { name: 'w' }));
  await send('POST', `${url}/api/2.1/unity-catalog/catalogs`, { name: 'lake' });
  await send('POST', `${url}/api/2.1/unity-catalog/schemas`, { name: 'sales', catalog_name: 'lake' });
  async function execute(statement: string) {
    const answer = await send('POST', `${url}/api/2.0/sql/statements`, { warehouse_id: id, statement });
    expect(answer).toContain('SUCCEEDED');
  }
  await execute('CREATE TABLE lake.sales.scores (timestamp TIMESTAMP, age INT, prediction DOUBLE)');
  // It binds no values, and its engine has other names for two of Databricks's functions.
  const inItsOwnSql = (body: string) => {
    if (!body) return body;
    const { statement, parameters, ...rest } = JSON.parse(body);
    const own = statement
      .replace(/TIMESTAMP_SECONDS\(:value(\d)\)/g, (_, at) => `epoch_ms(${parameters[at].value}000)`)
      .replaceAll('UNIX_SECONDS', 'epoch');
    return JSON.stringify({ ...rest, statement: own });
  };
  const front = await fakeServer(proxyTo(url, inItsOwnSql));
  await expectTableToSync(
    `--databricks ${front.url} --warehouse ${id} --catalog lake`,
    'any',
    'lake.sales.scores',
    execute,
  );
}, 180_000);
