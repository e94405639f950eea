import { createHash, createPublicKey, randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import * as z from 'zod';
import { DAY_MS } from '../../time/units.ts';
import type { ConnectorAccess } from '../kind.ts';
import { privateKeyIn } from '../secrets.ts';
import type { Dialect, QueryResult, Warehouse } from '../warehouse.ts';
import { type Headers, Remote, Rows, withoutEndSlash } from './remote.ts';

interface Account {
  readonly account: string;
  readonly user?: string | undefined;
  readonly database?: string | undefined;
  readonly warehouse?: string | undefined;
  readonly role?: string | undefined;
  readonly url?: string | undefined;
}

const DIALECT: Dialect = {
  quote: (name) => `"${name.replaceAll('"', '""')}"`,
  fold: (name) => (/^[a-z_][\w$]*$/i.test(name) ? name.toUpperCase() : name),
  timeType: 'TIMESTAMP_LTZ',
  secondsOf: (time) => `DATE_PART(EPOCH_SECOND, ${time})`,
  boundTime: () => 'TO_TIMESTAMP_LTZ(?, 0)',
};

const Answer = z.object({
  /** The first partition. */
  data: Rows.default([]),
  statementHandle: z.string(),
  /** Absent while the statement runs. */
  resultSetMetaData: z
    .object({
      rowType: z.array(z.object({ name: z.string(), type: z.string() })),
      partitionInfo: z.array(z.unknown()).default([]),
    })
    .optional(),
});

const isTime = (type: string) => /^(date|timestamp)/i.test(type);

/** A date comes as days since 1970, and a time as seconds with nine decimals and then any offset. */
function isoTimeOf(type: string, text: string): string {
  if (type.toLowerCase() === 'date') return new Date(Number(text) * DAY_MS).toISOString().slice(0, 10);
  const [, seconds, fraction = ''] = /^(-?\d+)(?:\.(\d+))?/.exec(text) ?? [];
  return new Date(Number(seconds + fraction.padEnd(3, '0').slice(0, 3))).toJSON();
}

function signerOf({ account, user = '' }: Account, secret: string): () => Promise<Headers> {
  const headers = (bearer: string, type: string) => ({
    accept: 'application/json',
    authorization: `Bearer ${bearer}`,
    'x-snowflake-authorization-token-type': type,
  });
  if (!secret.includes('-----BEGIN')) return async () => headers(secret, 'PROGRAMMATIC_ACCESS_TOKEN');
  const key = privateKeyIn(secret);
  const publicKey = createPublicKey(key).export({ type: 'spki', format: 'der' });
  // A region that follows an account's locator is no part of its name here.
  const subject = `${account.split('.')[0]}.${user}`.toUpperCase();
  const issuer = `${subject}.SHA256:${createHash('sha256').update(publicKey).digest('base64')}`;
  return async () => {
    const claims = new SignJWT().setIssuer(issuer).setSubject(subject).setIssuedAt().setExpirationTime('30m');
    return headers(await claims.setProtectedHeader({ alg: 'RS256', typ: 'JWT' }).sign(key), 'KEYPAIR_JWT');
  };
}

/** The request's fields are matched exactly, so a name is written as SQL would read it. */
const stored = (name: string | undefined) => name && (/^"(.*)"$/.exec(name)?.[1] ?? DIALECT.fold(name));

export function openSnowflake(settings: Account, access: ConnectorAccess): Warehouse {
  const { account, url = `https://${account.replaceAll('_', '-')}.snowflakecomputing.com` } = settings;
  const statements = `${withoutEndSlash(url)}/api/v2/statements`;
  const remote = new Remote(access, { name: 'Snowflake', sign: signerOf(settings, access.secret ?? '') });

  async function query(statement: string, values: readonly number[] = []): Promise<QueryResult> {
    const request = {
      statement,
      database: stored(settings.database),
      warehouse: stored(settings.warehouse),
      role: stored(settings.role),
      bindings: Object.fromEntries(values.map((value, at) => [at + 1, { type: 'FIXED', value: String(value) }])),
      parameters: { timezone: 'UTC' },
    };
    const started = await remote.post(`${statements}?requestId=${randomUUID()}&retry=true`, request, Answer);
    const path = `${statements}/${encodeURIComponent(started.statementHandle)}`;
    const ask = () => remote.get(path, Answer);
    const ended = await remote.poll(started, ({ resultSetMetaData }) => !resultSetMetaData, ask, `${path}/cancel`);
    const { rowType = [], partitionInfo = [] } = ended.resultSetMetaData ?? {};
    const times = [...rowType.entries()].filter(([, { type }]) => isTime(type));
    function rowsOf(data: unknown[][]): unknown[][] {
      for (const row of data) for (const [at, { type }] of times) row[at] &&= isoTimeOf(type, String(row[at]));
      return data;
    }
    async function* pages() {
      yield rowsOf(ended.data);
      for (let partition = 1; partition < partitionInfo.length; partition++)
        for await (const rows of remote.rowsAt(`${path}?partition=${partition}`, '$.data.*')) yield rowsOf(rows);
    }
    return { columns: rowType.map(({ name, type }) => ({ name, isTime: isTime(type) })), pages: pages() };
  }

  return {
    dialect: DIALECT,
    query,
    async *listTables() {
      if (!settings.database) throw new Error('Tables are listed by database. Add the connector with --catalog.');
      const { pages } = await query(
        "SELECT table_schema, table_name FROM information_schema.tables WHERE UPPER(table_schema) <> 'INFORMATION_SCHEMA' ORDER BY 1, 2",
      );
      for await (const rows of pages) yield* rows.map((row) => row.map(String));
    },
  };
}
