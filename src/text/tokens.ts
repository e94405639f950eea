import { countTokens as count } from 'gpt-tokenizer/encoding/cl100k_base';

// Byte-pair merging is quadratic in the length of an unbroken run, so a longer one is counted in parts.
const LONG_RUN = /(\S{200}|\s{200})/u;

const NO_SPECIAL_TOKENS = { disallowedSpecial: new Set<string>() };

/** Tokens in the cl100k encoding, as an Arthur engine counts them. `<|endoftext|>` is ordinary text. */
export function countTokens(text: string): number {
  return text.split(LONG_RUN).reduce((sum, part) => sum + count(part, NO_SPECIAL_TOKENS), 0);
}

export const isOneToken = (text: string): boolean => count(text, NO_SPECIAL_TOKENS) === 1;
