import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { jwtVerify } from 'jose';

// The REST protocols of three warehouses, as their documents give them. Each makes its caller poll and page, and checks its sign-in.

export const KEYS = generateKeyPairSync('rsa', { modulusLength: 2048 });
export const PRIVATE_KEY = KEYS.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
export const ACCESS_TOKEN = 'an-access-token';
export const CLIENT_SECRET = 'a-client-secret';

/** A time is a Date. */
export type Result = { columns: { name: string; isTime: boolean }[]; rows: unknown[][] };
export type Run = (statement: string, values: number[]) => Result | Promise<Result>;

export const serviceAccount = (url: string, private_key = PRIVATE_KEY) =>
  JSON.stringify(
    { type: 'service_account', client_email: 'reader@example.com', private_key, token_uri: `${url}/token` },
    null,
    2,
  );

function reply(response, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

const pagesOf = (rows: unknown[][], size: number, cellOf) => ({
  count: Math.ceil(rows.length / size),
  page: (index: number) =>
    rows.slice(index * size, (index + 1) * size).map((row) => row.map((cell) => (cell === null ? null : cellOf(cell)))),
});

/** Google's token address, in front of a service that then takes only the token that it gave. */
export const behindGoogleSignIn = (scope: string, service) => async (request, response) => {
  if (request.url !== '/token') {
    if (request.headers.authorization === `Bearer ${ACCESS_TOKEN}`) return service(request, response);
    return reply(response, { error: { code: 401, message: 'Invalid Credentials' } }, 401);
  }
  const form = new URLSearchParams(await text(request));
  const expected = {
    issuer: 'reader@example.com',
    audience: `http://${request.headers.host}/token`,
    maxTokenAge: '1h',
  };
  const claims = await jwtVerify(form.get('assertion'), KEYS.publicKey, expected).catch(() => undefined);
  const isGood =
    form.get('grant_type') === 'urn:ietf:params:oauth:grant-type:jwt-bearer' &&
    claims?.payload.scope === `https://www.googleapis.com/auth/${scope}`;
  if (isGood) return reply(response, { access_token: ACCESS_TOKEN, expires_in: 3599 });
  reply(response, { error: 'invalid_grant', error_description: 'Invalid JWT Signature.' }, 400);
};

export function bigQuery(run: Run, pageRows: number) {
  const jobs = new Map();
  const schemaOf = ({ columns }: Result) => ({
    fields: columns.map(({ name, isTime }) => ({ name, type: isTime ? 'TIMESTAMP' : 'STRING' })),
  });
  function pageOf({ rows }: Result, query: URLSearchParams) {
    const inMicroseconds = query.get('formatOptions.useInt64Timestamp') === 'true';
    const timeText = (time: Date) =>
      inMicroseconds ? `${time.getTime()}000` : (time.getTime() / 1000).toExponential();
    const { count, page } = pagesOf(rows, pageRows, (cell) => (cell instanceof Date ? timeText(cell) : String(cell)));
    const index = Number(query.get('pageToken') ?? 0);
    return {
      rows: count === 0 ? undefined : page(index).map((row) => ({ f: row.map((v) => ({ v })) })),
      pageToken: index + 1 < count ? String(index + 1) : undefined,
    };
  }
  async function answer(request) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://local');
    const [kind, id, , table, data] = pathname.split('/').slice(5).map(decodeURIComponent);
    if (request.method === 'POST') {
      const body = JSON.parse(await text(request));
      if (body.useLegacySql !== false) throw new Error('Legacy SQL');
      const jobId = randomUUID();
      jobs.set(
        jobId,
        await run(
          body.query,
          body.queryParameters.map(({ parameterValue }) => Number(parameterValue.value)),
        ),
      );
      return { jobComplete: false, jobReference: { jobId, location: 'asia-east1' } };
    }
    if (kind === 'queries') {
      if (query.get('location') !== 'asia-east1') throw new Error('Not found: Job');
      const result = jobs.get(id);
      return { jobComplete: true, jobReference: { jobId: id }, schema: schemaOf(result), ...pageOf(result, query) };
    }
    if (!id) return { kind: 'bigquery#datasetList', datasets: [{ datasetReference: { datasetId: 'SALES' } }] };
    if (!table) {
      const { rows } = await run('SELECT table_name FROM information_schema.tables', []);
      const index = Number(query.get('pageToken') ?? 0);
      const nextPageToken = rows[index + 1] && String(index + 1);
      return { kind: 'bigquery#tableList', tables: [{ tableReference: { tableId: rows[index][0] } }], nextPageToken };
    }
    const result = await run(`SELECT * FROM "${id}"."${table}" LIMIT ${data ? 1000 : 0}`, []);
    return data ? pageOf(result, query) : { type: 'TABLE', schema: schemaOf(result) };
  }
  return behindGoogleSignIn('bigquery', (request, response) =>
    answer(request).then(
      (body) => reply(response, body),
      ({ message }) => reply(response, { error: { code: 400, message } }, 400),
    ),
  );
}

