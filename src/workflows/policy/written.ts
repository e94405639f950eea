import { Document, visit } from 'yaml';
import { changedSettings } from '../../api/tasks/guarding.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { stagesOf } from '../../api/tasks/stages.ts';
import { withoutControls } from '../../formats/json-text.ts';
import { isDefault } from '../../rule-types/field.ts';
import { describeRuleType, ruleTypeNamed } from '../../rule-types/registry.ts';
import type { PolicyFile, WrittenAlert, WrittenRule } from './schema.ts';
import type { ServerState } from './server-state.ts';

export type AnyRule = Pick<
  Rule,
  'name' | 'type' | 'apply_to_prompt' | 'apply_to_response' | 'config' | 'observe' | 'action'
>;

/** A rule as a policy file has it, without what goes without saying. */
export function written(rule: AnyRule, enabled: boolean | null = true): WrittenRule {
  const { alias, fields, stages } = describeRuleType(rule.type);
  const settings = fields.flatMap((field) => {
    const value = rule.config?.[field.key];
    return isDefault(field, value) ? [] : [[field.policyKey, value]];
  });
  return {
    name: rule.name,
    type: alias,
    ...(stagesOf(rule).length < stages.length && { apply_to: stagesOf(rule) }),
    ...Object.fromEntries(settings),
    ...(rule.action === 'mask' && { action: rule.action }),
    ...(enabled === false && { enabled }),
    ...(rule.observe && { observe: true }),
  };
}

/** Equal for two rules that check the same, whatever the order of their lists. Observing is no part of it. */
export function essenceOf(rule: AnyRule): string {
  function entry(key: string, item: unknown): unknown {
    if (typeof item === 'object' && item !== null) return Object.entries(item).sort().join();
    return key === 'allow' ? String(item).trim() : item;
  }
  const parts = Object.entries(written({ ...rule, observe: false }));
  return JSON.stringify(
    parts.map(([key, value]) => [key, [...new Set([value].flat().map((item) => entry(key, item)))].sort()]),
  );
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

const inOrder = <T extends { name: string; id: string }>(items: readonly T[]): T[] =>
  items.toSorted((a, b) => compare(a.name, b.name) || compare(a.id, b.id));

/** A server's tasks and rules as a policy. Rules of a type that we do not know are left out. */
export function policyOf({ tasks, defaults }: ServerState, alertsOf?: (taskId: string) => WrittenAlert[]): PolicyFile {
  const known = (rules: readonly Rule[]) => inOrder(rules.filter(({ type }) => ruleTypeNamed(type)));
  const listed = inOrder(tasks.filter((task) => !task.is_system_task));
  return {
    version: 1,
    default_rules: known(defaults).map((rule) => written(rule)),
    tasks: listed.map(({ id, name, rules, ...settings }) => ({
      name,
      // Only where it is needed, since an id ties the file to one server.
      ...(tasks.filter((other) => other.name.trim() === name.trim()).length > 1 && { id }),
      ...changedSettings(settings),
      disabled_default_rules: [
        ...new Set(
          inOrder(rules).flatMap((rule) => (rule.scope === 'default' && rule.enabled === false ? [rule.name] : [])),
        ),
      ],
      rules: known(rules.filter(({ scope }) => scope !== 'default')).map((rule) => written(rule, rule.enabled)),
      ...(alertsOf && { alerts: alertsOf(id) }),
    })),
  };
}

/** Text that an older YAML reader would take for something else, such as `no`, gets quotes too. */
export function policyYaml(policy: PolicyFile): string {
  const document = new Document(policy, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      const items: unknown[] = list.toJSON();
      list.flow = items.every((item) => typeof item === 'string') && JSON.stringify(items).length < 70;
    },
    Scalar(_, scalar) {
      // Escaped, these can neither act on a terminal nor be taken for indentation.
      if (/[\p{C}\u00a0\u2028\u2029]/u.test(String(scalar.value))) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return withoutControls(
    document.toString({ lineWidth: 0, singleQuote: null, flowCollectionPadding: false, doubleQuotedAsJSON: true }),
  );
}
