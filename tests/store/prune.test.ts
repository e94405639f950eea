import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isPostgres } from '../../src/store/location.ts';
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

test('the retention setting removes what is older', async () => {
  const database = await filled({ at: OLD, prompt: 'qzxold' });
  const { handrail } = await servedShell({
    database,
    env: { HANDRAIL_HOME: scratchFolder(), HANDRAIL_RETENTION: '90d' },
  });
  await expect.poll(() => traces(database), { timeout: 30_000, interval: 500 }).toEqual([]);
  expect((await handrail('inference list --all --json')).json).toHaveLength(600);
});
