import type * as z from 'zod';
import { check, wording } from '../../api/problems.ts';
import type { SomeSettings } from '../../api/tasks/guarding.ts';
import { cannotMask, NewRule } from '../../api/tasks/new-rule.ts';
import { InputError } from '../../errors/input-error.ts';
import { didYouMean, type Path, readYaml, type YamlFile } from '../../formats/yaml.ts';
import { type RuleField, warningsAbout } from '../../rule-types/field.ts';
import { RULE_TYPES, type RuleType, ruleTypeNamed } from '../../rule-types/registry.ts';
import { typesUsing } from '../../rule-types/shared-settings.ts';
import { quoted } from '../../text/clean.ts';
import { keysAt, PolicyFile, SETTINGS, type WrittenAlert, type WrittenRule, type WrittenTest } from './schema.ts';

/** `at` is where a thing stands in its file, for messages. */
export interface WantedRule {
  readonly at: string;
  readonly rule: NewRule;
  readonly enabled: boolean;
  readonly warnings?: readonly string[];
}

export interface WantedAlert extends WrittenAlert {
  readonly at: string;
}

export interface PolicyTest extends WrittenTest {
  readonly at: string;
  /** Where each of its `rules` stands. */
  readonly rulesAt: readonly string[];
}

export interface WantedTask {
  readonly at: string;
  readonly name: string;
  readonly id?: string | undefined;
  readonly settings: SomeSettings;
  /** Undefined where the file does not say. */
  readonly optOuts: readonly { name: string; at: string }[] | undefined;
  readonly rules: readonly WantedRule[];
  /** Undefined where the file does not say. */
  readonly alerts?: readonly WantedAlert[] | undefined;
  readonly tests: readonly PolicyTest[];
  /** Its file owns its rules and settings. */
  readonly prune?: boolean | undefined;
}

export interface Policy {
  readonly defaults: readonly WantedRule[];
  readonly tasks: readonly WantedTask[];
  readonly pruneDefaults?: boolean | undefined;
}

export const policyError = (at: string, problem: string): InputError => new InputError(`${at}: ${problem}`);

function shapeError(file: YamlFile, issues: readonly z.core.$ZodIssue[]): InputError {
  // A misspelt key also makes the right one missing, and says more.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const { path = [], message = '', input } = issue ?? {};
  if (issue?.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const hint =
      key === 'enabled' && path[0] === 'default_rules'
        ? ' A task turns a default rule off with disabled_default_rules.'
        : didYouMean(key, keysAt(path));
    return policyError(file.placeOf([...path, key], 'key'), `unknown key ${quoted(key)}.${hint}`);
  }
  const key = path.findLast((step) => typeof step === 'string') ?? 'The policy';
  if (issue?.code === 'invalid_value' && typeof input === 'string')
    return policyError(
      file.placeOf(path),
      `${key} cannot be ${quoted(input)}.${didYouMean(input, issue.values.map(String))}`,
    );
  const what = typeof path.at(-1) === 'number' ? `an entry of ${key}` : key;
  const hint = message === 'must be text' ? ' Put quotes around it.' : '';
  return policyError(
    file.placeOf(path),
    `${what} ${message.replace('one of 1', '1').replace('an object', 'a mapping of keys')}.${hint}`,
  );
}

function ruleAt(file: YamlFile, path: Path, written: WrittenRule): WantedRule {
  // The schema has refused any other name.
  const type = ruleTypeNamed(written.type) as RuleType;
  const { alias, label, fields, stages, masking } = RULE_TYPES[type];
  const given: { key: string; field: RuleField }[] = [];
  const config: Record<string, unknown> = {};
  for (const [key, uses] of SETTINGS) {
    if (written[key] === undefined) continue;
    const at = file.placeOf([...path, key], 'key');
    const field = uses.find((use) => use.alias === alias)?.field;
    if (!field) throw policyError(at, `${key} is for ${typesUsing(uses)} rules, not ${alias} rules.`);
    if (field.key in config) throw policyError(at, `${key} and ${field.policyKey} are one setting. Give only one.`);
    config[field.key] = written[key];
    given.push({ key, field });
  }
  const at = file.placeOf(path);
  const lacking = fields.find((field) => field.required && !(field.key in config));
  if (lacking) throw policyError(at, `a ${alias} rule needs ${lacking.policyKey}.`);

  if (written.action === 'mask' && !masking) throw policyError(file.placeOf([...path, 'action']), cannotMask(label));

  const applied = written.apply_to ?? stages;
  const draft = {
    name: written.name,
    type,
    apply_to_prompt: applied.includes('prompt'),
    apply_to_response: applied.includes('response'),
    config,
    observe: written.observe,
    action: written.action,
  };
  const checked = check(NewRule, draft, 'The rule');
  const warnings = given.flatMap(({ field }) => warningsAbout(field, config[field.key]));
  if (checked.problem === undefined) return { at, rule: checked.value, enabled: written.enabled ?? true, warnings };

  // The place is that of the first entry which is refused by itself.
  for (const { key, field } of given) {
    const index = [config[field.key]]
      .flat()
      .findIndex(
        (entry) =>
          check(NewRule, { ...draft, config: { ...config, [field.key]: [entry] } }, '').problem ===
          checked.problem.replace(/\[\d+\]/, '[0]'),
      );
    const problem = checked.problem.replace(/^In a \w+, config\.\w+/, key);
    if (index >= 0 && !/ apply to /.test(problem)) throw policyError(file.placeOf([...path, key, index]), problem);
  }
  throw policyError(
    file.placeOf(/ apply to /.test(checked.problem) ? [...path, 'apply_to'] : path),
    checked.problem.replace(/^In a \w+, config\./, ''),
  );
}

