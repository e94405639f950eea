import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { validateStateless } from '../../api/inferences/validation.ts';
import type { RuleDraft } from '../../api/tasks/new-rule.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { createDefaultRule, createTaskRule, deleteDefaultRule, deleteTaskRule } from '../../api/tasks/rules.ts';
import type { Client } from '../../client/client.ts';
import { AnswerError } from '../../client/errors.ts';
import { InputError } from '../../errors/input-error.ts';
import { isDefault, type RuleField } from '../../rule-types/field.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { callsIn } from '../../text/tool-calls.ts';
import { t } from '../../text/translate.ts';
import { requireUnderstood } from './arthur-refusal.ts';

/** Whose rules are meant: one task's, or with null the default rules. */
export type RuleOwner = string | null;

export async function createRule(
  client: Client,
  owner: RuleOwner,
  body: RuleDraft,
  signal?: AbortSignal,
): Promise<Rule> {
  await requireUnderstood(client, body);
  return owner === null
    ? client.call(createDefaultRule, { body }, signal)
    : client.call(createTaskRule, { params: { task_id: owner }, body }, signal);
}

export function deleteRule(
  client: Client,
  owner: RuleOwner,
  rule_id: string,
  signal?: AbortSignal,
): Promise<undefined> {
  return owner === null
    ? client.call(deleteDefaultRule, { params: { rule_id } }, signal)
    : client.call(deleteTaskRule, { params: { task_id: owner, rule_id } }, signal);
}

/** Checks a text against an unsaved rule. Nothing is stored. */
export async function tryRule(
  client: Client,
  rule: RuleDraft,
  sample: { text: string; context?: string },
  signal?: AbortSignal,
): Promise<RuleResult> {
  await requireUnderstood(client, rule);
  if (describeRuleType(rule.type).readsToolCalls && callsIn(sample.text).length === 0)
    throw new InputError(t('Write a tool call, such as: {{example}}', { example: 'refund({"amount": 5})' }));
  const body = { [rule.apply_to_prompt ? 'prompt' : 'response']: sample.text, context: sample.context, checks: [rule] };
  const [result] = (await client.call(validateStateless, { body }, signal)).results;
  if (!result) throw new AnswerError('The server answered without a result for the rule.');
  return result;
}

export function byName(rules: readonly Rule[]): Rule[] {
  const key = (rule: Rule) => rule.name.toLowerCase();
  return rules.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
}

/** A rule's settings as text, one entry for each value. */
export function settingsOf(rule: Rule): { field: RuleField; entries: string[] }[] {
  return describeRuleType(rule.type).fields.map((field) => {
    const stored = rule.config?.[field.key];
    const values = [field.kind === 'fraction' && isDefault(field, stored) ? field.default : (stored ?? [])].flat();
    return {
      field,
      entries: values.map((value) => (typeof value === 'object' ? `${value.result}: ${value.example}` : String(value))),
    };
  });
}
