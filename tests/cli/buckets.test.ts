import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { fakeServer, sendJson } from '../support/fake-server.ts';
import { feeding } from '../support/feeding.ts';
import { programEnv, runProgram } from '../support/program.ts';
import { scratchFile } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';
import { ACCESS_TOKEN, behindGoogleSignIn, CLIENT_SECRET, serviceAccount } from '../support/warehouse-protocols.ts';

const OBJECTS = { 'in/a & é.csv': 'age,prediction\n1,0.1', 'in/day=2/b': 'age,prediction\n2,0.2', 'inner/c.csv': 'x' };

/** Lists one object a page, so that every listing pages. */
function pageAt(prefix: string, marker: string | null) {
  const keys = Object.keys(OBJECTS).filter((key) => key.startsWith(prefix));
  const at = Number(marker ?? 0);
  return { key: keys[at], next: keys[at + 1] && String(at + 1) };
}
const escaped = (key: string) => key.replace('&', '&amp;');
const refuse = (response, status: number, code: string, headers = {}) =>
  response.writeHead(status, headers).end(`<Error><Code>${code}</Code><Message>No</Message></Error>`);

/** A bucket in eu-west-1, of which only `in/` may be listed. */
async function s3() {
  const seen = [];
  const { url } = await fakeServer((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, 'http://local');
    const { authorization = '', 'x-amz-security-token': session } = request.headers;
    seen.push({ key: /Credential=(\w+)/.exec(authorization)?.[1], session });
    if (!authorization.includes('/eu-west-1/'))
      return refuse(response, 301, 'PermanentRedirect', { 'x-amz-bucket-region': 'eu-west-1' });
    if (pathname !== '/lake') return response.end(OBJECTS[decodeURIComponent(pathname.slice('/lake/'.length))]);
    if (!query.get('prefix').startsWith('in/')) return refuse(response, 403, 'AccessDenied');
    const { key, next } = pageAt(query.get('prefix'), query.get('continuation-token'));
    const contents = key ? `<Contents><Key>${escaped(key)}</Key><ETag>1</ETag><Size>9</Size></Contents>` : '';
    const more = next ? `<NextContinuationToken>${next}</NextContinuationToken>` : '';
    response.end(`<ListBucketResult><Name>lake</Name>${contents}${more}</ListBucketResult>`);
  });
  return { flags: `--endpoint ${url} --region eu-west-1`, url, seen };
}

test('S3 is asked only under the prefix, and a wrong region is explained', async () => {
  const { flags, url } = await s3();
  const { handrail, given, stored } = await feeding();
  const add = (line: string) => handrail(`connector add ${line} --access-key-id AKIA1`, { input: 'secret' });
  await add(`far --s3 lake --endpoint ${url}`);
  expect((await handrail('connector check far')).err).toContain('Add the connector with --region eu-west-1');
  await add(`whole --s3 lake ${flags}`);
  expect((await handrail('connector check whole')).err).toContain('--s3 BUCKET/PREFIX/');
  await given('dataset add w --connector whole --location in', 'dataset preview w');
  await add(`part --s3 s3://lake/in/ ${flags}`);
  await given('connector check part', 'dataset add d --connector part --model m', 'dataset sync d');
  expect(await stored()).toEqual([1, 2]);
});

test('S3 takes a session token, and exported keys that replace it', async () => {
  const { flags, seen } = await s3();
  const { handrail, given } = await feeding();
  const add = (input: string) => handrail(`connector add s --s3 lake/in ${flags} --access-key-id ASIA1`, { input });
  expect((await add('secret')).err).toContain('Give its session token');
  await add('secret\nfirst\n');
  await given('connector check s');
  const exported = { Version: 1, AccessKeyId: 'ASIA2', SecretAccessKey: 's', SessionToken: 'second' };
  await handrail('connector set-secret s', { input: JSON.stringify(exported, null, 2) });
  await given('connector check s');
  expect(seen).toEqual([
    { key: 'ASIA1', session: 'first' },
    { key: 'ASIA2', session: 'second' },
  ]);
});

test("the machine's AWS credentials serve only the buckets that the operator names", async () => {
  const { flags, url } = await s3();
  const { handrail, given } = await servedShell({ allowAwsCredentials: [`${url}/lake`, 'other'] });
  const refused = await handrail(`connector add o --s3 other ${flags} --machine-credentials`);
  expect(refused.err).toContain(`serve --allow-aws-credentials ${url}/other`);
  await given(`connector add s --s3 lake/in ${flags} --machine-credentials`);
});

