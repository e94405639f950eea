import { quoted } from '../../text/clean.ts';
import { readIsoTime } from '../../time/iso-time.ts';
import { DAY_MS } from '../../time/units.ts';
import { LIMITS } from '../limits.ts';
import { type Attribute, isClassifier, MODEL_LIMITS, type ModelSchema } from './model-schema.ts';

// One cell of a file, or one value of a posted row, as its attribute wants it. Null is a missing value.

/** A value cannot be what its column is. The message goes on from the value. */
export class BadValue extends Error {}

export interface Spelling {
  readonly decimalComma?: boolean | undefined;
  readonly dateOrder?: 'dmy' | 'mdy' | undefined;
}

export type Reader = (cell: unknown) => number | string | null;

const MISSING = /^(|na|n\/a|#n\/a|nan|null|none)$/i;
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = {
  point: /^[-+]?\d{1,3}([, ']\d{3})+(\.\d*)?$/,
  comma: /^[-+]?(\d{1,3}([. ']\d{3})+|\d*)(,\d+)?([eE][-+]?\d+)?$/,
};
const BINARY = [/^(0|0[.,]0+|false|no|n|f)$/i, /^(1|1[.,]0+|true|yes|y|t)$/i];
// The usual form, on a day that every month has.
const SURE_TIME = /^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{3})?Z$/;
// Larger values would overflow when squared and summed.
const LARGEST_NUMBER = 1e100;

const isAbsent = (cell: unknown) => cell === null || cell === undefined || Number.isNaN(cell);
export const isMissing = (cell: unknown): boolean =>
  isAbsent(cell) || (typeof cell === 'string' && MISSING.test(cell.trim()));

/** NaN where it is no number. */
export function numberIn(cell: unknown, { decimalComma }: Spelling): number {
  if (typeof cell !== 'string') return typeof cell === 'number' || typeof cell === 'bigint' ? Number(cell) : Number.NaN;
  if (!decimalComma && PLAIN.test(cell)) return Number(cell);
  const text = cell.normalize('NFKC').trim().replace('\u2212', '-');
  if (decimalComma && /\d/.test(text) && !/^[-+]?0\./.test(text) && GROUPED.comma.test(text))
    return Number(text.replace(/[. ']/g, '').replace(',', '.'));
  return PLAIN.test(text) || GROUPED.point.test(text) ? Number(text.replace(/[, ']/g, '')) : Number.NaN;
}

export function textIn(cell: unknown): string | null {
  if (typeof cell === 'string' && /^[!-~]{1,100}$/.test(cell)) return cell;
  if (isAbsent(cell)) return null;
  if (typeof cell === 'object' && !(cell instanceof Date)) throw new BadValue('is not a single value');
  const text = (cell instanceof Date ? cell.toISOString() : String(cell))
    .replaceAll('\u00a0', ' ')
    .replace(/\r\n?/g, '\n')
    .trim()
    .normalize();
  if (text.length > LIMITS.entryCharacters) throw new BadValue(`has over ${LIMITS.entryCharacters} characters`);
  return text || null;
}

/** The same for two spellings of one category. A code such as 007, or a version such as 1.10, has only one. */
export function categoryKey(text: string): string {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  return /^(-?(?:0|[1-9]\d*))\.0+$/.exec(text)?.[1] ?? text;
}

/** 0 or 1 for the usual ways to write those, else -1. */
export const binaryIn = (text: string): number => BINARY.findIndex((pattern) => pattern.test(text));

function dayFirstOrMonth(text: string, { dateOrder }: Spelling): string {
  const [, first = '', mark, second = '', year, rest] = /^(\d{1,2})([./-])(\d{1,2})\2(\d{4})(.*)$/.exec(text) ?? [];
  if (!year) return text;
  const order = dateOrder ?? (mark === '.' ? 'dmy' : undefined);
  if (!order) throw new BadValue('may have the day or the month first. Give --date-order dmy or mdy');
  const [day, month] = (order === 'dmy' ? [first, second] : [second, first]).map((part) => part.padStart(2, '0'));
  return `${year}-${month}-${day}${rest}`;
}

/** ISO 8601 (UTC unless it has a zone), other usual dates, or a number: spreadsheet days, epoch seconds or milliseconds. */
export function timeIn(cell: unknown, spelling: Spelling): number {
  if (typeof cell === 'string' && SURE_TIME.test(cell)) return Date.parse(cell);
  if (isMissing(cell)) throw new BadValue('is no time');
  const text = cell instanceof Date ? cell.toJSON() : String(cell).trim();
  const count = /^\d+([.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : undefined;
  const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text)?.slice(1).join('-');
  const time =
    count !== undefined && !compact
      ? Math.round(
          count < 20_000
            ? Number.NaN
            : count < 100_000
              ? (count - 25_569) * DAY_MS
              : count < 1e11
                ? count * 1000
                : count,
        )
      : (readIsoTime(compact ?? dayFirstOrMonth(text?.replace(/ UTC$/, 'Z') ?? '', spelling), 'utc')?.time ??
        (/^(\d{1,2}[ -][a-z]{3,9}[ -]|[a-z]{3,9} \d{1,2},? )\d{4}( [\d:]+)?$/i.test(text)
          ? Date.parse(`${text} UTC`)
          : Number.NaN));
  if (time >= 0 && time < LIMITS.endOfTime) return time;
  throw new BadValue('is no time');
}

/** A list is kept as JSON: ids for a truth, and for a prediction items with `item_id`, `label` and `score`. */
function listIn(cell: unknown, { role }: Attribute): string | null {
  if (isMissing(cell)) return null;
  let list = cell;
  try {
    if (typeof cell === 'string') list = JSON.parse(cell);
  } catch {
    // Refused below.
  }
  if (!Array.isArray(list)) throw new BadValue('is not a list');
  if (role === 'prediction' && list.length > MODEL_LIMITS.rankedItems)
    throw new BadValue(`has over ${MODEL_LIMITS.rankedItems} items`);
  const items = list.map((item) => {
    const {
      item_id = item,
      label,
      score,
    } = typeof item === 'object' && item !== null ? item : ({} as Record<string, unknown>);
    const id = textIn(item_id);
    if (id === null) throw new BadValue('has an item without an id');
    return role === 'prediction'
      ? { item_id: id, label: textIn(label) ?? undefined, score: typeof score === 'number' ? score : undefined }
      : id;
  });
  return JSON.stringify(items);
}

export function readerFor(schema: ModelSchema, attribute: Attribute, spelling: Spelling): Reader {
  const classified = isClassifier(schema) && (attribute.role === 'prediction' || attribute.role === 'ground_truth');
  if (attribute.kind === 'list') return (cell) => listIn(cell, attribute);
  if (attribute.kind === 'numeric') {
    return (cell) => {
      const value = numberIn(cell, spelling);
      if (classified ? value >= 0 && value <= 1 : Math.abs(value) <= LARGEST_NUMBER) return value;
      if (isMissing(cell)) return null;
      throw new BadValue(classified ? 'is not a probability from 0 to 1' : 'is not a number');
    };
  }
  if (!classified) return textIn;
  const { classes, output_type } = schema;
  return (cell) => {
    const text = textIn(cell);
    if (text === null || classes.includes(text)) return text;
    if (isMissing(text)) return null;
    const binary = output_type === 'binary_classification' && binaryIn(text) >= 0;
    const same = classes.find((each) =>
      binary
        ? binaryIn(each) === binaryIn(text)
        : Number(each) === Number(text) || categoryKey(each) === categoryKey(text),
    );
    if (same !== undefined) return same;
    throw new BadValue(`is not one of the classes ${classes.slice(0, 10).map(quoted).join(', ')}`);
  };
}
