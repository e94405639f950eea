// Databases cut text at NUL or refuse it, and UTF-8 has no lone surrogates. Each such code unit is stored as a marker
// and four nibbles, all Unicode noncharacters, so that a search never matches inside one. The drivers apply this to
// every value, which is why no query has to think of it.

const MARKER = '\uFDD0';
const NIBBLES = 0xfdd1;
// biome-ignore lint/suspicious/noControlCharactersInRegex: NUL is what must be found
const UNSTORABLE = /[\x00\uFDD0\p{Cs}]/gu;
const ESCAPED = /\uFDD0([\uFDD1-\uFDE0]{4})/g;

export function toStored(text: string): string {
  return text.replace(UNSTORABLE, (unit) => {
    const nibbles = [12, 8, 4, 0].map((shift) => NIBBLES + ((unit.charCodeAt(0) >> shift) & 15));
    return MARKER + String.fromCharCode(...nibbles);
  });
}

export function fromStored(text: string): string {
  if (!text.includes(MARKER)) return text;
  return text.replace(ESCAPED, (_, nibbles: string) =>
    String.fromCharCode([...nibbles].reduce((unit, nibble) => unit * 16 + nibble.charCodeAt(0) - NIBBLES, 0)),
  );
}
