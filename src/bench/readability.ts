import { dictionary } from 'cmu-pronouncing-dictionary';
import { syllable } from 'syllable';
import { sentenceCount, wordsIn } from './text-counts.ts';

// No word is this long, and the guesser's patterns are slow on such a run.
const LONGEST_WORD = 100;

function syllablesOf(word: string): number {
  const sounds = Object.hasOwn(dictionary, word) ? dictionary[word] : undefined;
  return sounds
    ? (sounds.split('#')[0]?.match(/\d/g)?.length ?? 0)
    : Math.max(1, syllable(word.slice(0, LONGEST_WORD)));
}

/** Flesch reading ease. */
export function readability(text: string): number {
  const words = wordsIn(text);
  if (words.length === 0) return 0;
  const syllables = words.reduce((sum, word) => sum + syllablesOf(word.toLowerCase()), 0);
  return 206.835 - (1.015 * words.length) / sentenceCount(text) - (84.6 * syllables) / words.length;
}
