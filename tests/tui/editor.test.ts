import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { ESCAPE_KEY, firstKey } from '../../src/tui/terminal/split-keys.ts';
import { edit, editorLine } from '../../src/tui/widgets/editor.ts';

const after = (text: string, ...names: string[]) =>
  names.reduce((editing, name) => edit(editing, { name }), { text, cursor: text.length });

test.each(['機', '👩‍👩‍👧', 'e\u0301', '🇩🇪'])('one Backspace removes one %s', (character) => {
  expect(after(`a${character}${character}`, 'backspace').text).toBe(`a${character}`);
  expect(after(`${character}b`, 'home', 'delete').text).toBe('b');
});

test('readline keys', () => {
  expect(after('one two three', 'ctrl+w').text).toBe('one two ');
  expect(after('one two three', 'alt+b', 'alt+b', 'ctrl+k').text).toBe('one ');
  expect(after('one two', 'ctrl+a', 'alt+f', 'ctrl+u').text).toBe(' two');
  expect(edit({ text: '', cursor: 0 }, { name: 'ctrl+p' })).toBeUndefined();
});

test('a paste keeps its lines only in a field that has lines', () => {
  const paste = { name: 'paste', text: 'a\r\nb\rc\n' };
  expect(edit({ text: '', cursor: 0 }, paste).text).toBe('a b c');
  expect(edit({ text: '', cursor: 0 }, paste, true).text).toBe('a\nb\nc\n');
});

test('whatever is typed, the text stays whole and its line fits', () => {
  const stroke = fc.oneof(
    fc.constantFrom('a', ' ', '機', '👩‍👩‍👧', '\x1b', '\n').map((text) => ({ name: 'paste', text })),
    fc
      .constantFrom('left', 'right', 'home', 'end', 'backspace', 'delete', 'ctrl+w', 'alt+d', 'alt+b', 'ctrl+k')
      .map((name) => ({ name })),
  );
  fc.assert(
    fc.property(fc.array(stroke, { maxLength: 60, size: 'max' }), (strokes) => {
      const editing = strokes.reduce((state, each) => edit(state, each, true), { text: '', cursor: 0 });
      expect(editing.text.slice(0, editing.cursor).replaceAll('👩‍👩‍👧', '')).not.toMatch(/[\p{Cs}👩👧]/u);
      expect(stringWidth(editorLine(editing, 12))).toBeLessThanOrEqual(12);
    }),
  );
});

test('keys come out the same wherever the input is cut', () => {
  const keys = fc.array(
    fc.constantFrom('j', '\r', '\x7f', '\x1b[A', '\x1b[3~', '\x1bOB', '\x1b[200~a\r\x1b[Ab\x1b[201~', '機'),
  );
  fc.assert(
    fc.property(keys, fc.integer({ min: 1, max: 9 }), (sent, chunkSize) => {
      const heard = [];
      let input = '';
      for (const chunk of sent.join('').match(new RegExp(`[^]{1,${chunkSize}}`, 'g')) ?? []) {
        input += chunk;
        const next = () => firstKey(input, { typing: false, settled: false });
        for (let first = next(); first; first = next()) {
          heard.push(first.key);
          input = input.slice(first.length);
        }
      }
      expect(heard).toEqual(sent);
    }),
  );
});

test('Escape is a key of its own once nothing follows, or when a letter does', () => {
  expect(firstKey('\x1b', { typing: false, settled: true }).key).toBe(ESCAPE_KEY);
  expect(firstKey('\x1bq', { typing: true, settled: false })).toEqual({ key: ESCAPE_KEY, length: 1 });
  expect(firstKey('\x1bb', { typing: true, settled: false }).key).toBe('\x1bb');
});
