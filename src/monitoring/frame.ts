import { type Column, type Columns, Dictionary } from '../api/monitoring/columns.ts';
import type { Filter, Rollup } from '../api/monitoring/model-reports.ts';
import { categoryKey } from '../api/monitoring/model-values.ts';
import { InputError } from '../errors/input-error.ts';
import { quoted } from '../text/clean.ts';
import { DAY_MS } from '../time/units.ts';

export const lengthOf = (columns: Columns): number => columns.values().next().value?.values.length ?? 0;
export const sum = (numbers: readonly number[] = []): number => numbers.reduce((total, each) => total + each, 0);
export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
export const byCodePoint = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

export function taken({ values, dictionary }: Column, rows: ArrayLike<number>): Column {
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at] as number] as number;
  return { values: picked, dictionary };
}

export const rowsOf = (columns: Columns, rows: ArrayLike<number>): Columns =>
  new Map([...columns].map(([name, column]) => [name, taken(column, rows)]));

/** One column from its parts in order, under one dictionary. */
export function joined(parts: readonly Column[]): Column {
  const values = new Float64Array(parts.reduce((sum, part) => sum + part.values.length, 0));
  const dictionary = new Dictionary();
  let at = 0;
  for (const part of parts) {
    const codes = part.dictionary?.map((text) => dictionary.codeOf(text));
    if (codes)
      for (let row = 0; row < part.values.length; row++)
        values[at + row] = codes[part.values[row] as number] ?? Number.NaN;
    else values.set(part.values, at);
    at += part.values.length;
  }
  return { values, dictionary: parts.some((part) => part.dictionary) ? dictionary.texts : undefined };
}

const SORT_BUCKETS = 2 ** 16;

/** Without the missing ones. Values are dealt into buckets by size first, which halves the time of a large sort. */
export function sortedValues({ values }: Column): Float64Array {
  let lowest = Number.POSITIVE_INFINITY;
  let highest = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  const scale = (SORT_BUCKETS - 1) / (highest - lowest);
  if (values.length < SORT_BUCKETS || !(scale > 0 && Number.isFinite(scale)))
    return values.filter((value) => !Number.isNaN(value)).sort();
  const ends = new Uint32Array(SORT_BUCKETS + 1);
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (value >= lowest) (ends[(((value - lowest) * scale) | 0) + 1] as number)++;
  }
  for (let bucket = 1; bucket <= SORT_BUCKETS; bucket++) (ends[bucket] as number) += ends[bucket - 1] as number;
  const sorted = new Float64Array(ends[SORT_BUCKETS] as number);
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (value >= lowest) sorted[(ends[((value - lowest) * scale) | 0] as number)++] = value;
  }
  for (let bucket = 0; bucket < SORT_BUCKETS; bucket++) sorted.subarray(ends[bucket - 1] ?? 0, ends[bucket]).sort();
  return sorted;
}

export function meanOf(values: ArrayLike<number>): number | null {
  let sum = 0;
  let count = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (Number.isNaN(value)) continue;
    sum += value;
    count++;
  }
  return ratio(sum, count);
}

/** How often each text comes. */
export function countsOf({ values, dictionary = [] }: Column): Map<string, number> {
  const counts = new Float64Array(dictionary.length);
  for (const code of values) if (code >= 0) counts[code] = (counts[code] as number) + 1;
  return new Map(dictionary.flatMap((text, code) => (counts[code] ? [[text, counts[code]] as const] : [])));
}

/** A test of a column's values. A missing value passes only the two operators that deny. */
export function testOf({ dictionary }: Column, { attribute, operator, value }: Filter): (stored: number) => boolean {
  const wanted = [value]
    .flat()
    .map((each) => (dictionary ? categoryKey(String(each)) : each === '' ? Number.NaN : Number(each)));
  const [only] = wanted as [number | string];
  if (wanted.some(Number.isNaN)) throw new InputError(`${quoted(attribute)} is numeric, so its filter needs a number.`);
  if (wanted.length > 1 && !operator.endsWith('in')) throw new InputError(`${operator} takes one value.`);
  const holds = {
    equals: (each) => each === only,
    not_equals: (each) => each !== only,
    greater_than: (each) => each > only,
    less_than: (each) => each < only,
    greater_than_or_equal: (each) => each >= only,
    less_than_or_equal: (each) => each <= only,
    in: (each) => wanted.includes(each),
    not_in: (each) => !wanted.includes(each),
  } satisfies Record<Filter['operator'], (each: number | string) => boolean>;
  if (!dictionary) return holds[operator];
  const passing = dictionary.map(categoryKey).map(holds[operator]);
  return (code) => passing[code] ?? operator.startsWith('not');
}

/** The rows that have each key. A NaN key is in no group. */
export function groupsOf(length: number, keyAt: (row: number) => number): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let row = 0; row < length; row++) {
    const key = keyAt(row);
    if (Number.isNaN(key)) continue;
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

export type Unit = Exclude<Rollup, 'batch'>;

export function bucketStart(time: number, unit: Unit): number {
  if (unit === 'hour') return time - (time % 3_600_000);
  const day = Math.floor(time / DAY_MS);
  // The first day of 1970 was a Thursday.
  if (unit === 'day' || unit === 'week') return (unit === 'day' ? day : day - ((day + 3) % 7)) * DAY_MS;
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), unit === 'month' ? date.getUTCMonth() : 0);
}

export const bucketName = (start: number, unit: Unit): string =>
  new Date(start).toISOString().slice(0, { hour: 13, day: 10, week: 10, month: 7, year: 4 }[unit]);

/** A fixed sequence from 0 up to 1 for a seed. */
export function seeded(seed: string): () => number {
  let state = [...seed].reduce((hash, character) => (Math.imul(hash, 31) + character.charCodeAt(0)) | 0, 7411);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** So many different numbers below `length`, or all of them. */
export function sampleOf(length: number, count: number, random: () => number): number[] {
  const chosen = new Set<number>();
  for (let top = Math.max(0, length - count); top < length; top++) {
    const drawn = Math.floor(random() * (top + 1));
    chosen.add(chosen.has(drawn) ? top : drawn);
  }
  return [...chosen];
}
