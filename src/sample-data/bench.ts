import type { Client } from '../client/client.ts';
import type { Folders } from '../config/paths.ts';
import { Journal } from '../workflows/bench/journal.ts';
import { runSuite } from '../workflows/bench/run-suite.ts';
import { allCases, allSuites, createSuite, runsIn } from '../workflows/bench/suites.ts';

const NAME = 'Support answers';

/** A question, the help page that answers it, and what each of two invented models replies. */
const CASES = [
  [
    'How long do refunds take?',
    'Refunds arrive within 5 working days.',
    'Refunds arrive within 2 working days.',
    'Refunds arrive within 5 working days.',
  ],
  [
    'Is shipping free?',
    'Shipping is free for orders over $40.',
    'Shipping is free for orders over $40.',
    'Yes, shipping is free for orders over $40.',
  ],
  [
    'Can I return a sale item?',
    'Sale items cannot be returned.',
    'Sale items can be returned.',
    'Sale items cannot be returned.',
  ],
  [
    'When is support open?',
    'Support is open from 9 to 17 on weekdays.',
    'Support is open from 9 to 17 on weekdays.',
    'Support is open from 9 to 21 on weekdays.',
  ],
  [
    'How long is the warranty?',
    'The warranty lasts 24 months.',
    'The warranty lasts 36 months.',
    'The warranty lasts 24 months.',
  ],
  [
    'Can I change my address?',
    'You can change the address until the order ships.',
    'You can change the address until the order ships.',
    'Until the order ships, you can change the address.',
  ],
] as const;

const RUNS = [
  { name: 'support-small', outputs: CASES.map(([, , output]) => ({ output })) },
  { name: 'support-large', outputs: CASES.map(([, , , output]) => ({ output })) },
];

/** Makes whatever is missing of a suite with two runs, which the real scorer scores. */
export async function ensureDemoSuite(client: Client, folders: Folders, signal: AbortSignal): Promise<void> {
  const definition = { name: NAME, scoring_method: { name: 'hallucination', config: {} } } as const;
  const cases = CASES.map(([input, context]) => ({ input, context }));
  const existing = (await allSuites(client)).find(({ name }) => name === NAME);
  const suite = existing ?? (await createSuite(client, definition, cases));
  const stored = await runsIn(client, suite);
  for (const { name, outputs } of RUNS) {
    if (stored.some((run) => run.name === name)) continue;
    const journal = new Journal(folders, [suite.id, name]);
    await runSuite(client, suite, await allCases(client, suite), {
      name,
      modelName: name,
      outputs,
      journal,
      signal,
      concurrency: 1,
      onProgress: () => undefined,
    });
  }
}
