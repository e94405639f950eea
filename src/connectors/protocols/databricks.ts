import * as z from 'zod';
import { webAddress } from '../../api/fields.ts';
import type { ConnectorAccess } from '../kind.ts';
import type { Dialect, QueryResult, Warehouse } from '../warehouse.ts';
import { type Headers, Remote, Rows } from './remote.ts';
import { tokenSigner } from './tokens.ts';

interface Workspace {
  readonly url: string;
  readonly warehouse: string;
  readonly catalog?: string | undefined;
  readonly client_id?: string | undefined;
}

const DIALECT: Dialect = {
  quote: (name) => `\`${name.replaceAll('`', '``')}\``,
  fold: (name) => name,
  timeType: 'TIMESTAMP',
  secondsOf: (time) => `UNIX_SECONDS(${time})`,
  boundTime: (number) => `TIMESTAMP_SECONDS(:value${number})`,
};

const Link = z.object({ external_link: webAddress, http_headers: z.record(z.string(), z.string()).nullish() });
const Chunk = z.object({ external_links: z.array(Link).nullish(), data_array: Rows.nullish() });
const Statement = z.object({
  statement_id: z.string(),
  status: z.object({ state: z.string(), error: z.object({ message: z.string() }).nullish() }),
  manifest: z
    .object({
      schema: z.object({ columns: z.array(z.object({ name: z.string(), type_name: z.string().nullish() })) }),
      total_chunk_count: z.int().nullish(),
      truncated: z.boolean().nullish(),
    })
    .nullish(),
  result: Chunk.nullish(),
});

function signerOf({ url, client_id }: Workspace, access: ConnectorAccess): () => Promise<Headers> {
  if (!client_id) return async () => ({ authorization: `Bearer ${access.secret}` });
  return tokenSigner(access, new URL('/oidc/v1/token', url).href, () => ({
    form: { grant_type: 'client_credentials', scope: 'all-apis' },
    headers: { authorization: `Basic ${btoa(`${client_id}:${access.secret}`)}` },
  }));
}

export function openDatabricks(settings: Workspace, access: ConnectorAccess): Warehouse {
  const statements = new URL('/api/2.0/sql/statements', settings.url).href;
  const remote = new Remote(access, { name: 'Databricks', sign: signerOf(settings, access) });
  // A link is signed already and leads to a cloud's storage, which must not get the token.
  const storage = new Remote(access, { name: "The storage of Databricks's results" });

  async function query(statement: string, values: readonly number[] = []): Promise<QueryResult> {
    const request = {
      statement,
      warehouse_id: settings.warehouse,
      catalog: settings.catalog,
      parameters: values.map((value, number) => ({ name: `value${number}`, type: 'BIGINT', value: String(value) })),
      // Rows that come in the answer itself are limited to 25 MiB.
      disposition: 'EXTERNAL_LINKS',
      format: 'JSON_ARRAY',
      wait_timeout: '10s',
      on_wait_timeout: 'CONTINUE',
    };
    const started = await remote.post(statements, request, Statement);
    const path = `${statements}/${encodeURIComponent(started.statement_id)}`;
    const isRunning = ({ status }: typeof started) => status.state === 'PENDING' || status.state === 'RUNNING';
    const ask = () => remote.get(path, Statement);
    const { status, manifest, result } = await remote.poll(started, isRunning, ask, `${path}/cancel`);
    if (status.state !== 'SUCCEEDED' || !manifest)
      throw new Error(`Databricks ended the query as ${status.state}. ${status.error?.message.slice(0, 500) ?? ''}`);
    if (manifest.truncated) throw new Error('Databricks gave only a part of the rows.');
    async function* pages() {
      for (let index = 0; index < (manifest?.total_chunk_count ?? 0); index++) {
        const chunk = index === 0 && result ? result : await remote.get(`${path}/result/chunks/${index}`, Chunk);
        if (chunk.data_array) yield chunk.data_array;
        for (const { external_link, http_headers } of chunk.external_links ?? [])
          yield* storage.rowsAt(external_link, '$.*', http_headers ?? {});
      }
    }
    const columns = manifest.schema.columns.map(({ name, type_name }) => ({
      name,
      isTime: /^(DATE|TIMESTAMP)/.test(type_name ?? ''),
    }));
    return { columns, pages: pages() };
  }

  return {
    dialect: DIALECT,
    query,
    async *listTables() {
      const { pages } = await query(
        "SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema <> 'information_schema' ORDER BY 1, 2",
      );
      for await (const rows of pages) yield* rows.map((row) => row.map(String));
    },
  };
}
