import type { Rule } from '../api/rule.ts';
import type { RuleResult } from '../api/rule-result.ts';
import { describeRuleType } from '../api/rule-types.ts';
import { messageOf } from '../text/input-error.ts';
import { type Outcome, type Subject, unavailable } from './check.ts';
import { checkFor } from './registry.ts';

export type RunnableRule = Pick<Rule, 'id' | 'name' | 'type' | 'scope' | 'config'>;

/** Runs one rule. Whatever goes wrong inside its check gives Unavailable, never Pass and never an error. */
export async function runRule(rule: RunnableRule, subject: Subject): Promise<RuleResult> {
  let started = performance.now();
  let outcome: Outcome;
  try {
    const check = await checkFor(rule.type);
    started = performance.now();
    outcome = check
      ? await check(rule.config ?? {}, subject)
      : unavailable(`This version of Handrail has no engine for ${describeRuleType(rule.type).label} rules.`);
  } catch (error) {
    outcome = unavailable(`The check failed: ${messageOf(error)}`);
  }
  const { result, ...rest } = outcome;
  const latency_ms = Math.round(performance.now() - started);
  return { id: rule.id, name: rule.name, rule_type: rule.type, scope: rule.scope, result, latency_ms, ...rest };
}
