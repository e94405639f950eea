import type { Recogniser } from './recogniser.ts';

const NAME = "\\p{Lu}[\\p{L}'.-]{0,30}";
const NUMBER = '\\d{1,6}[A-Za-z]?';
const NUMBERS = `(?:${NUMBER},? ){1,2}`;
const ROADS =
  'Street|St|Road|Rd|Avenue|Ave|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Place|Pl|Square|Sq|Terrace|Crescent|Close|Way|Highway|Hwy|Parkway|Pkwy|Circle|Trail|Alley|Row|Gardens|Grove|Plaza|Parade|Quay|Loop|Pike|Mews|Walk|Hill|Ridge|Heights';
// Where the word for a street comes first, ends the name, or follows it.
const LEADING =
  'Rue|rue|Avenue|Boulevard|Chemin|Quai|Impasse|Via|Viale|Piazza|Piazzale|Corso|Vicolo|Strada|Calle|Carrer|Avenida|Avda\\.|Av\\.|Paseo|Plaza|Camino|Rua|Praça|Travessa|[Uu]l\\.|Ulica|Al\\.|Trg|Jalan';
const ENDINGS =
  'stra(?:ss|ß)e|str\\.|gasse|weg|platz|allee|damm|straat|laan|plein|gracht|vej|gade|veien|vegen|vägen|gatan|gata|stræti|braut|vegur|katu|tie|kuja';
const TRAILING = 'utca|útja|út|u\\.|tér|körút|rakpart|cesta|ulica|Str\\.|Straße|Strasse|Weg|tee|põik';
const UNIT = '(?:Apt|Apartment|Suite|Ste|Flat)\\.? #?\\d{1,5}[A-Z]?';
const TAIL = `(?:,? ${UNIT})?`;

const address = (shape: string, confidence: number, flags = ''): Recogniser => ({
  entity: 'LOCATION',
  pattern: new RegExp(`(?<![\\p{L}\\d])(?:${shape})(?![\\p{L}\\d])`, `gu${flags}`),
  weigh: () => confidence,
});

export const ADDRESS_RECOGNISERS: readonly Recogniser[] = [
  address(`${NUMBERS}(?:(?:${NAME}|\\d{1,3}(?:st|nd|rd|th)) ){1,4}(?:${ROADS})${TAIL}`, 0.9),
  address(
    `${NUMBERS}(?:(?!(?:the|a|an|of|to|in|on|and|for|per)\\b)\\p{L}{2,20} ){1,2}(?:street|road|avenue|boulevard|crescent|terrace)${TAIL}`,
    0.6,
    'i',
  ),
  address(`(?:${NAME} ){1,3}(?:\\d{1,4}\\.? )?(?:Street|Road|Avenue|Boulevard|Crescent|St\\.(?! \\p{Lu}))`, 0.6),
  address(
    `(?:${NUMBERS})?(?:${LEADING}) (?:\\p{Ll}{1,6}[ ']){0,2}${NAME}(?: (?:\\p{Ll}{1,5} )?${NAME}){0,3}(?:,? ${NUMBER})?${TAIL}`,
    0.8,
  ),
  address(`(?:${NUMBERS})?(?:\\p{L}{3,30}(?:${ENDINGS})|(?:\\p{L}{3,30} ){1,2}(?:${TRAILING})) ${NUMBER}${TAIL}`, 0.85),
  address(`(?:${NUMBERS})?(?:P\\.? ?O\\.?|Post Office) Box \\d{1,6}${TAIL}`, 0.9, 'i'),
  address(`(?:(?:PSC|Unit) \\d{1,5},? Box \\d{1,5}\\s{1,3})?[AFD]PO,? A[AEP] \\d{5}`, 0.9, 'i'),
  // Any street, when a flat follows it or numbers stand on both sides.
  address(`(?:${NUMBERS}(?:[\\p{L}'.-]{1,30} ){1,5}(?:${NUMBER}\\.? )?)?${UNIT}`, 0.7, 'i'),
  address(`\\d{2,6} (?:${NAME} ){1,3}\\d{1,4}(?=[,\\n]|$)`, 0.5),
  address(`${NAME}(?: ${NAME})?, [A-Z]{2} \\d{5}(?:-\\d{4})?`, 0.85),
];
