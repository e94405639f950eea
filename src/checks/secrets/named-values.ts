import { isInBase64Line } from './base64.ts';
import { matchAt } from './match-at.ts';
import type { Secret } from './secret.ts';
import { isPlaceholder, looksLikePassword, looksLikeStrongPassword, looksRandom } from './values.ts';

const PASSWORD_WORDS = 'pass(?:word|wd|wort|phrase|code|e)?|pwd?|identified by|kennwort|contraseña|senha|パスワード';
const SECRET_WORDS = 'secret|token|credentials?|auth(?:orization)?|bearer|sess(?:ion)?_?id(?==)|トークン|シークレット';
const KEY_WORDS = 'key|clave|clé|chave|chiave|schlüssel|キー';
const TELLING_WORD = new RegExp(`(${PASSWORD_WORDS})|(${SECRET_WORDS}|(?<=[?&])sig(?==))|${KEY_WORDS}`, 'gi');

// Only a name of these makes "key" a secret for sure. Any other key may be that of a cache, a table or a map.
const SECRET_KEY =
  /(?:api|access|secret|private|signing|encryption|master|account|subscription|auth|app|application|license|client|service|admin|hmac|jwt|aes)[ _.-]?$/i;
const HARMLESS_BEFORE =
  /(?:pub|public|publishable|site|host|cache|foreign|partition|sort|row|object|routing|idempotency|dedupe?|page|next|continuation|cursor|sync|csrf|xsrf|hashed|boarding|by|com|sur)[ _.-]?$/i;
const HARMLESS_AFTER =
  /(?<![a-z])(?:id|(?:user)?name|file|path|dir|ur[li]|arn|type|hash|digest|sha\d*|md5|checksum|fingerprint|thumbprint|address|contract|version|length|policy|field|endpoint|commit|request|trace|reset|at)(?![a-z])/i;

const REST_OF_NAME = /(?:[\w-]|\.(?=[a-z])){0,40}/y;
// A value without quotes ends at the next parameter or setting, and at the end of a Markdown link.
const BARE = String.raw`(?:(?!&\w{1,30}=|\)\]|\]\()[!#-&(-+\--:=?-_a-~]|[;,](?![\w ]{1,30}[=:])(?=\w)){8,20000}`;
const VALUE = String.raw`(?:(?:Bearer|Token) )?(?:["'\x60](?<quoted>[^\s"'\x60]{8,})["'\x60]|["'\x60]?(?<bare>${BARE}))`;
const SIGN = String.raw`(?:: ?[Ss]tr(?:ing)? ?=|:=|=>|[:=>]|は|\((?=["'])|(?<=["']),|["']?\s{1,20}value ?[:=])`;
/** As in code, a header or a configuration file. */
const ASSIGNED = new RegExp(String.raw`["'\x60*\]]{0,3}[ \t]{0,20}${SIGN}\*{0,2}\s{0,20}${VALUE}`, 'dy');
/** As in a sentence: "the key for staging is …". */
const STATED = new RegExp(
  String.raw`(?<between>(?:,? \(?[\p{L}']{1,16}\)?){0,6}?(?:,? (?:is|was|to|es|est|ist|lautet|é|è)(?: ?:)?| ?:| [-|=]))\s{1,4}${VALUE}`,
  'dyu',
);
/** As in a command or a header: "--token …" and "Bearer …". */
const ADJACENT = new RegExp(String.raw`\s{1,4}${VALUE}`, 'dy');

// The start of a long value tells as much as all of it.
const WEIGHED_CHARACTERS = 128;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const HEXADECIMAL = /^(?:0x)?[\da-f]+$/i;
const HASH = /^(?:\$(?:2[abxy]|argon2\w{1,2}|[156y]|apr1|scrypt)\$|\$?pbkdf2|(?:sha\d{1,3}|md5)[:-]|\{S?SHA\})/i;
const PUBLIC_VALUE =
  /^(?:pk_(?:live|test)_|AAAA[BCE]|ssh-|arn:|0x[\da-fA-F]{40}$|\d{4}-\d\d-\d\d|\/\^|\w{2,12}:\/\/|[~.]{0,2}\/[A-Z]?[a-z]{2,}\/|[\w.+-]+@[\w-]+\.[a-z.]{2,}$)/;
