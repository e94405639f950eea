import fc from 'fast-check';
import { expect, test } from 'vitest';
import { windowsOf } from '../../src/text/windows.ts';

test('windows fit, leave nothing out and split no character', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'bb', ' ', '. ', '\n', '😀', '机'), size: 'large' });
  fc.assert(
    fc.property(text, fc.integer({ min: 4, max: 60 }), fc.nat(30), (whole, size, overlap) => {
      let covered = 0;
      for (const { text: part, start } of windowsOf(whole, size, overlap)) {
        expect([part.length <= size, start <= covered, whole.startsWith(part, start), /\p{Cs}/u.test(part)]).toEqual([
          true,
          true,
          true,
          false,
        ]);
        covered = start + part.length;
      }
      expect(covered).toBe(whole.length);
    }),
  );
});
