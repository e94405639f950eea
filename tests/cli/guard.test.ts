import { expect, test } from 'vitest';
import { connect } from '../../src/index.ts';
import { shell } from '../support/cli.ts';
import { engineLike } from '../support/engine-like.ts';
import { calling } from '../support/guard.ts';
import { later, scratchFile } from '../support/scratch.ts';
import { servedShell } from '../support/served-shell.ts';
import { ADMIN_KEY } from '../support/service.ts';

const CONTACT = 'rule add bot --name Contact --type pii --preset identifiers --action mask';
const policy = (task: string) => scratchFile('policy.yaml', `version: 1\ntasks: [{ name: bot, ${task} }]`);

async function servedBot(...commands: string[]) {
  const served = await servedShell();
  await served.given('task create bot', ...commands);
  const client = connect({ url: served.service.url, apiKey: ADMIN_KEY });
  later(client.close);
  return { ...served, client, id: (await served.handrail('task view bot --json')).json.id };
}

test('validate masks, a dry run stores nothing, and the log can be filtered by Masked', async () => {
  const { handrail, given } = shell();
  await given('task create bot', CONTACT, 'validate --task bot --prompt Hello');
  const dry = await handrail('validate --task bot --prompt "Ask bob@corp.io" --dry-run --read-only --json');
  expect([dry.code, dry.err]).toEqual([0, '']);
  expect(dry.json).toMatchObject({ inference_id: null, result: 'Pass', prompt: 'Ask <EMAIL_ADDRESS_1>' });
  expect((await handrail('validate --task bot --prompt ann@corp.io')).out).toContain('\tMasked\t');
  expect((await handrail('inference list --result Pass --json')).json).toHaveLength(2);
  const masked = (await handrail('inference list --result Masked --json')).json;
  expect(masked.map((row) => row.inference_prompt.message)).toEqual(['ann@corp.io']);
  await given('rule edit bot Contact --confidence 0.6');
  expect((await handrail('rule view bot Contact --json')).json.action).toBe('mask');
  await given('rule edit bot Contact --action block');
  expect((await handrail('validate --task bot --prompt ann@corp.io')).code).toBe(3);
});

test('rules that only observe, or only read responses, stop nothing and are not called missing', async () => {
  const { handrail, given, client, id } = await servedBot();
  const verdict = async () => (await client.checkPrompt(id, { prompt: 'acme' })).result;
  expect(await verdict()).toBe('Skipped');
  await given('rule add bot --name Late --type keyword --keyword acme --apply-to response');
  expect(await verdict()).toBe('Pass');
  expect(await handrail('validate --task bot --prompt acme')).toMatchObject({
    code: 5,
    err: expect.stringContaining("None of the task's rules applies"),
  });
  await given('rule add bot --name Watch --type keyword --keyword acme --observe');
  expect(await verdict()).toBe('Pass');
  for (const flag of ['', ' --dry-run']) {
    const { code, err } = await handrail(`validate --task bot --prompt acme${flag}`);
    expect([code, err]).toEqual([0, expect.stringContaining('only observe')]);
  }
});

test('messages beside a prompt are not dropped in silence', async () => {
  const { handrail, client, id } = await servedBot();
  const answer = await client.checkPrompt(id, { prompt: 'Hi', messages: [{ role: 'user', content: 'Hi' }] });
  expect(answer.warning).toContain('/guard');
  expect((await handrail(`inference view ${answer.inference_id}`, { tty: true })).out).toMatch(/Unchecked.*messages/);
});

test('task edit changes only what it is given, and refuses a taken name', async () => {
  const { handrail, given } = shell();
  await given('task create bot', 'task create other', 'task edit bot --log none --no-restore');
  const { json } = await handrail('task edit bot --name help --on-unavailable allow --json');
  expect(json).toMatchObject({ name: 'help', log: 'none', restore: false, on_unavailable: 'allow' });
  expect((await handrail('task edit help --name other')).err).toContain('already exists');
  expect((await handrail('task edit help')).code).toBe(2);
});

