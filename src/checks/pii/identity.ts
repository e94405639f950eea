import { digitsOf, type Nearby, type Recogniser, standalone } from './recogniser.ts';

/** Nine digits count when they are grouped 3-2-4, or when the text says what they are. */
function weighNineDigits(candidate: string, valid: RegExp, named: () => boolean): number {
  if (!valid.test(digitsOf(candidate))) return 0;
  if (candidate.includes('-')) return 0.85;
  return named() ? 0.75 : 0;
}

/** The check digit of a DEA registration number. */
function passesDeaCheck(number: string): boolean {
  const digits = [...number.slice(2)].map(Number);
  const sum = digits.slice(0, 6).reduce((total, digit, index) => total + digit * (1 + (index % 2)), 0);
  return sum % 10 === digits[6];
}

const namedBy = (words: RegExp, confidence: number) => (_: string, nearby: Nearby) => (nearby(words) ? confidence : 0);

export const IDENTITY_RECOGNISERS: readonly Recogniser[] = [
  {
    entity: 'US_SSN',
    pattern: standalone(/\d{3}([- .]?)\d{2}\1\d{4}/),
    weigh: (candidate, nearby) =>
      weighNineDigits(candidate, /^(?!000|666|9)\d{3}(?!00)\d\d(?!0000)/, () => nearby(/\bssn?\b|social security/i)),
  },
  {
    entity: 'US_ITIN',
    pattern: standalone(/9\d{2}([- ]?)\d{2}\1\d{4}/),
    weigh: (candidate, nearby) =>
      weighNineDigits(candidate, /^9\d\d(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])/, () => nearby(/\bi?tin\b|\btax/i)),
  },
  { entity: 'US_PASSPORT', pattern: standalone(/[A-Z\d]\d{8}/), weigh: namedBy(/passport/i, 0.8) },
  {
    entity: 'US_DRIVER_LICENSE',
    pattern: standalone(/[A-Z]{0,3}\d{2,}(?:-\d{2,5}){2,4}|[A-Z]{0,3}\d{5,16}[A-Z]{0,2}|\d{2,3}[A-Z]{2,3}\d{4,5}/),
    weigh: namedBy(/driv(?:er|ing)\S{0,2} (?:licen[cs]e|permit)|\bDL\b/i, 0.8),
  },
  {
    entity: 'MEDICAL_LICENSE',
    pattern: standalone(/[ABCDEFGHJKLMPRSTUX][A-Z9]\d{7}/),
    weigh: (number, nearby) => (passesDeaCheck(number) ? (nearby(/\bDEA\b|medical|prescri/i) ? 1 : 0.6) : 0),
  },
  {
    entity: 'MEDICAL_LICENSE',
    pattern: standalone(/[A-Z]{0,3}-?\d{5,10}/),
    weigh: namedBy(/(?:medical|physician\S{0,2}|nursing) licen[cs]e|\bNPI\b/i, 0.7),
  },
];
