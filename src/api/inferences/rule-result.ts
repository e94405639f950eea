import * as z from 'zod';
import { RULE_TYPE_NAMES } from '../../rule-types/registry.ts';
import { openEnum } from '../fields.ts';
import { RULE_SCOPES } from '../tasks/rule.ts';
import { Details } from './details.ts';
import { RULE_STATUSES } from './verdict.ts';

export const RuleResult = z.object({
  id: z.string(),
  name: z.string(),
  rule_type: openEnum(RULE_TYPE_NAMES),
  scope: openEnum(RULE_SCOPES),
  result: openEnum(RULE_STATUSES),
  latency_ms: z.number(),
  details: Details.nullish(),
  /** Ours only: what produced the result. */
  engine: z.string().nullish(),
  /** Ours only: the tokens that a judge was sent, and wrote. */
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).nullish(),
  /** Ours only: logged, but not counted toward the verdict. */
  observed: z.boolean().nullish(),
});
export type RuleResult = z.output<typeof RuleResult>;

/** Ours only, in an answer without results: how many of the task's rules only observed, or are for the other stage. */
export const UncountedRules = z.object({ observing: z.int(), other_stage: z.int() });
export type UncountedRules = z.output<typeof UncountedRules>;

export function counted(results: readonly RuleResult[]): RuleResult[] {
  return results.filter((result) => !result.observed);
}

/** The stretches of a text that made its rules fail. Without offsets from the server, they are looked for. */
export function failedSpans(text: string, results: readonly RuleResult[]): [start: number, end: number][] {
  const spans: [number, number][] = [];
  const lookedFor = new Set<string>();
  const add = (found: string, { start, end }: { start?: number | null; end?: number | null }, flags = 'g') => {
    if (typeof start === 'number' && typeof end === 'number') spans.push([start, end]);
    else if (found && !lookedFor.has(found)) {
      lookedFor.add(found);
      const literal = new RegExp(found.slice(0, 2000).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), flags);
      for (const match of text.matchAll(literal)) spans.push([match.index, match.index + match[0].length]);
    }
  };
  for (const { details } of results.filter(({ result }) => result === 'Fail')) {
    for (const hit of details?.keyword_matches ?? []) {
      for (const place of [hit, ...(hit.repeats ?? [])]) add(hit.keyword, place, 'gi');
    }
    for (const hit of details?.regex_matches ?? []) add(hit.matching_text, hit);
    for (const hit of details?.pii_entities ?? []) add(hit.span, hit);
    for (const { start, end } of details?.secrets ?? []) spans.push([start, end]);
    for (const claim of details?.claims ?? []) if (!claim.valid) add(claim.claim, {});
  }
  return spans.filter(([start, end]) => end > start).sort((a, b) => a[0] - b[0]);
}

/** What a result found, as short phrases. */
export function findings({ details }: Pick<RuleResult, 'details'>): string[] {
  const found = [
    ...(details?.keyword_matches ?? []).map((hit) => hit.keyword),
    ...(details?.regex_matches ?? []).map((hit) => hit.matching_text),
    ...(details?.pii_entities ?? []).map((hit) => `${hit.entity} ${hit.span}`),
    ...(details?.secrets ?? []).map((hit) => `${hit.kind} ${hit.prefix}…`),
    ...(details?.claims ?? []).filter((claim) => !claim.valid).map((claim) => claim.claim),
  ];
  return [...new Set(found)].filter(Boolean);
}