async function isSnowflakeUser({ headers }) {
  const bearer = headers.authorization.slice('Bearer '.length);
  const type = headers['x-snowflake-authorization-token-type'];
  if (type === 'PROGRAMMATIC_ACCESS_TOKEN') return bearer === ACCESS_TOKEN;
  const publicKey = KEYS.publicKey.export({ type: 'spki', format: 'der' });
  const issuer = `ORG-ACME.READER.SHA256:${createHash('sha256').update(publicKey).digest('base64')}`;
  const expected = { issuer, subject: 'ORG-ACME.READER', maxTokenAge: '1h' };
  return type === 'KEYPAIR_JWT' && jwtVerify(bearer, KEYS.publicKey, expected).catch(() => false);
}

export function snowflake(run: Run, pageRows: number) {
  const statements = new Map<string, Result>();
  const cellOf = (cell) => (cell instanceof Date ? `${(cell.getTime() / 1000).toFixed(3)}000000 1500` : String(cell));
  return async (request, response) => {
    if (!(await isSnowflakeUser(request)))
      return reply(response, { code: '390144', message: 'JWT token is invalid.' }, 401);
    const { pathname, searchParams: query } = new URL(request.url, 'http://local');
    if (request.method === 'POST') {
      const { statement, bindings } = JSON.parse(await text(request));
      const statementHandle = query.get('requestId');
      try {
        statements.set(
          statementHandle,
          await run(
            statement,
            Object.values(bindings).map(({ value }) => Number(value)),
          ),
        );
        return reply(response, { code: '333334', statementHandle }, 202);
      } catch ({ message }) {
        return reply(response, { code: '002003', message, statementHandle }, 422);
      }
    }
    const statementHandle = pathname.split('/').at(-1);
    const { columns, rows } = statements.get(statementHandle);
    const { count, page } = pagesOf(rows, pageRows, cellOf);
    if (query.has('partition')) {
      const packed = gzipSync(JSON.stringify({ data: page(Number(query.get('partition'))) }));
      return response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed);
    }
    const rowType = columns.map(({ name, isTime }) => ({ name, type: isTime ? 'timestamp_tz' : 'text' }));
    const partitionInfo = Array.from({ length: count }, () => ({}));
    reply(response, { statementHandle, resultSetMetaData: { rowType, partitionInfo }, data: page(0) });
  };
}

export function databricks(run: Run, pageRows: number) {
  const statements = new Map<string, Result | Error>();
  const pages = (id: string) =>
    pagesOf((statements.get(id) as Result).rows, pageRows, (cell) =>
      cell instanceof Date ? cell.toJSON() : String(cell),
    );
  return async (request, response) => {
    const { authorization, host } = request.headers;
    const [, first, ...rest] = request.url.split('/');
    if (first === 'storage') {
      if (authorization || request.headers['x-key'] !== 'k') return response.writeHead(400).end();
      return reply(response, pages(rest[0]).page(Number(rest[1])));
    }
    if (request.url === '/oidc/v1/token') {
      const isGood =
        authorization === `Basic ${btoa(`reader:${CLIENT_SECRET}`)}` &&
        (await text(request)) === 'grant_type=client_credentials&scope=all-apis';
      return isGood
        ? reply(response, { access_token: ACCESS_TOKEN })
        : reply(response, { error: 'invalid_client' }, 401);
    }
    if (authorization !== `Bearer ${ACCESS_TOKEN}`) return reply(response, { message: 'Invalid access token.' }, 403);
    if (request.method === 'POST') {
      const { statement, parameters } = JSON.parse(await text(request));
      const statement_id = randomUUID();
      const running = async () =>
        run(
          statement,
          parameters.map(({ value }) => Number(value)),
        );
      statements.set(statement_id, await running().catch((error) => error));
      return reply(response, { statement_id, status: { state: 'PENDING' } });
    }
    const [statement_id, , , index] = rest.slice(3);
    const chunk = (at) => ({
      external_links: [
        { external_link: `http://${host}/storage/${statement_id}/${at}`, http_headers: { 'x-key': 'k' } },
      ],
    });
    if (index) return reply(response, chunk(index));
    const result = statements.get(statement_id);
    if (result instanceof Error)
      return reply(response, { statement_id, status: { state: 'FAILED', error: { message: result.message } } });
    const columns = result.columns.map(({ name, isTime }) => ({ name, type_name: isTime ? 'TIMESTAMP' : 'STRING' }));
    const manifest = { schema: { columns }, total_chunk_count: pages(statement_id).count };
    reply(response, { statement_id, status: { state: 'SUCCEEDED' }, manifest, result: chunk(0) });
  };
}
