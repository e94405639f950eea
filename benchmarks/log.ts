import { join } from 'node:path';
import { Client } from '../src/client/client.ts';
import { embed } from '../src/host/embedded.ts';
import { newId } from '../src/store/ids.ts';
import { countOfLog, pageOfLog } from '../src/workflows/inferences/log.ts';
import { type Figure, interleaved } from './measure.ts';

const [SMALL, LARGE] = [10_000, Number(process.env.ROWS ?? 1_000_000)];

import { filledHome, OLD_ID, START, TASKS } from './history.ts';

async function storeOf(length: number) {
  const { transport, close } = await embed(join(await filledHome(length), 'local.db'));
  return { client: new Client({ transport, baseUrl: 'http://local', embedded: true }), close };
}

// What each filter is called, and how many rows its first page must have.
const FILTERS: [string, object, number][] = [
  ['no filter', {}, 10],
  ['task, common', { task_ids: [TASKS[3].task_id] }, 10],
  ['task, old', { task_ids: [TASKS[20].task_id] }, 10],
  ['task, absent', { task_ids: [newId()] }, 0],
  ['task name, 20 tasks', { task_name: 'bot' }, 10],
  ['conversation, old', { conversation_id: 'talk-0' }, 4],
  ['user, old', { user_id: 'founder' }, 10],
  ['user, absent', { user_id: 'nobody' }, 0],
  ['inference id, old', { inference_id: OLD_ID }, 1],
  ['short id, old', { short_id: OLD_ID.slice(-8) }, 1],
  ['time range, old', { end_time: START + 100_000 }, 10],
  ['rule type, common', { rule_types: ['KeywordRule'] }, 10],
  ['rule type, old', { rule_types: ['ToxicityRule'] }, 10],
  ['rule type, absent', { rule_types: ['PIIDataRule'] }, 0],
  ['rule status, common', { rule_statuses: ['Pass'] }, 10],
  ['rule status, old', { rule_statuses: ['Unavailable'] }, 10],
  ['rule type and status, absent', { rule_types: ['RegexRule'], rule_statuses: ['Fail'] }, 0],
  ['rule name, old', { rule_name: 'Tone' }, 10],
  ['prompt status', { prompt_statuses: ['Fail'] }, 10],
  ['response status, old', { response_statuses: ['Fail'] }, 10],
  ['result', { result: 'Fail' }, 10],
  ['feedback, old', { feedback: 'down' }, 10],
  ['text, common', { search: 'refund' }, 10],
  ['text, old', { search: 'quixotic' }, 10],
  ['text, absent', { search: 'zeppelin' }, 0],
  ['text, absent phrase of common words', { search: 'refund your' }, 0],
  ['text of two characters, absent', { search: '机密' }, 0],
];

export async function measure(): Promise<Figure[]> {
  const stores = [await storeOf(SMALL), await storeOf(LARGE)];
  const firstPages = (filter: object, expected: number, counting = false) =>
    stores.map(({ client }) => async () => {
      const stop = new AbortController();
      const count = counting && countOfLog(client, { rule_statuses: ['Pass'] }, stop.signal).catch(() => undefined);
      if (counting) await new Promise((resume) => setTimeout(resume, 5));
      const started = performance.now();
      const { length } = await pageOfLog(client, filter, 0, 10, { sort: 'desc' });
      const elapsed = performance.now() - started;
      stop.abort();
      await count;
      if (length !== expected) throw new Error(`${JSON.stringify(filter)} gave ${length} rows, not ${expected}`);
      return elapsed;
    });
  const figures: Figure[] = [];
  const cases = [
    ...FILTERS.map(([name, filter, expected]) => [name, firstPages(filter, expected)] as const),
    ['no filter, during a count', firstPages({}, 10, true)] as const,
  ];
  for (const [name, jobs] of cases) {
    const [baseMs, ms] = await interleaved(9, jobs);
    figures.push({ name, ms, baseMs, target: 3, unnoticedMs: 25 });
  }
  for (const { close } of stores) await close();
  return figures;
}
