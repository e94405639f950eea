import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanBlock, cleanField, cleanLine } from '../../src/text/clean.ts';

test.each([
  ['\x1b[2Jgone', '\\x1b[2Jgone'],
  ['a\rb', 'a\\rb'],
  ['\u202Eexe.txt', '\\u202eexe.txt'],
  ['nul\0', 'nul\\x00'],
  ['\x9b31m', '\\x9b31m'],
  ['half \uD83D', 'half \\ud83d'],
  ['hidden\u{E0041}', 'hidden\\u{e0041}'],
])('spells out %j', (text, shown) => expect(cleanField(text)).toBe(shown));

test('keeps emoji sequences, flags and other scripts', () => {
  const text = '👩‍👩‍👧 🏴󠁧󠁢󠁳󠁣󠁴󠁿 機密 می‌خواهم e\u0301';
  expect(cleanField(text)).toBe(text);
});

test('prose keeps or flattens its lines', () => {
  expect(cleanLine('a\r\nb\tc')).toBe('a b c');
  expect(cleanBlock('a\r\nb\rc')).toBe('a\nb\\rc');
});

test('no control survives, and cleaning twice changes nothing', () => {
  const units = fc.array(fc.oneof(fc.nat(0x9f), fc.nat(0xffff))).map((codes) => String.fromCharCode(...codes));
  fc.assert(
    fc.property(units, (text) => {
      expect(cleanLine(text)).not.toMatch(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u);
      expect(cleanBlock(cleanBlock(text))).toBe(cleanBlock(text));
    }),
  );
});
