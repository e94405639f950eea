import { expect, onTestFinished, test } from 'vitest';
import { setLanguage } from '../../src/text/translate.ts';
import { shell } from '../support/cli.ts';
import { openConsole } from '../support/console.ts';
import { KEY } from '../support/emulator.ts';
import { predictor } from '../support/predictor.ts';
import { scratchFile } from '../support/scratch.ts';

const rows = (shift: number) =>
  scratchFile(
    'rows.csv',
    `timestamp,age,plan,prediction,ground_truth\n${Array.from({ length: 200 }, (_, at) => `2026-03-0${2 + (at % 2)},${(at % 50) + shift},${at < 60 ? 'new' : 'old'},0.9,${Number(at >= 60 || shift === 0)}`).join('\n')}`,
  );

test('a model that is made meanwhile shows on a reload, and can be tagged and deleted', async () => {
  const { home, given } = shell();
  const screen = await openConsole({ home, location: '/models' });
  await screen.shows('No models yet', 'model create NAME --reference reference.csv --profile local');
  await given(`model create churn --reference ${rows(0)}`);
  screen.press('r');
  await screen.shows(/churn +ready/, /Output type +binary/, 'a look.');
  screen.press('e');
  await screen.shows('Edit tags');
  screen.press('a, b', KEY.enter);
  await screen.hides('Edit tags');
  await screen.shows(/Tags +a, b/);
  screen.press('d');
  await screen.shows('Delete "churn" and its 0 inferences?');
  screen.press('y');
  await screen.shows('No models yet');
});

test('outcomes and periods are named in words, in the language of the screen', async () => {
  const { home, given } = shell();
  await given(`model create churn --reference ${rows(0)}`, `model ingest churn ${rows(20)}`);
  onTestFinished(() => setLanguage('en'));
  const screen = await openConsole({ home, location: '/models?model=churn&tab=drift', env: { LANG: 'es_ES.UTF-8' } });
  await screen.shows('psi: age');
  screen.press('b');
  await screen.shows('semana', 'lote');
  screen.press(KEY.esc, KEY.tab, KEY.tab, KEY.tab, KEY.tab);
  await screen.shows('[Impacto comercial]');
  screen.press('e');
  await screen.shows('Falso negativo (fn)');
});

test('drift, performance and an insight lead to the inferences behind them, and to a what-if', async () => {
  const { home, given, handrail } = shell();
  await given(
    `model create churn --reference ${rows(0)}`,
    `model ingest churn ${rows(20)}`,
    `model enrichment churn --endpoint ${(await predictor((row) => row.age / 100)).url}`,
  );
  const screen = await openConsole({ home, location: '/models?model=churn' });
  await screen.shows('Health', 'plan', 'anomaly: ready');
  screen.press(KEY.tab);
  await screen.shows('psi: age', /2026-03-03: \S+ in 100 rows/);
  screen.press(KEY.left);
  await screen.shows(/2026-03-02: \S+ in 100 rows/);
  screen.press(KEY.enter);
  await screen.shows('Wasserstein', /Reference +Production/);
  screen.press(KEY.esc, KEY.tab);
  await screen.shows('0.7 in 100 labelled', 'Truth \\ predicted');
  screen.press(KEY.tab);
  await screen.shows('200 inferences');
  screen.press(KEY.tab);
  await screen.shows(/new +0 +60/);
  screen.press(' ');
  await screen.shows('seen');
  screen.press(KEY.enter);
  await screen.shows('60 inferences');
  screen.press('w');
  await screen.shows('Base value');
  screen.press('w');
  await screen.shows('What if');
  screen.press('\x15', '7', KEY.enter);
  await screen.shows('-> 0.07');
  expect((await handrail('model insights churn --json')).json[0].status).toBe('acknowledged');
});
