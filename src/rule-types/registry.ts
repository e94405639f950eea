import { STAGES } from '../api/tasks/stages.ts';
import type { Check } from '../checks/check.ts';
import type { RuleTypeDescriptor } from './descriptor.ts';
import type { ConfigOf, RuleField } from './field.ts';
import { hallucination } from './hallucination.ts';
import { injection } from './injection.ts';
import { judge } from './judge.ts';
import { keyword } from './keyword.ts';
import { pii } from './pii.ts';
import { regex } from './regex.ts';
import { secrets } from './secrets.ts';
import { sensitiveData } from './sensitive-data.ts';
import { tools } from './tools.ts';
import { topic } from './topic.ts';
import { toxicity } from './toxicity.ts';

// Forms and help list the types in this order.
const DESCRIPTORS = [
  keyword,
  regex,
  pii,
  toxicity,
  injection,
  sensitiveData,
  hallucination,
  secrets,
  topic,
  judge,
  tools,
] as const;

type Declared = (typeof DESCRIPTORS)[number];

export type RuleType = Declared['wireName'];

/** The settings of every type in one object; a rule has those of its own type. */
export type RuleConfig = Partial<ConfigOf<Declared['fields'][number]>>;

type AnyField = RuleField & { readonly key: keyof RuleConfig };

type AnyRuleType = RuleTypeDescriptor<string, AnyField, RuleConfig>;

export const RULE_TYPE_NAMES: readonly RuleType[] = DESCRIPTORS.map(({ wireName }) => wireName);

export const RULE_TYPES = Object.fromEntries(
  DESCRIPTORS.map((descriptor): [string, RuleTypeDescriptor] => [descriptor.wireName, descriptor]),
) as Readonly<Record<RuleType, AnyRuleType>>;

/** The type that an alias or wire name stands for, in any case. */
export function ruleTypeNamed(name: string): RuleType | undefined {
  const wanted = name.toLowerCase();
  return RULE_TYPE_NAMES.find((type) => type.toLowerCase() === wanted || RULE_TYPES[type].alias === wanted);
}

/** A type that we do not know is described by its own name, and with the cautious answer to every question. */
export function describeRuleType(type: string): AnyRuleType {
  if (Object.hasOwn(RULE_TYPES, type)) return RULE_TYPES[type as RuleType];
  return {
    wireName: type,
    alias: type,
    label: type,
    explanation: '',
    stages: STAGES,
    fields: [],
    unknownSettings: 'ignored',
    handrailOnly: false,
    readsContext: false,
    findsPrivateText: true,
    engines: { judge: false, model: null },
    pausesItself: false,
    loadCheck: () => Promise.reject(new Error(`This version of Handrail does not know the type ${type}.`)),
  };
}

/** The types that an Arthur engine puts to a language model, and ours to a judge. */
export const asksLanguageModel = (type: string): boolean => describeRuleType(type).engines.judge;

/** Whether a type can use a judge or a local model, which are slow beside a search for words or patterns. */
export function hasOptionalEngines(type: string): boolean {
  const { judge, model } = describeRuleType(type).engines;
  return judge || model !== null;
}

const loadedChecks = new Map<RuleType, Promise<Check<RuleConfig>>>();

/** A check's code loads when a rule first needs it. */
export function checkFor(type: RuleType): Promise<Check<RuleConfig>> {
  const check = loadedChecks.get(type) ?? describeRuleType(type).loadCheck();
  loadedChecks.set(type, check);
  return check;
}
