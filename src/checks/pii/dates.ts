import { type Recogniser, standalone } from './recogniser.ts';

const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)';
const DAY = '(?:[12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?';
const YEAR = '(?:19|20)\\d\\d';
const CLOCK = '(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,9})?)?';

const date = (shape: string, confidence: number, flags = ''): Recogniser => ({
  entity: 'DATE_TIME',
  pattern: standalone(new RegExp(shape, flags)),
  weigh: () => confidence,
});

// As eager as an Arthur engine, for which a weekday, a duration and a year are all dates.
export const DATE_RECOGNISERS: readonly Recogniser[] = [
  date(`${YEAR}([-/.])(?:1[0-2]|0?[1-9])\\1${DAY}(?:[T ]${CLOCK}(?:Z|[+-]\\d\\d:?\\d\\d)?)?`, 0.95),
  date(`${DAY}([-/.])${DAY}\\1${YEAR}(?: ${CLOCK})?|${DAY}/${DAY}/\\d\\d`, 0.95),
  date(`${MONTH}\\.? ${DAY}(?:,? ${YEAR})?|${DAY} (?:of )?${MONTH}(?:,? ${YEAR})?|${MONTH},? ${YEAR}`, 0.95),
  date('(?:mon|tues|wednes|thurs|fri|satur|sun)day', 0.9, 'i'),
  date(`${CLOCK}(?: ?[ap]m)?|(?:1[0-2]|[1-9]) ?[ap]m`, 0.7, 'i'),
  date('\\d{1,3} (?:minute|hour|day|week|month|year)s?(?![ -]old)', 0.6, 'i'),
  date(`(?<=\\b(?:in|since|from|until|by|of|the|year|during|before|after) )${YEAR}`, 0.6, 'i'),
];
