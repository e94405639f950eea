import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { hashOf } from '../../src/service/identity/keys.ts';
import { hashPassword } from '../../src/service/identity/passwords.ts';
import { isPostgres } from '../../src/store/location.ts';
import { migrate, SCHEMA_VERSION } from '../../src/store/migrate.ts';
import { openPostgres } from '../../src/store/postgres/open.ts';
import { openSqlite } from '../../src/store/sqlite/open.ts';
import { freshDatabase, servedService } from '../support/service.ts';
import { PASSWORD, tokensOf } from '../support/sign-in.ts';

const id = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
const ORG = '(select id from organisations)';
const SCHEMA = { output_type: 'custom', attributes: [{ name: 'a', role: 'input', kind: 'numeric' }], classes: [] };

/** Rows as the version that brought each table wrote them. A store is made by going through the versions in turn. */
const WRITTEN: Record<number, string[]> = {
  1: [
    `insert into tasks values ('${id(1)}', 1, 'old task', 5, 5, 0, 0, null)`,
    `insert into rules values ('${id(2)}', 1, '${id(1)}', 'Words', 'KeywordRule', 1, 1, '{"keywords":["bad"]}', 5, 5)`,
    `insert into task_rules values ('${id(1)}', '${id(2)}', 1)`,
    `insert into inferences (position, id, short_id, project, change, created_at, updated_at, task_id, prompt_id, prompt_result, prompt_created_at, prompt_updated_at, response_result, prompt)
      values (5242880, '${id(3)}', '00000003', 1, 1, 5, 5, '${id(1)}', '${id(4)}', 'Fail', 5, 5, '', 'a bad old prompt')`,
    `insert into rule_results values (5242880, 0, 0, 1, '${id(2)}', 'Words', 'KeywordRule', 'task', 'Fail', 1, null, 0, null)`,
    "update counters set value = 1 where name = 'change'",
    `insert into api_keys values ('${id(5)}', ${ORG}, '${hashOf('old-key')}', 'old', '["TASK-ADMIN"]', 5, null)`,
  ],
  2: [
    `insert into users values ('${id(6)}', ${ORG}, 'old@example.com', 'A', 'B', '["ORG-AUDITOR"]', '${await hashPassword(PASSWORD)}', 0, 5)`,
  ],
  6: [
    `insert into suites (id, project, name, scoring_method, cases, created_at) values ('${id(7)}', 1, 'old suite', '{"name":"exact_match","config":{}}', 0, 5)`,
  ],
  7: [
    `insert into models values ('${id(8)}', 1, 'old model', 5, '${JSON.stringify({ name: 'old model', ingestion_type: 'batch', schema: SCHEMA })}', '{"enrichments":{}}', null)`,
  ],
};

test.each(Array.from({ length: SCHEMA_VERSION }, (_, at) => at + 1))(
  'a store of version %i opens whole, in the default organisation',
  async (version) => {
    const database = await freshDatabase();
    const old = await (isPostgres(database) ? openPostgres : openSqlite)(database);
    for (let step = 1; step <= version; step++) {
      await migrate(old, step);
      for (const statement of WRITTEN[step] ?? []) await sql.raw(statement).execute(old.db);
    }
    await old.db.destroy();
    const service = await servedService({ database });
    const get = async (path: string, key = 'old-key') => (await service.request('GET', path, { key })).body;
    expect(await get('/users/me')).toMatchObject({
      roles: ['TASK-ADMIN'],
      project: { organisation_name: 'Default', is_default: true },
    });
    expect((await get('/api/v2/inferences/query?search=old')).inferences).toMatchObject([
      {
        task_name: 'old task',
        inference_prompt: { message: 'a bad old prompt', prompt_rule_results: [{ name: 'Words', result: 'Fail' }] },
      },
    ]);
    expect(
      (await service.request('POST', `/api/v2/tasks/${id(1)}/validate_prompt`, { body: { prompt: 'bad' } })).body
        .rule_results,
    ).toMatchObject([{ result: 'Fail' }]);
    if (version >= 2)
      expect((await get('/users/me', (await tokensOf(service, 'old')).access_token)).roles).toEqual(['ORG-AUDITOR']);
    expect(JSON.stringify(await get('/api/handrail/v1/bench/suites')).includes('old suite')).toBe(version >= 6);
    expect(await get('/api/handrail/v1/models')).toHaveLength(version >= 7 ? 1 : 0);
    await service.close();
  },
);
