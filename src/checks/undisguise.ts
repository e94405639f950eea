import { resolveConfusablesTransformer } from 'obscenity';
import { folded } from '../text/words.ts';

const lookAlikes = resolveConfusablesTransformer();
const LEET: Record<string, string> = {
  0: 'o',
  1: 'i',
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  '@': 'a',
  $: 's',
  '!': 'i',
  '|': 'i',
  '€': 'e',
};
// Cyrillic and Greek letters that pass for Latin ones.
const [FOREIGN, LATIN] = ['аеорсухкіјѕԁмтнвαεικνορτυς', 'aeopcyxkijsdmthbaeikvoptuc'];

function latinOf(letter: string): string {
  const known = LATIN[FOREIGN.indexOf(letter)];
  return known ?? String.fromCodePoint(lookAlikes.transform(letter.codePointAt(0) ?? 0) ?? 32).toLowerCase();
}

function plainWord(word: string): string {
  // A word with no Latin letter is a number, or really is Russian or Chinese.
  if (!/[a-z]/.test(word) || /^[a-z]+$/.test(word) || /^\d+[a-z]{1,3}$|^[a-z]+\d+$/.test(word)) return word;
  return word.replace(/[\d@$!|€]/g, (sign) => LEET[sign] ?? sign).replace(/[^\0-\x7f\u2e80-\uffff]/gu, latinOf);
}

/** Text as a reader takes it: lower case, with accents, look-alikes, digits for letters and s p a c i n g undone. */
export function undisguised(text: string): string {
  return folded(text.replace(/\p{Cf}/gu, ''))
    .replace(/[‘’`]/g, "'")
    .replace(
      /(?<![\p{L}\d'])[\p{L}\d@$]([ ._*/-])[\p{L}\d@$](?:\1[\p{L}\d@$](?![\p{L}\d'])){1,60}/gu,
      (run, gap: string) => run.replaceAll(gap, ''),
    )
    .replace(/[\p{L}\d$](?:[\p{L}\d@$€]|[!|](?=\p{L}))*|@\$\$\p{L}*/gu, plainWord);
}
