// Certificates, attachments and images hold "pw" or the start of a provider's key by chance.
import { matchAt } from './match-at.ts';
import { looksRandom } from './values.ts';

const BEFORE = /(?<=([A-Za-z\d+/]{0,76}))/y;
const TO_LINE_END = /[A-Za-z\d+/]{1,76}={0,2}(?=\s)/y;
const ONLY_BASE64 = /^[A-Za-z\d+/]+={0,2}$/;
const SHORTEST_LINE = 32;
/** Longer than the ids that stand before a key in a path. */
const SHORTEST_LEAD = 72;

const base64Before = (text: string, at: number): string => matchAt(BEFORE, text, at)?.[1] ?? '';

export function isInBase64Line(text: string, at: number): boolean {
  const end = matchAt(TO_LINE_END, text, at)?.[0];
  if (!end) return false;
  const line = base64Before(text, at) + end;
  return line.length >= SHORTEST_LINE && looksRandom(line);
}

export function continuesBase64(text: string, at: number, token: string): boolean {
  const lead = base64Before(text, at);
  return lead.length >= SHORTEST_LEAD && ONLY_BASE64.test(token) && looksRandom(lead);
}
