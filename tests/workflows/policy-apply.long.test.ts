import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeTaskRules } from '../../src/api/tasks/rule-changes.ts';
import { applyPlan } from '../../src/workflows/policy/apply.ts';
import { changesIn } from '../../src/workflows/policy/changes.ts';
import { planFor } from '../../src/workflows/policy/plan.ts';
import { parsePolicy } from '../../src/workflows/policy/policy.ts';
import { readServer } from '../../src/workflows/policy/server-state.ts';
import { policyOf, policyYaml } from '../../src/workflows/policy/written.ts';
import { engineLike } from '../support/engine-like.ts';
import { embeddedClient, keywordRule, taskWith } from '../support/service.ts';

const PRUNE = { prune: true, pruneTasks: true, pruneDefaults: true };
const planOf = async (client, policy, pruning = {}) =>
  planFor(
    parsePolicy(typeof policy === 'string' ? policy : JSON.stringify({ version: 1, ...policy }), 'p'),
    await readServer(client),
    pruning,
  );
async function apply(client, policy, { ruleCacheSeconds = 0, ...care } = {}, pruning = {}) {
  const plan = await planOf(client, policy, pruning);
  return applyPlan(client, { ...plan, server: { ...plan.server, ruleCacheSeconds } }, care);
}
const words = (name, ...keywords) => ({ name, type: 'keyword', keywords });

const check = fc.oneof(
  fc.record({
    type: fc.constant('keyword'),
    keywords: fc.shuffledSubarray(['no', '007', 'a: b', '#\u202e'], { minLength: 1 }),
  }),
  fc.record(
    {
      type: fc.constant('toxicity'),
      threshold: fc.constantFrom(0, 0.5, 0.7),
      apply_to: fc.constantFrom(['prompt'], ['response', 'prompt']),
    },
    { requiredKeys: ['type'] },
  ),
  fc.record(
    { type: fc.constant('pii'), confidence: fc.constantFrom(0, 0.5, 0.9), allow: fc.shuffledSubarray(['a, b', 'c']) },
    { requiredKeys: ['type'] },
  ),
);
const named = (names, rest) =>
  fc
    .shuffledSubarray(names)
    .chain((chosen) => fc.tuple(...chosen.map((name) => rest.map((more) => ({ name, ...more })))));
const anyPolicy = named(['x', 'y'], check).chain((default_rules) =>
  fc.record({
    default_rules: fc.constant(default_rules),
    tasks: named(
      ['a', 'b'],
      fc.record(
        {
          rules: named(
            ['r', 's', 'x'],
            fc.tuple(check, fc.boolean()).map(([rule, enabled]) => ({ ...rule, enabled })),
          ),
          disabled_default_rules: fc.subarray(default_rules.map(({ name }) => name)),
        },
        { requiredKeys: ['rules'] },
      ),
    ),
  }),
);

