import { graphemes } from '../../text/graphemes.ts';

const ESC = '\x1b';
const PASTE_START = `${ESC}[200~`;
const PASTE_END = `${ESC}[201~`;

/** Escape in the kitty protocol's spelling, which cannot be taken for the start of another key. */
export const ESCAPE_KEY = `${ESC}[27u`;

// Control sequences, and the Alt combinations that the editor knows. Any other letter after ESC is a key of its own.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what terminals send
const SEQUENCE = /^\x1b(?:\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[@-~]|[\r\x7f])/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const ALT_WORD_KEY = /^\x1b[bfd]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]*|O)?$/;
const PRINTABLE = /^\P{Cc}+/u;

interface Reading {
  /** A text field has the keys, so a run of characters can go in at once. */
  readonly typing: boolean;
  /** Nothing more has arrived for a while, so what is here is all there is. */
  readonly settled: boolean;
}

/** The first key or paste in some input and how much input it took, or nothing if it has not all arrived. */
export function firstKey(input: string, { typing, settled }: Reading): { key: string; length: number } | undefined {
  const whole = (key: string) => ({ key, length: key.length });
  if (input.startsWith(PASTE_START)) {
    const end = input.indexOf(PASTE_END);
    return end < 0 ? undefined : whole(input.slice(0, end + PASTE_END.length));
  }
  if (input.startsWith(ESC)) {
    const sequence = SEQUENCE.exec(input)?.[0] ?? (typing ? ALT_WORD_KEY.exec(input)?.[0] : undefined);
    // xterm's spelling of Shift+Enter becomes kitty's, which Ink reads.
    if (sequence) return { key: sequence.replace('[27;2;13~', '[13;2u'), length: sequence.length };
    return UNFINISHED.test(input) && !settled ? undefined : { key: ESCAPE_KEY, length: 1 };
  }
  const run = PRINTABLE.exec(input)?.[0];
  if (run) return whole(typing ? run : (graphemes(run).next().value as string));
  return input === '' ? undefined : whole(input.charAt(0));
}

export const isUnfinishedPaste = (input: string): boolean => input.startsWith(PASTE_START);

export const finishPaste = (input: string): string => input + PASTE_END;
