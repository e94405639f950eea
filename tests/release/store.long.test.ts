import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { programEnv, runProgram } from '../support/program.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { freshDatabase } from '../support/service.ts';
import { tokensOf } from '../support/sign-in.ts';
import { CONNECTOR_SECRET, REPEATED_PROMPT } from './fill-store.ts';
import { expectStillPrinted, RELEASES, turnClockTo } from './pinned.ts';
import { SEARCHES } from './questions.ts';
import { homeWithStore, secretKeyOf, servedStore, serving } from './stores.ts';

describe.each(RELEASES)('what release $version stored', (release) => {
  const answers = release.json('answers');
  const { keys, repeated } = release.json('kept');
  beforeAll(() => turnClockTo(release));

  async function expectAnswers(handrail, questions: string[]) {
    for (const question of questions) expectStillPrinted(question, answers[question], await handrail(question));
  }

  test('every recorded value is still printed', async () => {
    await expectAnswers((await servedStore(release)).handrail, Object.keys(answers));
  });

  test('the embedded service opens the store, and its sealed secret', async () => {
    const { handrail } = shell({ HANDRAIL_HOME: homeWithStore(release) });
    await expectAnswers(handrail, ['task list --json', 'inference export --format jsonl', ...SEARCHES]);
    expect((await handrail('connector secret bucket')).out).toContain(CONNECTOR_SECRET);
  });

  test('keys, the password and the sealed secret still work, and a revoked key does not', async () => {
    const service = await servedStore(release);
    const { access_token } = await tokensOf(service, 'ada');
    for (const key of [keys.active, keys.serviceAccount, access_token])
      await expectAnswers(service.holding(key), ['rule list --default --json']);
    expect((await service.holding(keys.revoked)('task list')).code).toBe(4);
    expect((await service.holding(keys.serviceAccount)('task create forbidden')).code).toBe(4);
    expect((await service.handrail('connector secret bucket')).out).toContain(CONNECTOR_SECRET);
  });

  test('a repeated call gets its first answer, and the old rules check new text that search then finds', async () => {
    const { request, handrail } = await servedStore(release);
    const again = await request('POST', repeated.path, {
      key: keys.active,
      headers: repeated.headers,
      body: REPEATED_PROMPT,
    });
    expect(again.body).toMatchObject(repeated.answer);

    const added = await handrail('validate --task support-bot --prompt "机密文件 sk-abcdefghijklmnopqrstuvwx" --json');
    expect(added.json.result).toBe('Fail');
    const [old] = JSON.parse(answers['inference list --search 机密文件 --json']);
    const found = await handrail('inference list --search 机密文件 --json');
    expect(found.json.map(({ id }) => id)).toEqual([added.json.inference_id, old.id]);

    const reply = await handrail('chat "What is the refund window?" --conversation refunds');
    expect(reply.out).toContain('30 days');
  });

  test('the backup restores', async () => {
    const database = await freshDatabase();
    const backup = scratchFile('backup.db', release.file('backup.db'));
    const words = ['db', 'restore', backup, '--database', database, '--yes'];
    const restored = await runProgram(words, programEnv(scratchFolder()));
    expect(restored.code, restored.err).toBe(0);
    await expectAnswers((await serving(release, database, secretKeyOf(release))).handrail, Object.keys(answers));
  });

  test('the export imports', async () => {
    const { handrail } = await serving(release, await freshDatabase());
    const exported = scratchFile('log.jsonl', answers['inference export --format jsonl']);
    expect((await handrail(['inference', 'import', exported])).code).toBe(0);
    await expectAnswers(handrail, ['inference export --format jsonl']);
  });

  test('the policies mean what they meant', async () => {
    const { handrail } = await servedStore(release);
    const exported = { input: String(release.file('policy.yaml')) };
    const plan = await handrail('policy plan -f - --prune --prune-tasks --prune-defaults --exit-code', exported);
    expect(plan.code, plan.out + plan.err).toBe(0);
    const tested = await handrail('policy test -f -', { input: String(release.file('policy-with-tests.yaml')) });
    expect(tested.code, tested.out + tested.err).toBe(0);
  });

  test("a user's settings, profiles, credentials and chosen project still hold", async () => {
    const service = await servedStore(release);
    const recorded = release.json('home');
    const moved = (text: string) => text.replaceAll(recorded.url, service.url);
    const { handrail, home } = shell();
    for (const [name, text] of Object.entries(recorded.files)) {
      mkdirSync(dirname(join(home, name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(home, name), moved(text), { mode: 0o600 });
    }
    for (const [question, answer] of Object.entries(recorded.answers))
      expectStillPrinted(question, moved(answer), await handrail(question));
  });
});
