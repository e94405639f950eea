import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellWord, typedWords } from '../../src/text/shell-words.ts';

test('quoted words split back into themselves', () => {
  fc.assert(
    fc.property(fc.array(fc.string(), { minLength: 1 }), (words) => {
      expect(typedWords(words.map(shellWord).join(' '))).toEqual(words);
    }),
  );
});

test('controls are written as escapes', () => {
  expect(shellWord("a\n'b")).toBe("$'a\\x0a\\x27b'");
});

test('an unfinished line ends with the word under the cursor', () => {
  expect(typedWords('handrail task view "two wo')).toEqual(['handrail', 'task', 'view', 'two wo']);
  expect(typedWords('handrail two\\ words ')).toEqual(['handrail', 'two words', '']);
});
