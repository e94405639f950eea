import { expect, test } from 'vitest';
import { checkKeywords } from '../../src/checks/keyword.ts';

test.each([
  ['drop', 'dropped', 'Pass'],
  ['drop', 'DROP it', 'Fail'],
  ['C++', 'I like C++.', 'Fail'],
  ['C++', 'C++17', 'Pass'],
  ['机密', '这是机密文件', 'Fail'],
  ['API', '使用API密钥', 'Fail'],
  ['ความลับ', 'นี่คือความลับของเรา', 'Fail'],
  ['$$', 'a$$b', 'Fail'],
  ['snake', 'snake_case', 'Pass'],
  ['cafe', 'café', 'Pass'],
  ['straße', 'STRASSE', 'Pass'],
  ['istanbul', 'İSTANBUL', 'Fail'],
  ['σοφός', 'ΣΟΦΌΣ', 'Fail'],
  ['a.c', 'abc', 'Pass'],
  ['secret', `${'word '.repeat(4000)}secret`, 'Fail'],
])('%s, case %#', async (keyword, text, result) => {
  expect((await checkKeywords({ keywords: [keyword] }, { text })).result).toBe(result);
});

test('a keyword is listed once, as configured, with every place in UTF-16 offsets', async () => {
  const { details } = await checkKeywords({ keywords: ['Drop', 'none'] }, { text: '😀 İ dropped drop, DROP' });
  expect(details.keyword_matches).toEqual([{ keyword: 'Drop', start: 13, end: 17, repeats: [{ start: 19, end: 23 }] }]);
});

test('says so when it lists fewer places than there are', async () => {
  const { details } = await checkKeywords({ keywords: ['a', 'b'] }, { text: `${'a '.repeat(2000)}b` });
  expect(details).toMatchObject({ truncated: true, keyword_matches: [{ keyword: 'a' }, { keyword: 'b' }] });
});