function testAt(file: YamlFile, path: Path, written: WrittenTest): PolicyTest {
  const at = file.placeOf(path);
  if (!written.prompt && !written.response) throw policyError(at, 'a test needs a prompt or a response.');
  return { ...written, at, rulesAt: (written.rules ?? []).map((_, index) => file.placeOf([...path, 'rules', index])) };
}

/** One file of a policy, checked as far as that can be done without the other files. */
export function parsePart(text: string, source: string): Policy {
  if (text.trim() === '') throw new InputError(`${source} is empty. To start one: handrail policy export`);
  const file = readYaml(text, source);
  const parsed = PolicyFile.safeParse(file.value, { error: wording, reportInput: true });
  if (!parsed.success) throw shapeError(file, parsed.error.issues);

  const defaults = (parsed.data.default_rules ?? []).map((rule, at) => ruleAt(file, ['default_rules', at], rule));
  const tasks = (parsed.data.tasks ?? []).map((task, number): WantedTask => {
    const path = ['tasks', number];
    const rules = (task.rules ?? []).map((rule, at) => ruleAt(file, [...path, 'rules', at], rule));
    return {
      at: file.placeOf(path),
      name: task.name.trim(),
      id: task.id,
      settings: task,
      optOuts: task.disabled_default_rules?.map((name, at) => ({
        name,
        at: file.placeOf([...path, 'disabled_default_rules', at]),
      })),
      rules,
      tests: (task.tests ?? []).map((test, at) => testAt(file, [...path, 'tests', at], test)),
      alerts: task.alerts?.map((alert, at) => ({ ...alert, at: file.placeOf([...path, 'alerts', at]) })),
      prune: parsed.data.prune,
    };
  });
  return { defaults, tasks, pruneDefaults: parsed.data.prune_defaults };
}

export function requireRulesOf(test: PolicyTest, task: WantedTask, defaults: readonly WantedRule[]): void {
  const names = [...defaults, ...task.rules].map(({ rule }) => rule.name);
  for (const [index, name] of (test.rules ?? []).entries()) {
    if (names.includes(name)) continue;
    const problem = `the file gives this task no rule ${quoted(name)}.${didYouMean(name, names)}`;
    throw policyError(test.rulesAt[index] ?? test.at, problem);
  }
}

/** Several files as one policy. A task, or a default rule, belongs to one file. */
export function mergeParts(parts: readonly Policy[]): Policy {
  const defaults: WantedRule[] = [];
  for (const part of parts) {
    for (const { at, rule } of part.defaults) {
      const first = defaults.find((other) => other.rule.name === rule.name);
      if (first) throw policyError(at, `the default rule ${quoted(rule.name)} is listed twice, first at ${first.at}.`);
    }
    defaults.push(...part.defaults);
  }
  const tasks = parts.flatMap((part) => part.tasks);
  const seen = new Map<string, string>();
  for (const task of tasks) {
    const key = task.id ?? task.name;
    if (seen.has(key))
      throw policyError(task.at, `the task ${quoted(key)} is listed twice, first at ${seen.get(key)}.`);
    seen.set(key, task.at);
    for (const test of task.tests) requireRulesOf(test, task, defaults);
  }
  return { defaults, tasks, pruneDefaults: parts.some((part) => part.pruneDefaults) };
}

/** A policy in one file, checked as far as that can be done without a server. */
export const parsePolicy = (text: string, source: string): Policy => mergeParts([parsePart(text, source)]);
