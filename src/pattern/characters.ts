import QuickLRU from 'quick-lru';
import type { Category, CharacterSet } from './syntax.ts';

const UNICODE = {
  d: /\p{Nd}/u,
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts the four separators as white space
  s: /[\p{White_Space}\x1c-\x1f]/u,
  w: /[\p{L}\p{N}_]/u,
};
const ASCII = { d: /\d/, s: /[ \t-\r]/, w: /\w/ };

function inCategory(category: Category, code: number, ascii: boolean): boolean {
  const positive = category.toLowerCase() as keyof typeof ASCII;
  return (ascii ? ASCII : UNICODE)[positive].test(String.fromCodePoint(code)) === (positive === category);
}

/** Python's simple lower case: one code point for one. */
export function lowerCase(code: number, ascii: boolean): number {
  return ascii && code > 127 ? code : (String.fromCodePoint(code).toLowerCase().codePointAt(0) ?? code);
}

// Letters whose lower cases share an upper case (s and ſ, i and ı, σ and ς) are one letter to Python.
const familyOf = (code: number): string => String.fromCodePoint(lowerCase(code, false)).toUpperCase();

let families: Map<string, number[]> | undefined;

function allFamilies(): Map<string, number[]> {
  const found = new Map<string, number[]>();
  const cased = /\p{Changes_When_Casemapped}/u;
  for (let code = 0; code < 0x1f000; code++) {
    if (cased.test(String.fromCodePoint(code))) found.set(familyOf(code), [...(found.get(familyOf(code)) ?? []), code]);
  }
  return found;
}

/** Every code point that equals this one when case is ignored. */
function caseVariants(code: number, ascii: boolean): readonly number[] {
  if (code < 128) {
    const lower = code | 32;
    if (lower < 97 || lower > 122) return [code];
    const beyondAscii = ascii ? [] : ({ i: [0x130, 0x131], k: [0x212a], s: [0x17f] }[String.fromCharCode(lower)] ?? []);
    return [lower, lower - 32, ...beyondAscii];
  }
  if (ascii) return [code];
  families ??= allFamilies();
  return families.get(familyOf(code)) ?? [code];
}

/** Answers whether a code point passes a test, working each one out once. */
export class CharacterTest {
  private readonly latin = new Int8Array(256);
  /** Made at first use, since a pattern has many tests and most never meet such a code point. */
  private others: QuickLRU<number, boolean> | undefined;

  constructor(private readonly decide: (code: number) => boolean) {}

  has(code: number): boolean {
    if (code < 256) {
      this.latin[code] ||= this.decide(code) ? 1 : -1;
      return this.latin[code] === 1;
    }
    this.others ??= new QuickLRU({ maxSize: 8192 });
    let known = this.others.get(code);
    if (known === undefined) {
      known = this.decide(code);
      this.others.set(code, known);
    }
    return known;
  }
}

export function setTest(set: CharacterSet): CharacterTest {
  const inRanges = (code: number) => set.ranges.some(([low, high]) => low <= code && code <= high);
  return new CharacterTest((code) => {
    const listed = set.ignoreCase ? caseVariants(code, set.ascii).some(inRanges) : inRanges(code);
    return (listed || set.categories.some((category) => inCategory(category, code, set.ascii))) !== set.negated;
  });
}

export const UNICODE_WORD = new CharacterTest((code) => inCategory('w', code, false));
export const ASCII_WORD = new CharacterTest((code) => inCategory('w', code, true));

/** The code point that ends at a UTF-16 offset. */
export function codeBefore(text: string, offset: number): number | undefined {
  const pair = text.codePointAt(offset - 2) ?? 0;
  return pair > 0xffff ? pair : text.codePointAt(offset - 1);
}

/** Text in which letters that differ only in case are the same, and every offset is unchanged. */
export function foldCase(text: string): string {
  return text.replace(/[A-Z]+|(?![a-z])\p{Changes_When_Casemapped}/gu, (letters) => {
    const code = letters.codePointAt(0) ?? 0;
    if (code < 128) return letters.toLowerCase();
    const folded = familyOf(code).toLowerCase();
    return folded.length === letters.length ? folded : String.fromCodePoint(lowerCase(code, false));
  });
}
