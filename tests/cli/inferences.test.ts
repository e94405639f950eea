import { parse } from 'csv-parse/sync';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { shell } from '../support/cli.ts';
import { logged } from '../support/inferences.ts';
import { offsetServer } from '../support/offset-server.ts';
import { ROOT } from '../support/program.ts';
import { scratchFile } from '../support/scratch.ts';

async function guarded() {
  const session = shell();
  await session.given(
    'task create t',
    'rule add t --name Cards --type pii --disable-entity DATE_TIME',
    'rule add t --name Rivals --type keyword --keyword Acme --apply-to response',
  );
  return session;
}

describe('validate', () => {
  test('prints the verdict and exits by it', async () => {
    const { handrail, given } = await guarded();
    const failed = await handrail('validate --task t --prompt hi --response "Try Acme" --json');
    expect(Object.keys(failed.json)).toEqual(['inference_id', 'result', 'prompt_results', 'response_results']);
    expect([failed.code, failed.json.result]).toEqual([3, 'Fail']);
    expect((await handrail('validate --task t --prompt --url')).code).toBe(0);
    expect(
      (await handrail('validate --task t --prompt -', { input: '4111 1111 1111 1111\n', tty: true })).lines,
    ).toEqual(['Result  ✗ Fail', 'Prompt  ✗ Fail  Cards: CREDIT_CARD 4111 1111 1111 1111']);
    await given('rule add t --name Grounded --type hallucination', 'task create bare');
    expect((await handrail('validate --task t --prompt hi --response ok')).code).toBe(5);
    expect(await handrail('validate --task bare --prompt hi')).toMatchObject({
      code: 5,
      err: expect.stringContaining('No rules configured'),
    });
  });

  test('a file gives one result for each row, in order', async () => {
    const { handrail } = await guarded();
    const { code, json, err } = await handrail(`validate --task t --file ${ROOT}examples/prompts.csv --json`);
    expect([code, json.map(({ result }) => result)]).toEqual([3, ['Pass', 'Fail', 'Fail', 'Fail', 'Pass']]);
    expect(err).toBe('Logged 5 of 5 rows (2 Pass, 3 Fail) on local.\n');
  });

  test('a bad row is named by line, and nothing is logged', async () => {
    const { handrail } = await guarded();
    const file = scratchFile('rows.jsonl', '{"prompt":"fine"}\n{"promt":"typo"}\n');
    expect(await handrail(`validate --task t --file ${file}`)).toMatchObject({
      code: 2,
      out: '',
      err: expect.stringContaining('line 2: no prompt'),
    });
    expect((await handrail('inference list --json')).json).toEqual([]);
  });
});

describe('inference', () => {
  test('list filters, limits and says when there is more', async () => {
    const { handrail, given } = await guarded();
    await given(`validate --task t --file ${ROOT}examples/prompts.csv`);
    const users = async (flags) => (await handrail(`inference list --jq ".[].user_id" ${flags}`)).lines.sort();
    expect(await users('--rule-status fail')).toEqual(['user-12', 'user-13', 'user-14']);
    expect(await users('--rule-type keyword --rule-status Fail')).toEqual(['user-13']);
    expect(await users('--rule Cards --rule-status Fail --task t --range today')).toEqual(['user-12', 'user-14']);
    expect(await users('--search GRÖßE --result Pass --since 1h')).toEqual(['user-15']);
    expect(await users('--until 2020-01-01')).toEqual([]);
    expect((await handrail('inference list --limit 4')).err).toMatch(/first 4; there are more/);
    expect((await handrail('inference list --limit 5')).err).toBe('');
    expect(await handrail('inference list --since 03/04/2026')).toMatchObject({
      code: 2,
      err: expect.stringContaining('ambiguous'),
    });
    expect((await handrail(['inference', 'list', '--user', ''])).code).toBe(2);
  });

  test('view and feedback take a short id', async () => {
    const { handrail } = await guarded();
    const id = (await handrail('validate --task t --prompt hi --json')).json.inference_id;
    expect(
      (await handrail(`inference feedback ${id.slice(-8)} --down --reason "too short" --target prompt --json`)).json,
    ).toMatchObject({ score: 0, target: 'prompt_results' });
    expect((await handrail(`inference view ${id.slice(-8)}`)).lines).toEqual(
      expect.arrayContaining([
        `ID\t${id}`,
        'Response\tResponse not received',
        'Feedback\tdown (prompt_results) too short',
      ]),
    );
    expect((await handrail('inference list --feedback down --jq length')).out).toBe('1\n');
  });

  test("users' text stays text in every format", async () => {
    const { handrail, given } = await guarded();
    const prompts = [
      '=cmd|calc\r',
      '\x1b[2J\u202E\x9b機密データ👩‍👩‍👧\tand a long tail that cannot fit in the table\nat all',
    ];
    for (const prompt of prompts) await given(['validate', '--task', 't', '--prompt', prompt]);
    const json = await handrail('inference list --sort asc --json');
    expect(json.json.map((row) => row.inference_prompt.message)).toEqual(prompts);
    const [table, piped] = [await handrail('inference list', { tty: true }), await handrail('inference list')];
    for (const text of [json.out, piped.out, table.lines.join('\n')]) expect(text).not.toMatch(/[\x1b\r\u202E\x9b]/);
    expect(table.out).toContain('\\x1b[2J');
    expect(Math.max(...table.lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
    expect(piped.lines.map((line) => line.split('\t').length)).toEqual([10, 10]);
    const rows = parse((await handrail('inference list --sort asc --format csv')).out, { columns: true });
    expect(rows.map((row) => row.prompt)).toEqual([`'${prompts[0]}`, prompts[1]]);
  });

  test('on a server without our filters they are applied here, never sent', async () => {
    const rows = [
      logged({ prompt: 'a needle' }),
      logged({ prompt: 'hay', promptResults: [['k', 'KeywordRule', 'Fail']] }),
    ];
    const { url, queries } = await offsetServer(rows);
    const { handrail } = shell({ HANDRAIL_URL: url });
    expect((await handrail('inference list --search NEEDLE --jq ".[].id"')).lines).toEqual([rows[0].id]);
    expect((await handrail('inference list --result Fail --rule k --jq ".[].id"')).lines).toEqual([rows[1].id]);
    expect((await handrail(`inference view ${rows[1].id.slice(-8)} --jq .id`)).lines).toEqual([rows[1].id]);
    expect(
      queries
        .flatMap((query) => [...query.keys()])
        .filter((name) => /search|result|rule_name|short_id|cursor/.test(name)),
    ).toEqual([]);
  });
});
