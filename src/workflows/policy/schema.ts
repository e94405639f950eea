import * as z from 'zod';
import { SEVERITIES, TASK_METRICS } from '../../api/alerts/alerts.ts';
import { uuid } from '../../api/fields.ts';
import { LIMITS } from '../../api/limits.ts';
import { BLOCK_OR_ALLOW, LOG_MODES, RULE_ACTIONS } from '../../api/tasks/guarding.ts';
import { STAGES } from '../../api/tasks/stages.ts';
import type { ChoiceField, RuleField } from '../../rule-types/field.ts';
import { describeRuleType, RULE_TYPES, ruleTypeNamed } from '../../rule-types/registry.ts';
import { settingsByName } from '../../rule-types/shared-settings.ts';

// Scalars arrive as the text that was typed, and each field says what it makes of that.
const fromText = <S extends z.ZodType>(convert: (text: string) => unknown, schema: S) =>
  z.preprocess((value) => (typeof value === 'string' ? convert(value) : value), schema);

const flag = fromText(
  (text) => (/^(true|yes|on|false|no|off)$/i.test(text) ? /^(true|yes|on)$/i.test(text) : text),
  z.boolean(),
);
const decimalIn = (text: string) => (/^-?(\d+[.,]?\d*|\.\d+)$/.test(text) ? Number(text.replace(',', '.')) : text);
const fraction = fromText(decimalIn, z.number().min(0).max(1));
const figure = fromText(decimalIn, z.number());
const listOf = <S extends z.ZodType>(item: S) => fromText((text) => [text], z.array(item));
const lowerCase = <const V extends string>(values: readonly V[]) =>
  fromText((text) => text.toLowerCase(), z.enum(values));
const name = z.string().max(LIMITS.nameCharacters);
const text = z.string().min(1).max(LIMITS.statelessCharacters);

const Example = z.strictObject({ example: z.string(), result: flag.describe('true marks it as sensitive') });

/** An option may be written in any case, and with spaces or hyphens for its underscores. */
function optionOf({ options }: ChoiceField): z.ZodType {
  const values = Object.keys(options);
  const folded = (typed: string) => typed.toUpperCase().replace(/[ -]/g, '_');
  return fromText((typed) => values.find((value) => folded(value) === folded(typed)) ?? typed, z.enum(values));
}

function settingSchema(field: RuleField): z.ZodType {
  switch (field.kind) {
    case 'words':
    case 'patterns':
    case 'allowed':
      return listOf(z.string());
    case 'choice':
      return optionOf(field);
    case 'choices':
      return listOf(optionOf(field));
    case 'examples':
      return z.array(Example);
    case 'fraction':
      return fraction;
    case 'text':
      return z.string();
  }
}

/** Every setting under each name that it has: its own in a policy, and the API's. */
export const SETTINGS = settingsByName(({ policyKey, key }) => [policyKey, key]);

const settingSchemas = [...SETTINGS].map(([key, uses]) => {
  const description = uses.map(({ alias, field }) => `${alias}: ${field.label}`).join('; ');
  return [key, settingSchema(uses[0].field).optional().describe(description)];
});

const Rule = z.strictObject({
  name,
  type: fromText(
    (type) => describeRuleType(ruleTypeNamed(type) ?? type).alias,
    z.enum(Object.values(RULE_TYPES).map(({ alias }) => alias)),
  ),
  apply_to: listOf(lowerCase(STAGES)).optional().describe('By default, all that the type allows'),
  action: lowerCase(RULE_ACTIONS).optional().describe('What the guard does with a match; block by default'),
  enabled: flag.optional(),
  observe: flag.optional().describe('Logged, but not counted toward the verdict. Not on an Arthur engine.'),
  ...(Object.fromEntries(settingSchemas) as object),
});
export type WrittenRule = z.output<typeof Rule> & Record<string, unknown>;

const Test = z.strictObject({
  name: name.optional(),
  prompt: text.optional(),
  response: text.optional(),
  context: z.string().max(LIMITS.textCharacters).optional(),
  expect: lowerCase(['pass', 'fail']),
  rules: listOf(name).optional().describe('Each of these must give the expected result; the others are not asked'),
});
export type WrittenTest = z.output<typeof Test>;

const Alert = z.strictObject({
  name: name.regex(/\S/, 'must not be blank'),
  metric: lowerCase(TASK_METRICS),
  rule: name.optional().describe("Narrows the metric to one of the task's rules"),
  above: figure.optional().describe('Fires over this value. A rate is from 0 to 1.'),
  below: figure.optional().describe('Fires under this value'),
  window: z.string().optional().describe('Such as 1h; 7d by default'),
  severity: lowerCase(SEVERITIES).optional(),
  notify_every: z.string().optional().describe('The least time between firings'),
  channels: listOf(name).optional().describe('Names of channels that the server has'),
  enabled: flag.optional(),
});
export type WrittenAlert = z.output<typeof Alert>;

const KEPT = 'Left out, it stays as it is on the server';

const Task = z.strictObject({
  name: name.regex(/\S/, 'must not be blank'),
  id: uuid.optional().describe('Pins the task, where its name is not enough'),
  log: lowerCase(LOG_MODES).optional().describe(`How much text is stored. ${KEPT}`),
  on_unavailable: lowerCase(BLOCK_OR_ALLOW).optional().describe(`What follows when a rule could not run. ${KEPT}`),
  unchecked: lowerCase(BLOCK_OR_ALLOW).optional().describe(`What follows from a part that cannot be read. ${KEPT}`),
  restore: flag.optional().describe(`Whether the gateway puts masked values back into replies. ${KEPT}`),
  disabled_default_rules: listOf(name).optional().describe('Left out, they stay as they are on the server'),
  rules: z.array(Rule).optional(),
  alerts: z.array(Alert).optional().describe('Alert rules. Left out, they stay as they are on the server'),
  tests: z.array(Test).optional(),
});

export const PolicyFile = z.strictObject({
  $schema: z.string().optional(),
  version: fromText(Number, z.literal(1)),
  prune: flag
    .optional()
    .describe("Remove the other rules of this file's tasks, and reset the settings that it leaves out"),
  prune_defaults: flag.optional().describe('Remove the default rules that the policy does not list'),
  default_rules: z.array(Rule.omit({ enabled: true })).optional(),
  tasks: z.array(Task).optional(),
});
export type PolicyFile = z.output<typeof PolicyFile>;

/** The keys that may stand in the mapping at a path. */
export function keysAt(path: readonly PropertyKey[]): string[] {
  const owner = { tasks: Task, alerts: Alert, tests: Test, examples: Example, rules: Rule, default_rules: Rule }[
    String(path.at(-2))
  ];
  return Object.keys((owner ?? PolicyFile).shape);
}

export const policyJsonSchema = (): object => ({
  title: 'Handrail policy',
  ...z.toJSONSchema(PolicyFile, { target: 'draft-7' }),
});
