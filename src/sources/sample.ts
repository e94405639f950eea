import type { Dataset } from '../api/connectors/connectors.ts';
import { isMissing } from '../api/monitoring/model-values.ts';
import { InputError } from '../errors/input-error.ts';
import { cellText, type Table } from '../formats/table/table.ts';
import { requirePlace } from '../intake/columns.ts';
import type { RowSource, Sample } from './source.ts';

const MOST_FILES = 20;
const MOST_ROWS = 10_000;

export type Sampled = Record<string, string | null>;

function textOf(cell: unknown, { decimalComma }: Table): string | null {
  if (isMissing(cell)) return null;
  return decimalComma ? cellText(cell).replace(/^(-?\d+),(\d+)$/, '$1.$2') : cellText(cell);
}

/** The first rows of what can be read. With `key`, that column has that name however a file spells it. */
async function firstRows(samples: readonly Sample[], location: string, key?: string): Promise<Sampled[]> {
  if (samples.length === 0)
    throw new InputError(`There is no CSV, JSON Lines or Parquet file at ${location || 'the top'}.`);
  const rows: Sampled[] = [];
  async function read(table: Table): Promise<void> {
    const header = key ? table.header.with(requirePlace(table, [key]), key) : table.header;
    for await (const some of table.rows) {
      for (const { cells } of some)
        rows.push(Object.fromEntries(header.flatMap((name, at) => (name ? [[name, textOf(cells[at], table)]] : []))));
      if (rows.length >= MOST_ROWS) return;
    }
  }
  let failure: unknown;
  for (const sample of samples.slice(0, MOST_FILES)) {
    if (rows.length >= MOST_ROWS) break;
    await sample.withTable(read).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      failure ??= error;
    });
  }
  if (failure && rows.length === 0) throw failure;
  return rows;
}

/** A sample of the dataset, with its join made. A row that lacks its other half has nulls there. */
export async function sampleOf(source: RowSource, { location, join }: Dataset): Promise<Sampled[]> {
  const samples = await source.samplesAt(location, MOST_ROWS);
  if (!join) return firstRows(samples, location);
  const { key, type, truth_location } = join;
  const truthSamples = await source.samplesAt(truth_location, MOST_ROWS);
  const truthNames = new Set(truthSamples.map(({ name }) => name));
  const right = await firstRows(truthSamples, truth_location, key);
  const left = await firstRows(
    samples.filter(({ name }) => !truthNames.has(name)),
    location,
    key,
  );
  const idOf = (row: Sampled) => row[key]?.trim();
  const truths = new Map(right.filter(idOf).map((row) => [idOf(row), row]));
  const predicted = new Set(left.filter(idOf).map(idOf));
  const blank = Object.fromEntries(Object.keys({ ...left[0], ...right[0] }).map((name) => [name, null]));
  return [
    ...left
      .filter((row) => truths.has(idOf(row)) || type === 'left_outer' || type === 'outer')
      .map((row) => ({ ...blank, ...row, ...truths.get(idOf(row)) })),
    ...(type === 'right_outer' || type === 'outer'
      ? right.filter((row) => !predicted.has(idOf(row))).map((row) => ({ ...blank, ...row }))
      : []),
  ];
}
