import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { seeded } from '../src/monitoring/frame.ts';
import { PROGRAM, programEnv } from '../tests/support/program.ts';
import { ACCESS_TOKEN, type Result, snowflake } from '../tests/support/warehouse-protocols.ts';
import { type Figure, percentile, temporaryFolder } from './measure.ts';
import { dataFile } from './model-rows.ts';
import { runWatched } from './watched.ts';

const FIRST_HOUR = Date.UTC(2026, 0) / 3_600_000;
const ROUNDS = 3;
const HOURS = 2000;
const COLUMNS = ['timestamp', ...'abcdefghij'].map((name) => ({ name, isTime: name === 'timestamp' }));

/** A table like `dataFile`'s, whose rows are made when a query asks for them. */
function tableOf(rows: number) {
  const perHour = rows / HOURS;
  function rowsIn(hour: number) {
    const random = seeded(String(hour));
    return Array.from({ length: perHour }, () => [
      new Date(Math.floor((hour + random()) * 3_600_000)),
      ...Array.from({ length: 8 }, () => (100 * (random() + random())).toFixed(4)),
      ...[5, 20].map((kinds) => `kind${Math.floor(random() * kinds)}`),
      hour,
    ]);
  }
  const plain = (...names: string[]) => names.map((name) => ({ name, isTime: false }));
  return (statement: string, [from, to]: number[]): Result => {
    if (statement.includes('GROUP BY'))
      return {
        columns: plain('hour', 'rows'),
        rows: Array.from({ length: HOURS }, (_, at) => [FIRST_HOUR + at, perHour]),
      };
    if (!statement.includes('WHERE')) return { columns: COLUMNS, rows: [] };
    const hours = Array.from({ length: (to - from) / 3600 }, (_, at) => from / 3600 + at);
    return { columns: [...COLUMNS, ...plain('hour')], rows: hours.flatMap(rowsIn) };
  };
}

async function syncTwice(connector: string[], location: string, rows: number) {
  const env = programEnv(temporaryFolder(), { HANDRAIL_CONNECTOR_SECRET: ACCESS_TOKEN });
  const handrail = (...args: string[]) => runWatched(process.execPath, [PROGRAM, ...args], env);
  await handrail('model', 'create', 'm', '--reference', dataFile(10_000, 0));
  await handrail('connector', 'add', 'c', ...connector);
  await handrail('dataset', 'add', 'd', '--connector', 'c', '--location', location, '--model', 'm');
  const [first, second] = [
    await handrail('dataset', 'sync', 'd', '--json'),
    await handrail('dataset', 'sync', 'd', '--json'),
  ];
  const taken = [first, second].map(({ out }) => JSON.parse(out).synced_rows);
  if (taken[0] !== rows || taken[1] !== 0) throw new Error(`Took ${taken} of ${rows} rows`);
  return { first, second };
}

const ofFile = (rows: number) => syncTwice(['--folder', dirname(dataFile(rows, 1))], 'rows.csv', rows);

async function ofTable(rows: number) {
  const server = createServer(snowflake(tableOf(rows), 10_000));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return syncTwice(['--snowflake', 'acme', '--endpoint', url], 'sales.scores', rows).finally(() => server.close());
}

export async function measure(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, sync] of Object.entries({ 'one CSV file': ofFile, 'a table': ofTable })) {
    // A peak depends on when garbage is collected, so the median of some rounds is taken.
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push({ few: await sync(100_000), many: await sync(1_000_000) });
    const median = (pick) => percentile(rounds.map(pick), 0.5);
    figures.push(
      {
        name: `${name}: peak MB for 1,000,000 rows, against 100,000`,
        ms: median(({ many }) => many.first.peak),
        baseMs: median(({ few }) => few.first.peak),
        target: 1.3,
      },
      {
        name: `${name}: a second sync, against the first`,
        ms: median(({ many }) => many.second.ms),
        baseMs: median(({ many }) => many.first.ms),
      },
    );
  }
  return figures;
}
