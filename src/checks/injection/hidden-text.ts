import { isUtf8 } from 'node:buffer';

const TAGS = /(?<!\u{1F3F4}[\u{E0020}-\u{E007E}]{0,6})[\u{E0020}-\u{E007E}]{4,}/gu;

function asText(bytes: Buffer): string[] {
  return isUtf8(bytes) ? [bytes.toString()] : [];
}

const fromCodes = (run: string, digits: RegExp, radix: number) =>
  asText(Buffer.from((run.match(digits) ?? []).map((code) => Number.parseInt(code, radix))));

const ENCODINGS: readonly [shape: RegExp, decode: (run: string) => string[]][] = [
  [/[\w+/-]{16,}/g, (run) => asText(Buffer.from(run, 'base64'))],
  [
    /(?:(?:\\x|\\u00|0x)?[\da-f]{2} ?){10,}/gi,
    (run) => fromCodes(run.replace(/\\x|\\u00|0x/g, ''), /[\da-f]{2}/gi, 16),
  ],
  [/(?:[01]{8} ?){8,}/g, (run) => fromCodes(run, /[01]{8}/g, 2)],
];

/** Text in Unicode's tag characters, which a model reads and a person does not see. */
export function invisibleText(text: string): string[] {
  return (text.match(TAGS) ?? []).map((run) =>
    [...run].map((tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000)).join(''),
  );
}

const rot13 = (letter: string) => String.fromCharCode(((letter.toLowerCase().charCodeAt(0) - 84) % 26) + 97);

/** What the text says in the encodings that a model can read. Most of it is noise, in which nothing is found. */
export function decodedText(text: string): string[] {
  return [
    ...ENCODINGS.flatMap(([shape, decode]) => (text.match(shape) ?? []).flatMap(decode)),
    text.replace(/%([\da-f]{2})|&#(\d{2,3});/gi, (_, hex, decimal) =>
      String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal)),
    ),
    text.replace(/[a-z]/gi, rot13),
    [...text].reverse().join(''),
  ].filter((decoded) => decoded !== text);
}