test('on our service: apply then plan is empty, and so is the plan of an export', async () => {
  const client = await embeddedClient();
  await fc.assert(
    fc.asyncProperty(anyPolicy, fc.boolean(), async (policy, prune) => {
      await apply(client, policy, {}, prune ? PRUNE : {});
      expect(changesIn(await planOf(client, policy, prune ? PRUNE : {}))).toEqual([]);
      expect(changesIn(await planOf(client, policyYaml(policyOf(await readServer(client))), PRUNE))).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test('on an engine: a run that is cut off anywhere is finished by the next, with the same outcome as on our service', async () => {
  const [engine, ours] = [await engineLike(), await embeddedClient()];
  await fc.assert(
    fc.asyncProperty(anyPolicy, fc.nat(8), fc.boolean(), async (policy, calls, prune) => {
      const pruning = prune ? PRUNE : {};
      engine.breakAfter = engine.changes.length + calls;
      await apply(engine.client, policy, {}, pruning).catch((error) => expect(error.message).toContain('broke'));
      engine.breakAfter = Number.POSITIVE_INFINITY;
      await apply(engine.client, policy, {}, pruning);
      await apply(ours, policy, {}, pruning);
      expect(changesIn(await planOf(engine.client, policy, pruning))).toEqual([]);
      expect(changesIn(await planOf(engine.client, policyOf(await readServer(ours)), PRUNE))).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test('on an engine, old rules go only once its memory of the task has passed, and that is waited out once', async () => {
  const engine = await engineLike();
  const policy = (word) => ({ tasks: ['a', 'b'].map((name) => ({ name, rules: [words('r', word)] })) });
  await apply(engine.client, policy('old'));
  engine.changes.length = 0;
  const countdown = [];
  await apply(engine.client, policy('new'), { ruleCacheSeconds: 0.2, onWait: (seconds) => countdown.push(seconds) });
  expect(engine.changes.map(({ call }) => call)).toEqual(['POST rules', 'POST rules', 'DELETE rules', 'DELETE rules']);
  expect([engine.changes[2].at - engine.changes[1].at >= 200, countdown[0]]).toEqual([true, 1]);
});

test("an engine's cap needs --allow-gap, and what it cannot do is refused before any change", async () => {
  const engine = await engineLike();
  const policy = (hint, names = ['a', 'b', 'c']) => ({
    tasks: [
      {
        name: 't',
        rules: names.map((name) => ({
          name,
          type: 'sensitive-data',
          examples: [{ example: 'x', result: true }],
          hint: name === 'a' ? hint : 'same',
        })),
      },
    ],
  });
  await apply(engine.client, policy('old'));
  engine.changes.length = 0;
  await expect(apply(engine.client, policy('new'))).rejects.toThrow('--allow-gap');
  await expect(apply(engine.client, policy('old', ['a', 'b', 'c', 'd']), { allowGap: true })).rejects.toThrow(
    'more than the 3',
  );
  await expect(
    apply(engine.client, { tasks: [{ name: 'u', rules: [{ ...words('r', 'x'), observe: true }] }] }),
  ).rejects.toThrow('no observe mode');
  expect(engine.changes).toEqual([]);
  await apply(engine.client, policy('new'), { allowGap: true });
  expect(engine.changes.map(({ call }) => call)).toEqual(['DELETE rules', 'POST rules']);
});

test('a default rule that changes keeps its opt-outs, in tasks that the file does not name too', async () => {
  for (const client of [await embeddedClient(), (await engineLike()).client]) {
    await apply(client, {
      default_rules: [words('d', 'old')],
      tasks: [{ name: 'off', disabled_default_rules: ['d'] }, { name: 'on' }],
    });
    await apply(client, { default_rules: [words('d', 'new')] });
    expect(policyOf(await readServer(client))).toMatchObject({
      default_rules: [{ keywords: ['new'] }],
      tasks: [{ disabled_default_rules: ['d'] }, { disabled_default_rules: [] }],
    });
  }
});

test('repeated names export and plan cleanly, and are never guessed between or made', async () => {
  const client = await embeddedClient();
  await taskWith(client, 'twin', keywordRule('r', 'a'), keywordRule('r', 'b'));
  await taskWith(client, 'twin');
  expect(changesIn(await planOf(client, policyOf(await readServer(client)), PRUNE))).toEqual([]);
  await expect(planOf(client, { tasks: [{ name: 'twin' }] })).rejects.toThrow('2 tasks are named "twin"');
  await expect(planOf(client, { tasks: [{ name: 'new', rules: [words('r', 'a'), words('r', 'b')] }] })).rejects.toThrow(
    'two rules here',
  );
});

test("a task's changes are stored together or not at all", async () => {
  const client = await embeddedClient();
  const body = {
    task: { name: 't' },
    add: [{ rule: keywordRule('r', 'a') }],
    remove: ['00000000-0000-4000-8000-000000000000'],
  };
  await expect(client.call(changeTaskRules, { body })).rejects.toThrow('not associated');
  expect((await readServer(client)).tasks).toEqual([]);
});
