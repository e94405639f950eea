// Controls, lone surrogates and invisible format characters (bidi overrides, zero-width spaces, tags).
// The first alternative lets a subdivision flag keep its tags; the joiners stay because scripts and emoji need them.
const UNSAFE = /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}|(?![\u200C\u200D])[\p{Cc}\p{Cs}\p{Cf}\p{Zl}\p{Zp}]/gu;

const NAMED: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function spellOut(found: string): string {
  const code = found.codePointAt(0) ?? 0;
  if (code === 0x1f3f4) return found;
  const hex = code.toString(16);
  if (code < 0x100) return NAMED[found] ?? `\\x${hex.padStart(2, '0')}`;
  return code < 0x10000 ? `\\u${hex.padStart(4, '0')}` : `\\u{${hex}}`;
}

/** Foreign text with every control spelled out, line breaks and tabs too: for names, errors and piped fields. */
export function cleanField(text: string): string {
  return text.replace(UNSAFE, spellOut);
}

/** Foreign prose on one line: breaks and tabs become a space. */
export function cleanLine(text: string): string {
  return cleanField(text.replace(/(?:\r?\n|\t)+/g, ' '));
}

/** Foreign prose that keeps its lines. */
export function cleanBlock(text: string): string {
  return text.replaceAll('\t', '    ').split(/\r?\n/).map(cleanField).join('\n');
}

/** A name inside a message, cut so that one message stays one readable sentence. */
export function quoted(text: string): string {
  return `"${text.length > 120 ? `${text.slice(0, 117).replace(/[\uD800-\uDBFF]$/, '')}...` : text}"`;
}
