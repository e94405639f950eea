import type { RuleConfig } from '../api/rule.ts';
import type { Details } from '../api/rule-result.ts';
import type { RuleStatus } from '../api/verdict.ts';

export interface Subject {
  readonly text: string;
  readonly context?: string;
}

export interface Outcome {
  readonly result: RuleStatus;
  readonly details?: Details;
  readonly engine?: string;
}

export type Check = (config: RuleConfig, subject: Subject) => Promise<Outcome>;

export const BUILT_IN = 'built-in';

export function unavailable(message: string, engine?: string): Outcome {
  return { result: 'Unavailable', details: { message }, engine };
}
