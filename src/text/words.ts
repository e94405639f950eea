const UNSPACED =
  '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const WORD = new RegExp(`((?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');
const ANY_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const NOT_ASCII = /[^\0-\x7f]/;

/** English words that say nothing of a text's subject. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a about above after again all also although am among an and any are around as at be because been before being below
  between both but by can could d did do does doing during each either else even ever for from further had has have having he
  her here hers him his how however i if in into is it its itself just ll m may me might mine more most much must my of off on
  once one ones only onto or other our out over own per re s same shall she should since so some such t than that thats the
  their them themselves then there these they this those though through thus to too under until up upon us ve very via was we
  were what when where whether which while who whom whose why will with within would yet you your yours`.split(/\s+/),
);

/** Lower case, without the accents of Latin, Greek and Cyrillic letters, and with wide and styled forms made plain. */
export function folded(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
}

/** The folded words of a text. A script that is written without spaces gives each pair of characters. */
export function wordsOf(text: string): string[] {
  const plain = folded(text);
  if (!NOT_ASCII.test(plain)) return plain.match(/[a-z\d]+/g) ?? [];
  if (!ANY_UNSPACED.test(plain)) return plain.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return [...plain.matchAll(WORD)].flatMap(([word, unspaced]) => {
    const characters = unspaced ? [...unspaced] : [];
    return characters.length > 2 ? characters.slice(1).map((second, at) => characters[at] + second) : [word];
  });
}

/** An English word without its inflection, so that "refunds" and "refunded" meet. */
export function stemOf(word: string): string {
  if (word.length < 4 || !/^[a-z]+$/.test(word)) return word;
  const single = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  const bare = single.replace(/ied$/, 'y').replace(/(?<=[aeiouy].+)(ing|ed|ly)$/, '');
  return bare.length < 4 ? bare : bare.replace(/e$/, '').replace(/([^s])\1$/, '$1');
}

/** The stems that carry a text's meaning. */
export const termsOf = (text: string): string[] =>
  wordsOf(text)
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map(stemOf);
