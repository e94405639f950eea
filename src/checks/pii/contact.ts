import { isIP } from 'node:net';
import { isPossiblePhoneNumber, isValidPhoneNumber } from 'libphonenumber-js/min';
import { digitsOf, type Nearby, type Recogniser } from './recogniser.ts';

const PHONE_WORDS =
  /phone|\b(?:tel|call(?:ed|ing)?|mobile|cell|fax|dial|ring|text|sms|whatsapp|reach|contact|messages?)\b/i;
const NORTH_AMERICAN = /^(?:(?:00)?1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}$/;
// A trunk prefix or an area code in brackets, as most other countries write their numbers.
const NATIONAL = /^(?:\(\d{2,5}\) ?|0\d{1,4}[ .-])\d/;
const DATE_OR_AMOUNT = /^(?:\d{4}[.-]\d\d[.-]\d\d|\d\d[.-]\d\d[.-]\d{4})\b|^\d+\.\d+$/;

function weighPhone(candidate: string, nearby: Nearby): number {
  const number = candidate.replace(/ ?(?:x|ext\.? ?)\d+$/, '');
  const { length } = digitsOf(number);
  if (length < 7 || length > 15 || DATE_OR_AMOUNT.test(number)) return 0;
  if (number.startsWith('+')) return isValidPhoneNumber(number) ? 0.95 : isPossiblePhoneNumber(number) ? 0.75 : 0;
  const named = nearby(PHONE_WORDS);
  if (NORTH_AMERICAN.test(number) || (NATIONAL.test(number) && length >= 8 && length <= 12)) return named ? 0.9 : 0.6;
  return named && length <= 12 ? 0.6 : 0;
}

// Endings that make a bare name an address. Those that are also file extensions or words (py, md, sh, it, in) do not.
const KNOWN_ENDINGS =
  'com|org|net|edu|gov|mil|info|biz|io|ai|dev|app|co|eu|uk|de|fr|es|nl|ch|se|dk|fi|cz|hu|ru|cn|jp|kr|br|ca|au|nz|za|mx';

export const CONTACT_RECOGNISERS: readonly Recogniser[] = [
  {
    entity: 'EMAIL_ADDRESS',
    pattern: /(?<![\w%+-])[\p{L}\d_][\p{L}\d_.%+'-]{0,63}@(?:[\p{L}\d-]{1,63}\.){1,8}(?:[a-z]{2,24}|\p{L}{2,24})/giu,
    weigh: () => 1,
  },
  {
    entity: 'URL',
    pattern: /\b(?:(?:https?|ftp):\/\/|www\.)[^\s<>"]{0,2000}[^\s<>"'.,;:!?)\]}]/gi,
    weigh: () => 0.85,
  },
  {
    entity: 'URL',
    pattern: new RegExp(
      `(?<![\\w@./-])(?:[A-Za-z\\d-]{1,63}\\.){1,5}(?:${KNOWN_ENDINGS})(?![\\w@(-]|\\.\\w)(?:/[^\\s<>"]{0,2000}[\\w/])?`,
      'g',
    ),
    weigh: () => 0.5,
  },
  {
    entity: 'IP_ADDRESS',
    pattern: /(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\w|\.\d)|(?<![\w:])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?![\w:])/gi,
    weigh(address, nearby) {
      // A slice such as `x[::2]` is a valid address too.
      if (!isIP(address) || (address.includes(':') && !/[\da-f]{4}/i.test(address))) return 0;
      return nearby(/\bip(?:v[46])?\b/i) ? 0.95 : 0.6;
    },
  },
  {
    entity: 'PHONE_NUMBER',
    pattern:
      /(?<![\w$€£#+]|\d[.,/-])(?:\+\d{1,3}[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?\d{1,15}(?:[ .-]\d{2,8}){0,5}(?: ?(?:x|ext\.? ?)\d{1,6})?(?!\w|[.,/-]\d)/g,
    weigh: weighPhone,
  },
];
