import { wordsOf } from '../../text/words.ts';

export interface Ruling {
  readonly valid: boolean;
  readonly reason: string;
}

export const SUPPORTED: Ruling = { valid: true, reason: 'No hallucination detected!' };

const SENTENCE_END =
  /(?<!\b(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|vs|[Nn]o(?=\. \d)|Inc|Ltd|approx|e\.g|i\.e|[A-Z]|[ap]\.m|u\.s)\.)(?<=[.!?]["')\]]?)\s+|(?<=[。！？])|\n/;
const LIST_MARK = /^\s*(?:[-*•>#]+|\d{1,3}[.)])\s+/gm;

/** Sentences and list items, as they stand in the text. */
export function sentencesOf(text: string): string[] {
  return text
    .replace(LIST_MARK, '\n')
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

// Talk about the conversation itself, which no context could support. It is matched against words joined by spaces.
const COURTESIES = [
  'hi|hello|hey|greetings|good (?:morning|afternoon|evening|day|luck)|goodbye|bye|welcome|cheers|(?:best|kind) regards|hi there|hello there',
  'yes|yeah|yep|yup|sure|ok|okay|oh|ah|well|wow|hmm|haha|lol|right|certainly|absolutely|indeed|of course|no problem|no worries|same here|me too|i agree|i see|i know|i understand',
  '(?:thanks|thank you)(?: (?:so|very) much| a lot)?(?: for (?:\\w+ ){0,3}\\w+)?|you (?:re|are) (?:welcome|right)|my pleasure',
  '(?:that s|thats|that is|what) (?:an? )?(?:very |so |really )?(?:right|true|correct|great|good|interesting|cool|nice)(?: question| point)?|(?:great|good) (?:question|point)|interesting|cool|nice|great',
  '(?:i )?hope (?:this|that|it) (?:helps|answers your question)|(?:i m |i am |i d be |i would be )?(?:happy|glad) to (?:help|assist)(?: you)?(?: with that)?|have a (?:nice|good|great) day',
  '(?:please )?(?:let me know|feel free to \\w+)(?: (?:if|whether|out|me|any)\\b.*)?|(?:i m |i am )?sorry(?: to hear that)?|i apologi[sz]e',
  '(?:but )?i (?:don t|do not|can t|cannot|couldn t|could not) (?:know|say|find|answer|help with)(?: that| this| it)?(?: in (?:the|your) \\w+)?|i (?:m|am) not sure',
  '(?:here (?:is|are|s) (?:what i found|a summary|the (?:answer|details|steps)))|(?:according to|based on) (?:the|your) (?:provided )?(?:context|documents?|text|passages?)',
].join('|');
const OPENING = new RegExp(`^(?:(?:${COURTESIES})(?: |$)){1,6}`);

/** A sentence's words, without the courtesies that it opens with. */
export const withoutCourtesy = (sentence: string): string => wordsOf(sentence).join(' ').replace(OPENING, '');

/** False for a greeting, a question, or anything else that asserts nothing. */
export function isClaim(sentence: string): boolean {
  // "Did you know that it costs $9?" asserts as much as a statement.
  if (/[?？]["')\s]*$/.test(sentence)) return /\b(?:did|do) you know that\b/i.test(sentence);
  return withoutCourtesy(sentence) !== '';
}
