import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { ConnectorAccess } from '../kind.ts';
import type { Dialect, QueryResult, Warehouse } from '../warehouse.ts';
import { queryOf, Remote, withoutEndSlash } from './remote.ts';
import { googleSigner } from './tokens.ts';

const PAGE_ROWS = 10_000;

interface Project {
  readonly project: string;
  readonly region?: string | undefined;
  readonly url?: string | undefined;
}

const DIALECT: Dialect = {
  quote: (name) => `\`${name.replace(/[\\`]/g, '\\$&')}\``,
  fold: (name) => name,
  timeType: 'TIMESTAMP',
  secondsOf: (time) => `UNIX_SECONDS(${time})`,
  boundTime: (number) => `TIMESTAMP_SECONDS(@value${number})`,
};

const Field = z.object({
  name: z.string(),
  type: z.string(),
  mode: z.string().nullish(),
  get fields() {
    return z.array(Field).nullish();
  },
});
type Field = z.output<typeof Field>;

const Schema = z.object({ fields: z.array(Field) });
const Rows = z.object({ rows: z.array(z.unknown()).nullish(), pageToken: z.string().nullish() });
const Answer = Rows.extend({
  jobComplete: z.boolean(),
  jobReference: z.object({ jobId: z.string(), location: z.string().nullish() }),
  schema: Schema.nullish(),
});
const Table = z.object({ type: z.string(), schema: Schema });
const Listing = z.object({
  kind: z.string(),
  datasets: z.array(z.object({ datasetReference: z.object({ datasetId: z.string() }) })).default([]),
  tables: z.array(z.object({ tableReference: z.object({ tableId: z.string() }) })).default([]),
  nextPageToken: z.string().nullish(),
});

/** A row, or a record in one, is `{f: [{v: VALUE}]}`. */
function cellsOf(fields: readonly Field[], row: unknown): unknown[] {
  const { f: cells } = row as { f: { v: unknown }[] };
  return fields.map((field, at) => cellOf(field, cells[at]?.v ?? null));
}

function cellOf(field: Field, value: unknown): unknown {
  const { type, mode, fields } = field;
  if (value === null) return null;
  if (mode === 'REPEATED') return (value as { v: unknown }[]).map(({ v }) => cellOf({ ...field, mode: null }, v));
  if (fields?.length) return Object.fromEntries(cellsOf(fields, value).map((cell, at) => [fields[at]?.name, cell]));
  if (type === 'TIMESTAMP') return new Date(Math.floor(Number(value) / 1000)).toJSON();
  if (type === 'FLOAT' || type === 'FLOAT64') return Number(value);
  return value;
}

function resultOf(
  { fields }: z.output<typeof Schema>,
  first: z.output<typeof Rows>,
  next: (pageToken: string) => Promise<z.output<typeof Rows>>,
): QueryResult {
  async function* pages() {
    for (let page = first; ; page = await next(page.pageToken)) {
      yield (page.rows ?? []).map((row) => cellsOf(fields, row));
      if (!page.pageToken) return;
    }
  }
  const isTime = ({ type, mode }: Field) => mode !== 'REPEATED' && ['TIMESTAMP', 'DATETIME', 'DATE'].includes(type);
  return { columns: fields.map((field) => ({ name: field.name, isTime: isTime(field) })), pages: pages() };
}

export function openBigQuery({ project, region, url }: Project, access: ConnectorAccess): Warehouse {
  const projects = `${withoutEndSlash(url ?? 'https://bigquery.googleapis.com')}/bigquery/v2/projects`;
  const pathOf = (...parts: string[]) => [projects, ...parts.map(encodeURIComponent)].join('/');
  const remote = new Remote(access, { name: 'BigQuery', sign: googleSigner(access, 'bigquery') });
  // Without this, a time comes as a fraction of seconds, which loses digits.
  const paging = { 'formatOptions.useInt64Timestamp': 'true', maxResults: PAGE_ROWS };

  async function* listings(path: string): AsyncGenerator<z.output<typeof Listing>> {
    let pageToken: string | undefined;
    do {
      const page = await remote.get(`${path}?${queryOf({ maxResults: 1000, pageToken })}`, Listing);
      yield page;
      pageToken = page.nextPageToken ?? undefined;
    } while (pageToken);
  }

  return {
    dialect: DIALECT,
    async *listTables() {
      for await (const { datasets } of listings(pathOf(project, 'datasets')))
        for (const { datasetId } of datasets.map(({ datasetReference }) => datasetReference))
          for await (const { tables } of listings(pathOf(project, 'datasets', datasetId, 'tables')))
            yield* tables.map(({ tableReference }) => [datasetId, tableReference.tableId]);
    },

    async query(statement, values = []) {
      const request = {
        query: statement,
        useLegacySql: false,
        location: region,
        requestId: randomUUID(),
        maxResults: PAGE_ROWS,
        formatOptions: { useInt64Timestamp: true },
        parameterMode: 'NAMED',
        queryParameters: values.map((value, number) => ({
          name: `value${number}`,
          parameterType: { type: 'INT64' },
          parameterValue: { value: String(value) },
        })),
      };
      const started = await remote.post(pathOf(project, 'queries'), request, Answer);
      const { jobId } = started.jobReference;
      const location = started.jobReference.location ?? region;
      const results = (pageToken?: string) =>
        remote.get(`${pathOf(project, 'queries', jobId)}?${queryOf({ ...paging, location, pageToken })}`, Answer);
      const cancelUrl = `${pathOf(project, 'jobs', jobId, 'cancel')}?${queryOf({ location })}`;
      const ended = await remote.poll(started, ({ jobComplete }) => !jobComplete, results, cancelUrl);
      return resultOf(remote.expect(ended.schema, Schema), ended, results);
    },

    // A query with a limit is still billed for the whole table, and this is free. It does not work on a view.
    async firstRows(table, count) {
      const [tableId = '', datasetId, projectId = project] = table.toReversed();
      if (!datasetId) return undefined;
      const path = pathOf(projectId, 'datasets', datasetId, 'tables', tableId);
      const { type, schema } = await remote.get(path, Table);
      if (type !== 'TABLE') return undefined;
      const rows = (pageToken?: string) =>
        remote.get(`${path}/data?${queryOf({ ...paging, maxResults: count, pageToken })}`, Rows);
      return resultOf(schema, count === 0 ? {} : await rows(), rows);
    },
  };
}