test("the built program finds a container's role, a profile and a web identity", async () => {
  const { flags, seen } = await s3();
  const keys = '<AccessKeyId>ASIA5</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>web</SessionToken>';
  const aws = await fakeServer(({ method }, response) => {
    const result = `<AssumeRoleWithWebIdentityResult><Credentials>${keys}</Credentials></AssumeRoleWithWebIdentityResult>`;
    if (method === 'POST') return response.end(`<Response>${result}</Response>`);
    sendJson(response, {
      AccessKeyId: 'ASIA3',
      SecretAccessKey: 's',
      Token: 'role',
      Expiration: '2200-01-01T00:00:00Z',
    });
  });
  const { given, home } = await feeding();
  await given(`connector add s --s3 lake/in ${flags} --machine-credentials`);
  const check = (env) =>
    runProgram(
      ['connector', 'check', 's'],
      programEnv(home, { AWS_EC2_METADATA_DISABLED: 'true', AWS_ENDPOINT_URL: aws.url, ...env }),
    );
  await check({ AWS_CONTAINER_CREDENTIALS_FULL_URI: aws.url });
  await check({
    AWS_SHARED_CREDENTIALS_FILE: scratchFile('keys', '[default]\naws_access_key_id=AKIA4\naws_secret_access_key=s'),
  });
  await check({ AWS_WEB_IDENTITY_TOKEN_FILE: scratchFile('token', 'x'), AWS_ROLE_ARN: 'arn:aws:iam::1:role/r' });
  expect((await check({})).err).toContain('own AWS credentials cannot be had');
  expect(seen).toEqual([{ key: 'ASIA3', session: 'role' }, { key: 'AKIA4' }, { key: 'ASIA5', session: 'web' }]);
});

test('GCS is read with a service account, and a second sync reads no object', async () => {
  const read = [];
  const { url } = await fakeServer(
    behindGoogleSignIn('devstorage.read_only', (request, response) => {
      const { pathname, searchParams: query } = new URL(request.url, 'http://local');
      const name = decodeURIComponent(pathname.split('/')[6] ?? '');
      if (query.get('alt') === 'media') return response.end(read.push(name) && OBJECTS[name]);
      const { key, next } = pageAt(query.get('prefix'), query.get('pageToken'));
      const items = key && [{ name: key, generation: '1', size: '9' }];
      sendJson(response, { kind: 'storage#objects', items, nextPageToken: next });
    }),
  );
  const { given, stored } = await feeding();
  await given(
    `connector add g --gcs gs://lake --endpoint ${url} --key-file ${scratchFile('key.json', serviceAccount(url))}`,
    'dataset add d --connector g --location in --model m',
    'dataset sync d',
    'dataset sync d',
  );
  expect([await stored(), read.length]).toEqual([[1, 2], 2]);
});

test.each([
  ['a service principal', (url) => `--client-id reader --tenant ${url}/tenant`, CLIENT_SECRET],
  ['a signature', () => '', '?sv=2022-11-02&sig=a%2Bb'],
  ['a connection string', () => '', 'BlobEndpoint=x;SharedAccessSignature=sv=2022-11-02&sig=a%2Bb'],
])('Azure is read with %s', async (_, flags, input) => {
  const { url } = await fakeServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, 'http://local');
    if (pathname === '/tenant/oauth2/v2.0/token') {
      const { client_secret, scope } = Object.fromEntries(new URLSearchParams(await text(request)));
      const isGood = client_secret === CLIENT_SECRET && scope === 'https://storage.azure.com/.default';
      return sendJson(response, { access_token: isGood ? ACCESS_TOKEN : 'wrong', expires_in: 3599 });
    }
    if (request.headers.authorization !== `Bearer ${ACCESS_TOKEN}` && query.get('sig') !== 'a+b')
      return refuse(response, 403, 'AuthenticationFailed');
    if (pathname !== '/lake') return response.end(OBJECTS[decodeURIComponent(pathname.slice('/lake/'.length))]);
    const { key, next = '' } = pageAt(query.get('prefix'), query.get('marker'));
    const properties = '<Properties><Etag>1</Etag><Content-Length>9</Content-Length></Properties>';
    const blobs = key ? `<Blobs><Blob><Name>${escaped(key)}</Name>${properties}</Blob></Blobs>` : '<Blobs />';
    response.end(
      `\ufeff<?xml version="1.0"?><EnumerationResults>${blobs}<NextMarker>${next}</NextMarker></EnumerationResults>`,
    );
  });
  const { handrail, given, stored } = await feeding();
  await handrail(`connector add a --azure acme/lake/in --endpoint ${url} ${flags(url)}`.trim(), { input });
  await given('connector check a', 'dataset add d --connector a --model m', 'dataset sync d');
  await given('dataset add one --connector a --location day=2/b', 'dataset preview one');
  expect(await stored()).toEqual([1, 2]);
});
