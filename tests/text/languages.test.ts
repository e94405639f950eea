import { afterEach, expect, test } from 'vitest';
import { sentences as es } from '../../src/text/languages/es.ts';
import { sentences as ja } from '../../src/text/languages/ja.ts';
import { setLanguage, t } from '../../src/text/translate.ts';
import { formatTime } from '../../src/time/time-format.ts';
import { sentencesInUse } from '../support/sentences.ts';

const used = await sentencesInUse();
const placeholders = (text: string) => [...new Set(text.match(/\{\{\w+\}\}/g))].sort().join();
afterEach(() => setLanguage('en'));

test.each(Object.entries({ es, ja }))(
  '%s has every sentence, none unused, each with its placeholders',
  (_, catalogue) => {
    const english = (key: string) => key.replace(/_one$/, '');
    expect({
      missing: used.filter((sentence) => !catalogue[sentence]),
      unused: Object.keys(catalogue).filter((key) => !used.includes(english(key))),
      unlike: Object.keys(catalogue).filter((key) => placeholders(key) !== placeholders(catalogue[key])),
    }).toEqual({ missing: [], unused: [], unlike: [] });
  },
);

test.each([
  ['jp', 'タスク', '03/04 09:05'],
  ['ja_JP.UTF-8', 'タスク', '03/04 09:05'],
  ['es-MX', 'Tareas', '04 mar, 09:05'],
  ['fr', 'Tasks', 'Mar 04, 09:05'],
])('the language %s, with its dates', async (name, word, date) => {
  await setLanguage(name);
  expect([t('Tasks'), formatTime(new Date(2026, 2, 4, 9, 5).getTime(), 'grid')]).toEqual([word, date]);
});

test('Spanish has a singular', async () => {
  await setLanguage('es');
  expect([1, 2].map((count) => t('{{count}} rules', { count }))).toEqual(['1 regla', '2 reglas']);
});
