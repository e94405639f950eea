import nlp from 'compromise/two';
import { isOneToken } from '../../text/tokens.ts';

// What is known of single words and set phrases. compromise's tagger takes 2 ms a sentence, so only its word list is used.

export type Kind = 'given-name' | 'surname' | 'place' | 'group' | 'organisation' | 'calendar' | 'ordinary' | 'unknown';

const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, string | string[]> } }).one;

const KINDS: readonly [tag: RegExp, kind: Kind][] = [
  [/Demonym/, 'group'],
  [/Abbreviation/, 'ordinary'],
  [/MaleName|FemaleName|FirstName|Person/, 'given-name'],
  [/LastName/, 'surname'],
  [/Country|City|Region|Place/, 'place'],
  [/Organization|SportsTeam|ProperNoun/, 'organisation'],
  [/Month|WeekDay/, 'calendar'],
];

// The religious and political groups of NRP, and the nationalities that its list lacks.
const GROUPS = new RegExp(
  `^(?:${`christian catholic protestant muslim jew jewish hindu buddhist sikh mormon atheist baptist lutheran methodist evangelical sunni shia shiite
  democrat republican libertarian socialist communist marxist tory tories arab kurd kurdish latino latina hispanic asian african european scandinavian
  english british scottish welsh irish dutch danish dane swede finn finnish icelandic icelander greenlandic czech slovak slovene slovenian croat serb
  spanish french german italian greek polish russian chinese japanese korean portuguese turkish swedish norwegian
  swiss thai saudi emirati persian cypriot maltese basque catalan chechen tibetan maori inuit`
    .split(/\s+/)
    .join('|')})s?$`,
);

function countryNames(): Set<string> {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return new Set(codes.flatMap((code) => names.of(code)?.toLowerCase() ?? []));
}

const COUNTRIES = countryNames();

/** Whether a word is common in lower case, which is when a tokeniser keeps it whole. */
export const isCommon = (word: string): boolean =>
  /^[a-z]+$/.test(word) && [word, word.replace(/(?<=....)(?:s|ed|ing|ly)$/, '')].some((form) => isOneToken(` ${form}`));

/** Takes a word or phrase in lower case. */
export function kindOf(word: string): Kind {
  if (GROUPS.test(word)) return 'group';
  const tags = Object.hasOwn(lexicon, word) ? String(lexicon[word]) : undefined;
  const kind = tags && KINDS.find(([tag]) => tag.test(tags))?.[1];
  if (COUNTRIES.has(word) && kind !== 'given-name') return 'place';
  return kind || (tags || isCommon(word) ? 'ordinary' : 'unknown');
}
