import { folded, stemOf } from '../../text/words.ts';
import { isForeign, type Language } from './languages.ts';
import type { Word } from './sentences.ts';

/**
 * Words of one meaning, separated by spaces. English ones match in any inflection. Foreign ones match as written, or
 * as the start of a word when they end in `*`.
 */
interface WordClass {
  readonly english?: string;
  readonly foreign?: string;
}

const MOST_CLASSES = 31;
const MOST_REMEMBERED = 30_000;

const entriesOf = (list = '') => folded(list).split(/\s+/).filter(Boolean);

/** Tells which classes a word is in, as one bit for each. A class lets one example teach all the words of its kind. */
export class WordClasses<Name extends string> {
  readonly bit = {} as Record<Name, number>;
  private readonly english = new Map<string, number>();
  private readonly foreign = new Map<string, number>();
  private readonly remembered = new Map<string, number>();

  constructor(classes: Readonly<Record<Name, WordClass>>) {
    const names = Object.keys(classes) as Name[];
    if (names.length > MOST_CLASSES) throw new Error(`There is room for ${MOST_CLASSES} word classes.`);
    for (const [at, name] of names.entries()) {
      const bit = 1 << at;
      this.bit[name] = bit;
      for (const stem of entriesOf(classes[name].english).map(stemOf)) {
        this.english.set(stem, (this.english.get(stem) ?? 0) | bit);
      }
      for (const entry of entriesOf(classes[name].foreign)) {
        this.foreign.set(entry, (this.foreign.get(entry) ?? 0) | bit);
      }
    }
  }

  of(word: Word, language: Language): number {
    if (word.isUnspaced) return this.ofStarts(word.text, '');
    if (isForeign(language)) return this.ofForeign(word.text);
    const english = this.english.get(word.stem) ?? 0;
    return english === 0 && language === 'unknown' ? this.ofForeign(word.text) : english;
  }

  private ofForeign(text: string): number {
    let classes = this.remembered.get(text);
    if (classes === undefined) {
      // French and Italian join an article to its word.
      const bare = text.replace(/^[a-z]{1,4}'/, '');
      classes = (this.foreign.get(bare) ?? 0) | this.ofStarts(bare, '*');
      if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
      this.remembered.set(text, classes);
    }
    return classes;
  }

  private ofStarts(text: string, ending: string): number {
    let classes = 0;
    for (let end = 1; end <= text.length; end++) classes |= this.foreign.get(text.slice(0, end) + ending) ?? 0;
    return classes;
  }
}
