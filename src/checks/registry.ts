import type { RuleType } from '../api/rule-types.ts';
import type { Check } from './check.ts';

const LOADERS: Partial<Record<RuleType, () => Promise<Check>>> = {
  KeywordRule: async () => (await import('./keyword.ts')).checkKeywords,
  RegexRule: async () => (await import('./regex.ts')).checkPatterns,
  PIIDataRule: async () => (await import('./pii/pii.ts')).checkPii,
  ModelHallucinationRuleV2: async () => (await import('./hallucination.ts')).checkHallucination,
};

const loaded = new Map<string, Promise<Check> | undefined>();

/** The check for a rule type, loaded on first use, or nothing if this version has none. */
export function checkFor(type: string): Promise<Check> | undefined {
  if (!loaded.has(type)) loaded.set(type, LOADERS[type as RuleType]?.());
  return loaded.get(type);
}
