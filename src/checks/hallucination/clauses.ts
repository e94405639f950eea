import { FUNCTION_WORDS, stemOf, wordsOf } from '../../text/words.ts';

export interface Quantity {
  readonly value: string;
  /** The sign or word that goes with it, if any: `$`, `%`, `day`. */
  readonly unit: string | undefined;
}

/** What one part of a sentence says. */
export interface Clause {
  readonly terms: ReadonlySet<string>;
  readonly quantities: readonly Quantity[];
  /** The terms that follow a negation, where there is one. */
  readonly denied: readonly string[] | undefined;
}

const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const TENS = 'thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SPELLED = new RegExp(
  `\\b(?:${[...NUMBER_WORDS.slice(2), ...TENS].join('|')}|one(?= (?:hour|day|week|month|year)))\\b`,
  'gi',
);
const SIGNS: Record<string, string> = { $: 'dollar', '€': 'euro', '£': 'pound', '%': 'percent' };
const UNITS: Record<string, string> = {
  usd: 'dollar',
  eur: 'euro',
  gbp: 'pound',
  km: 'kilometer',
  kilometr: 'kilometer',
  kg: 'kilogram',
  min: 'minut',
  hr: 'hour',
  hrs: 'hour',
};
const NEGATIONS = new Set([
  'not',
  'no',
  'never',
  'none',
  'neither',
  'nor',
  'non',
  'without',
  'nobody',
  'nothing',
  'nicht',
  'kein',
  'keine',
  'nunca',
]);
// They colour a sentence without adding to what it claims.
const FILLERS = new Set(
  `actually really basically definitely apparently interestingly generally typically usually often sometimes mostly quite pretty well yes yeah oh
  like lot lots many thing things kind sort type known called considered referred know heard read fact currently originally get got gets make made include includes including use used`.split(
    /\s+/,
  ),
);

function normalised(sentence: string): string {
  return sentence
    .replace(/\bcan(?:not| ?['’]t| n['’]t)/gi, 'can not')
    .replace(/\bwon['’]t/gi, 'will not')
    .replace(/ ?n ?['’]t\b/gi, ' not')
    .replace(/\bnot (?:only|just)\b|\bno\. ?(?=\d)|^\W*no\s?[,!.]|\bor not\b/gi, ' ')
    .replace(SPELLED, (word) => {
      const [small, tens] = [NUMBER_WORDS, TENS].map((list) => list.indexOf(word.toLowerCase())) as [number, number];
      return String(small >= 0 ? small : 30 + 10 * tens);
    })
    .replace(/(?<=\d) ?, ?(?=\d{3}(?!\d))|(?<=\d)[.:]00(?!\d)|(?<=\d)(?:st|nd|rd|th|s)\b/g, '')
    .replace(/(?<=\d) \. (?=\d)/g, '.');
}

const isTerm = (word: string) =>
  !FUNCTION_WORDS.has(word) && !FILLERS.has(word) && !NEGATIONS.has(word) && !/^\d/.test(word);

function clauseOf(text: string): Clause {
  const words = wordsOf(text.replace(/(?<=\d)(?=\p{L})/gu, ' '));
  const quantities = [...text.matchAll(/([$€£])? ?(\d+(?:[.:]\d+)*)(?:[ -]?(%|\p{L}+))?/gu)].map(
    ([, sign, number = '', after = '']) => {
      const word = after.toLowerCase();
      const unit = SIGNS[sign ?? after] ?? (word === 'am' || isTerm(word) ? stemOf(word) : '');
      return {
        value: /^\d+(\.\d+)?$/.test(number) ? String(Number(number)) : number,
        unit: UNITS[unit] ?? (unit || undefined),
      };
    },
  );
  const negations = words.filter((word) => NEGATIONS.has(word));
  const termsIn = (some: string[]) => some.filter(isTerm).map(stemOf);
  const denied =
    negations.length > 0
      ? termsIn(words.slice(words.indexOf(negations[0] ?? '')))
      : /[不没未非]|ない|ません/.test(text)
        ? termsIn(words)
        : undefined;
  return { terms: new Set(termsIn(words)), quantities, denied };
}

export function clausesOf(sentence: string): Clause[] {
  return normalised(sentence)
    .split(/[,;()，；]|: |\b(?:and|but|while|whereas|although|though|because|which|unless|except)\b|(?=\bwithout\b)/i)
    .map(clauseOf)
    .filter(({ terms, quantities }) => terms.size + quantities.length > 0);
}
