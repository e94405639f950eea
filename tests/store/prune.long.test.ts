import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { seeded } from '../../src/monitoring/frame.ts';
import { importInferences as importing } from '../../src/store/inferences/import.ts';
import { prune } from '../../src/store/inferences/prune.ts';
import { findInferences } from '../../src/store/inferences/query.ts';
import { recordPrompt } from '../../src/store/inferences/record.ts';
import { indexSome } from '../../src/store/inferences/search-index.ts';
import { isPostgres } from '../../src/store/location.ts';
import { runLongWrite } from '../../src/store/long-writes/long-write.ts';
import { soundness } from '../../src/store/sqlite/open.ts';
import { Store } from '../../src/store/store.ts';
import { importInferences } from '../../src/workflows/inferences/import.ts';
import { logged } from '../support/inferences.ts';
import { scratchFolder } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';
import { embeddedClient, freshDatabase, storedText } from '../support/service.ts';

const OLD = Date.now() - 100 * 86_400_000;

async function traces(database: string) {
  const texts = isPostgres(database)
    ? await Promise.all(
        ['inferences', 'rule_results', 'feedback', 'conversations', 'audit_entries', 'batch_chunks'].map((table) =>
          storedText(database, table),
        ),
      )
    : [database, `${database}-wal`].filter(existsSync).map((path) => readFileSync(path, 'latin1'));
  // The text index keeps runs of three letters.
  return texts.join().match(/qzx\w*/g) ?? [];
}

async function filled(row) {
  const database = await freshDatabase();
  await importInferences(
    await embeddedClient(database),
    Array.from({ length: 1200 }, (_, at) => logged(at % 2 ? row : { prompt: `stays ${at}` })),
  );
  return database;
}

test("a user's text leaves the bytes of the store, with its matches, context, feedback and index", async () => {
  const database = await filled({
    user_id: 'qzxuser',
    prompt: 'qzxprompt',
    response: 'qzxresponse',
    context: 'qzxcontext',
  });
  const { given, handrail } = await servedShell({ database });
  await given('task create t', 'rule add t --name r --type regex --pattern "q.x\\w+"');
  const { inference_id } = (
    await handrail('validate --task t --prompt qzxmatch --response qzxlater --user qzxuser --json')
  ).json;
  await given(`inference feedback ${inference_id} --down --reason qzxreason`);
  expect(await traces(database)).toEqual(
    expect.arrayContaining([expect.stringContaining('qzxreason'), expect.stringContaining('qzxmatch')]),
  );
  expect((await handrail('inference prune --user qzxuser')).code).toBe(2);
  expect([
    (await handrail('inference prune --user qzxuser --dry-run --json')).json,
    (await handrail('inference prune --user qzxuser --yes --json')).json,
  ]).toEqual([{ removed: 601 }, { removed: 601 }]);
  expect([await traces(database), (await handrail('inference list --search stays --all --json')).json.length]).toEqual([
    [],
    600,
  ]);
  await given('chat qzxtitle', 'inference prune --older-than 2200-01-01 --yes');
  expect(await traces(database)).toEqual([]);
});

test('no copy stays where pages were rearranged, and the rest of the store is sound', async () => {
  const database = await freshDatabase();
  const random = seeded('scraps');
  const root = await Store.open(database, { threads: true });
  const store = root.within(root.defaultScope);
  // Rows of mixed lengths that come out of order make SQLite move them between pages.
  const rows = Array.from({ length: 3000 }, (_, at) => {
    const word = at % 10 === 0 ? 'qzxgone' : 'stays';
    const prompt = `${word} `.repeat(1 + Math.floor(random() * 150));
    return logged({ at: OLD + Math.floor(random() * 1e6), user_id: word, conversation_id: `${word}${at}`, prompt });
  });
  await runLongWrite(store, importing([rows]));
  while (store.kind === 'sqlite' && !(await store.write(({ db }) => indexSome(db))).done);
  let pruned = false;
  const pruning = prune(store, { user_id: 'qzxgone' }).finally(() => {
    pruned = true;
  });
  let validated = 0;
  for (; !pruned; validated++) await recordPrompt(store, logged({ prompt: 'stays too' }));
  expect(await pruning).toBe(300);
  const { count } = await findInferences(store, {
    search: 'stays',
    sort: 'asc',
    page: 0,
    page_size: 1,
    include_count: true,
  });
  expect(count).toBe(2700 + validated);
  await root.close();
  expect(await traces(database)).toEqual([]);
  if (store.kind === 'sqlite') expect(await soundness(database)).toBe('ok');
});

test('the retention setting removes what is older', async () => {
  const database = await filled({ at: OLD, prompt: 'qzxold' });
  const { handrail } = await servedShell({
    database,
    env: { HANDRAIL_HOME: scratchFolder(), HANDRAIL_RETENTION: '90d' },
  });
  await expect.poll(() => traces(database), { timeout: 30_000, interval: 500 }).toEqual([]);
  expect((await handrail('inference list --all --json')).json).toHaveLength(600);
});