// A variable, a member of one, or a call.
const CODE =
  /^[a-z_$][\w$]*(?:(?:\??\.|::|->)[a-z_][\w$]*)+(?:$|[([])|^[a-z_]+(?:\d{1,3}[a-z_]*)?[([]|^[a-z]+(?:_[a-z]+\d?)+(?:_\d)?$/i;

const PASSWORD_VARIABLE = /^[a-z]+(?:[A-Z][a-z]+)*Password\d?$/;

/** What a name says of its value. After a doubtful one, such as a bare "key", hexadecimal digits are taken for a hash. */
type Telling = 'password' | 'secret' | 'doubtful';

interface Placing {
  readonly quoted: boolean;
  /** Only a space stands between the name and the value, as between any two words. */
  readonly adjacent: boolean;
}

/** Without the punctuation of the sentence or the markup around it. Dots or stars that blank a value stay. */
function trimmed(bare: string): string {
  if (bare.includes('...') || bare.includes('***')) return bare;
  let end = bare.length;
  while (end > 0 && '.:?)]}*'.includes(bare.charAt(end - 1))) end--;
  return bare.slice(0, end);
}

function isSecret(value: string, telling: Telling, { quoted, adjacent }: Placing): boolean {
  if (isPlaceholder(value) || UUID.test(value) || HASH.test(value) || PUBLIC_VALUE.test(value)) return false;
  const isCode = CODE.test(value) || PASSWORD_VARIABLE.test(value);
  if (isCode && !quoted && !value.split(/[.([]/).some(looksRandom)) return false;
  switch (telling) {
    case 'password':
      return looksRandom(value) || (adjacent ? looksLikeStrongPassword(value) : looksLikePassword(value));
    case 'secret':
      return looksRandom(value);
    case 'doubtful':
      return /^[\w+/=-]{20,}$/.test(value) && !HEXADECIMAL.test(value) && looksRandom(value);
  }
}

function tellingOf([word, password, secret]: RegExpExecArray, before: string, after: string): Telling {
  if (password) return 'password';
  if (secret) return /^auth$/i.test(word) && after === '' ? 'doubtful' : 'secret';
  const isVariable = word === 'KEY' && before.endsWith('_');
  return isVariable || SECRET_KEY.test(before) || /\bapi\b/i.test(after) ? 'secret' : 'doubtful';
}

/** Random values and passwords that follow a name such as `API_KEY`, `clientSecret` or "password". */
export function* namedValues(text: string): Generator<Secret> {
  let readTo = 0;
  for (const word of text.matchAll(TELLING_WORD)) {
    // A name inside a long value that was already weighed is passed over, which keeps the search linear.
    if (word.index < readTo) continue;
    const wordEnd = word.index + word[0].length;
    const rest = matchAt(REST_OF_NAME, text, wordEnd)?.[0] ?? '';
    const before = text.slice(Math.max(0, word.index - 16), word.index);
    // Such as "keyboard" and "author".
    const goesOn = /^[a-z]/.test(rest) || (/^[A-Z]/.test(rest) && !/[a-z]/.test(word[0]));
    if (goesOn || HARMLESS_BEFORE.test(before) || isInBase64Line(text, word.index)) continue;

    const at = wordEnd + rest.length;
    const stated = matchAt(ASSIGNED, text, at) ?? matchAt(STATED, text, at);
    const match = stated ?? matchAt(ADJACENT, text, at);
    const { quoted, bare = '', between = '' } = match?.groups ?? {};
    const [start, end] = match?.indices?.groups?.[quoted ? 'quoted' : 'bare'] ?? [];
    if (start === undefined || end === undefined) continue;
    if (end - start > WEIGHED_CHARACTERS) readTo = end;
    if (HARMLESS_AFTER.test(rest.replace(/[A-Z][a-z]/g, '_$&') + between)) continue;

    const value = quoted ?? trimmed(bare);
    const telling = tellingOf(word, before, rest + between);
    const adjacent = !stated && !quoted && !before.endsWith('--');
    if (!isSecret(value.slice(0, WEIGHED_CHARACTERS), telling, { quoted: Boolean(quoted), adjacent })) continue;
    readTo = start + value.length;
    yield { kind: telling === 'password' ? 'PASSWORD' : 'NAMED_SECRET', start, end: readTo };
  }
}