test('a policy plans, applies and exports actions, settings and a tools rule', async () => {
  const { handrail, given } = shell();
  const rules = `rules: [{ name: C, type: pii, action: mask }, { name: T, type: tools, allow: [find, 'get_*'] }]`;
  const tests = `tests: [{ response: 'rm()', expect: fail, rules: [T] }, { response: 'get_a({})', expect: pass }]`;
  const file = policy(`log: masked, restore: false, ${rules}, ${tests}`);
  await given(`policy apply -f ${file}`);
  expect((await handrail(`policy test -f ${file}`)).code).toBe(0);
  const exported = (await handrail('policy export')).out;
  expect(exported).toMatch(/log: masked\n +restore: false.*action: mask.*allow: \[find, get_\*\]/s);
  expect((await handrail(`policy plan -f ${scratchFile('again.yaml', exported)}`)).out).toContain('No changes');

  const changed = policy(`log: full, ${rules}`);
  expect((await handrail(`policy plan -f ${changed}`)).out).toMatch(
    /update task "bot"\n- +log: "masked"\n\+ +log: "full"/,
  );
  await given(`policy apply -f ${changed}`);
  const { json } = await handrail('task view bot --json');
  expect([json.log, json.restore]).toEqual([undefined, false]);
  const wrong = policy('rules: [{ name: Tone, type: toxicity, action: mask }]');
  expect((await handrail(`policy plan -f ${wrong}`)).err).toMatch(/policy.yaml.*Toxicity rules cannot mask/);
});

test('a back-test replays masks and tool calls, and counts a row that was logged masked as unavailable', async () => {
  const { handrail, given, client } = await servedBot('rule add bot --name Keep --type keyword --keyword zebra');
  const ask = async (prompt, response = 'Fine') => (await client.guard('bot', { prompt, response })).inference_id;
  const mail = await ask('ann@corp.io');
  const removal = await ask('Go', calling('rm', '{\n"path": "/"}'));
  await ask('Hello', 'rm()');
  await given('task edit bot --log masked');
  await ask('zebra bob@corp.io');
  const rules =
    'rules: [{ name: C, type: pii, preset: identifiers, action: mask }, { name: T, type: tools, deny: rm }]';
  expect((await handrail(`policy backtest -f ${policy(rules)} --json`)).json).toMatchObject({
    checked: 4,
    unavailable: 1,
    newly_failing: [{ inference_id: removal, rules: ['T'] }],
    newly_masked: [{ inference_id: mail, rules: ['C'] }],
    newly_passing: [],
  });
  await given(`policy apply -f ${policy(rules)}`);
  expect((await handrail(`inference recheck ${removal}`)).code).toBe(3);
  expect((await handrail(`inference recheck ${mail}`)).out).toContain('Masked');
  expect((await client.guard('bot', { response: calling('rm', '{}') })).action).toBe('block');
});

test('a back-test says what would no longer be masked', async () => {
  const { handrail, client } = await servedBot('rule add bot --name C --type pii --preset identifiers --action mask');
  await client.guard('bot', { prompt: 'ann@corp.io' });
  const { code, out } = await handrail(
    `policy plan -f ${policy('rules: []')} --prune --backtest --max-newly-passing 0`,
  );
  expect([code, out]).toEqual([3, expect.stringContaining('1 no longer masked')]);
});

test('an export and its import keep what the guard logged, and a redacted one hides it', async () => {
  const { handrail, client } = await servedBot(CONTACT);
  await client.guard('bot', {
    messages: [{ role: 'user', content: [{ type: 'file' }, { type: 'text', text: 'Mail her' }] }],
    response: calling('mail', '{"to": "ann\\u0040corp.io"}'),
    usage: { prompt_tokens: 1, completion_tokens: 2 },
    metadata: { who: 'ann@corp.io' },
  });
  const exported = await handrail('inference export');
  const other = shell();
  await other.given(`inference import ${scratchFile('log.jsonl', exported.out)}`);
  expect((await other.handrail('inference export --result Masked')).json).toEqual(exported.json);
  expect((await handrail('inference export --redact')).out).not.toContain('corp.io');
});

test('an Arthur engine is refused what it lacks before anything changes, and still has a dry run', async () => {
  const engine = await engineLike();
  const { handrail, given } = shell({ HANDRAIL_URL: await engine.listen(), HANDRAIL_API_KEY: 'key' });
  await given('task create bot', 'rule add bot --name Rivals --type keyword --keyword acme');
  const before = engine.changes.length;
  for (const line of [
    'rule add bot --name Mask --type keyword --keyword a --action mask',
    'rule add bot --name Tools --type tools --deny rm',
    'rule edit bot Rivals --action mask',
    'task edit bot --log none',
    `policy apply -f ${policy('log: none')}`,
  ]) {
    expect(await handrail(line), line).toMatchObject({ code: 2, err: expect.stringContaining('This server has no') });
  }
  expect((await handrail('validate --task bot --prompt acme --dry-run')).code).toBe(3);
  expect([engine.changes.length, (await handrail('inference list --json')).json]).toEqual([before, []]);
});
