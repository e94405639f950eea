import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { AwsClient } from 'aws4fetch';
import { expect, test, vi } from 'vitest';
import { shell } from '../support/cli.ts';
import { fakeServer } from '../support/fake-server.ts';
import { freePort } from '../support/free-port.ts';
import { later, scratchFile, scratchFolder } from '../support/scratch.ts';
import { peerPath } from '../support/shared.ts';

const KEYS = { accessKey: 'tester', secretKey: 'a-secret-for-tests' };

async function seaweed() {
  const config = scratchFile(
    's3.json',
    JSON.stringify({
      identities: [{ name: 'tester', credentials: [KEYS], actions: ['Admin', 'Read', 'Write', 'List'] }],
    }),
  );
  const ports = new Map<string, number>();
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const kind of ['port', 'port.grpc']) ports.set(`${part}.${kind}`, await freePort());
  const flags = [
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    '-s3',
    `-s3.config=${config}`,
    '-s3.port.iceberg=0',
    '-master.telemetry=false',
    '-master.volumeSizeLimitMB=16',
    '-volume.max=20',
    '-volume.minFreeSpace=0',
    '-dir=.',
  ];
  const server = spawn(
    peerPath('seaweedfs/bin/weed'),
    ['server', ...flags, ...[...ports].map(([name, port]) => `-${name}=${port}`)],
    { cwd: scratchFolder(), stdio: 'ignore' },
  );
  later(() => server.kill('SIGKILL') && once(server, 'exit'));
  const client = new AwsClient({
    accessKeyId: KEYS.accessKey,
    secretAccessKey: KEYS.secretKey,
    service: 's3',
    region: 'us-east-1',
    retries: 0,
  });
  const url = `http://127.0.0.1:${ports.get('s3.port')}`;
  const put = (path: string, body?: string) =>
    vi.waitFor(
      async () =>
        expect(
          (await client.fetch(`${url}/${path.split('/').map(encodeURIComponent).join('/')}`, { method: 'PUT', body }))
            .status,
        ).toBe(200),
      { timeout: 90_000, interval: 500 },
    );
  return { url, put };
}

test('a bucket feeds a model; a broken object is named, and a second sync reads none', async () => {
  const { url, put } = await seaweed();
  await put('lake');
  await put('lake/in/day=1/a & é+.csv', 'age,prediction\n1,0.1');
  await put('lake/in/broken.csv', 'age,prediction\n"1');
  // More than a listing's page.
  for (let first = 0; first < 1000; first += 50)
    await Promise.all(Array.from({ length: 50 }, (_, at) => put(`lake/in/.m${first + at}.crc`, 'x')));
  await put('lake/in/z.jsonl', '{"age":2,"prediction":0.2}');
  const read: string[] = [];
  const counting = await fakeServer((incoming, response) => {
    if (!incoming.url.includes('?')) read.push(incoming.url);
    request(url + incoming.url, { headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end();
  });
  const { given, handrail } = shell();
  await handrail(`connector add lake --s3 lake --endpoint ${counting.url} --access-key-id ${KEYS.accessKey}`, {
    input: 'wrong',
  });
  expect((await handrail('connector check lake')).err).toMatch(/403 SignatureDoesNotMatch/);
  await handrail('connector set-secret lake', { input: KEYS.secretKey });
  await given(
    `model create m --reference ${scratchFile('r.csv', 'age,prediction\n1.5,0.2')}`,
    'connector check lake',
    'dataset add d --connector lake --location in --model m',
  );
  expect(await handrail('dataset sync d')).toMatchObject({ code: 1, err: expect.stringContaining('in/broken.csv') });
  expect([(await handrail('model view m --json')).json.inference_count, read.length]).toEqual([2, 3]);
  expect([(await handrail('dataset sync d')).code, read.length]).toEqual([0, 3]);
}, 240_000);
