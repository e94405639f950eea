import type { Span } from './view.ts';

/** A key, string, number or literal of a JSON text. `start` and `end` are its place in the lines. */
interface JsonScalar extends Span {
  /** Its place in the JSON, with its quotes. */
  readonly source: Span;
}

interface JsonLines {
  readonly text: string;
  readonly scalars: readonly JsonScalar[];
}

const SCALAR = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[\w.+-]+/g;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * JSON as decoded `key: value` lines, or undefined if it is not JSON. No escape can hide a word there, and a key stays
 * beside its value, which is how a check knows a password. It reads the source, so a repeated key hides nothing either.
 */
export function jsonLines(json: string): JsonLines | undefined {
  if (!isJson(json)) return undefined;
  const scalars: JsonScalar[] = [];
  let text = '';
  let separator = '';
  for (const { 0: token, 1: quoted, 2: colon, index } of json.matchAll(SCALAR)) {
    const value: string = quoted ? JSON.parse(quoted) : token;
    const start = text.length + separator.length;
    text += separator + value;
    scalars.push({ start, end: text.length, source: { start: index, end: index + (quoted ?? token).length } });
    separator = colon ? ': ' : '\n';
  }
  return { text, scalars };
}
