import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { passagesIn } from '../../src/formats/documents/passages.ts';
import { completePath, typedPath } from '../../src/formats/typed-path.ts';
import { pdfOf } from '../support/pdf.ts';
import { scratchFile } from '../support/scratch.ts';

const read = (content, type) => passagesIn(Buffer.from(content), type, 'f');
const CLEAN = 'item,price,note\nCafé,1234.50,"hot, black"\nTee,3.5,grün\n';
const SAVED = 'Preise 2026;;\r\n;;\r\nitem;price;note\r\nCafé;1.234,50;hot, black\r\n\r\nTee;3,5;grün\r\n';

test.each([
  ['Windows-1252', iconv.encode(SAVED, 'windows-1252')],
  ['UTF-16 with tabs', iconv.encode(SAVED.replaceAll(';', '\t'), 'utf-16')],
  ["Excel's sep line", `sep=;\n${SAVED}`],
])('a CSV in %s reads like the clean one', async (_, saved) => {
  expect(await read(saved, 'csv')).toEqual([CLEAN.trim()]);
});

test('every passage of a table has its header and whole rows', async () => {
  const rows = Array.from({ length: 500 }, (_, at) => `thing ${at},${at}.50`);
  const passages = (await read(['item,price', ...rows].join('\n'), 'csv')).map((passage) => passage.split('\n'));
  expect(new Set(passages.map(([header]) => header))).toEqual(new Set(['item,price']));
  expect([passages.length > 1, passages.flatMap((lines) => lines.slice(1))]).toEqual([true, rows]);
});

test('passages lose nothing but the space between them', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('word', ' ', '. ', '\n', '机密。', '😀', 'x'.repeat(700)), { maxLength: 200 }),
      async (parts) => {
        const text = `Start ${parts.join('')}`;
        expect((await read(text, 'txt')).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      },
    ),
  ));

test('a page gives what its reader sees', async () => {
  const page =
    '<style>p{}</style><h1>Caf&eacute;</h1><script>a<b</script><p>Open\n <b>daily</b>.<table><tr><td>Tea<td>3</table>';
  expect(await read(page, 'html')).toEqual(['Café\nOpen daily.\nTea | 3']);
});

test('a PDF gives its text, or says why not', async () => {
  expect(await read(pdfOf(['Refunds take 30 days.', 'Really!']), 'pdf')).toEqual(['Refunds take 30 days.\nReally!']);
  await expect(read(pdfOf([]), 'pdf')).rejects.toThrow(/only images/);
  await expect(read(pdfOf(['x'], { locked: true }), 'pdf')).rejects.toThrow(/locked/);
  await expect(read('plain', 'pdf')).rejects.toThrow(/not a PDF/);
  await expect(read(' \n', 'txt')).rejects.toThrow(/no text/);
});

test('a dropped path is read however the terminal quotes it, and Tab completes one', () => {
  const path = scratchFile('Übersicht 2026 (final).PDF', '');
  const dropped = [`'${path}' `, `"${path}"`, path.replace(/[ ()]/g, '\\$&'), `file://${encodeURI(path)}`];
  expect([...dropped.map(typedPath), completePath(path.slice(0, -15)).path]).toEqual(Array(5).fill(path));
});
