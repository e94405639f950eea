import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { verdictOf } from '../../api/inferences/verdict.ts';
import { type Action, strongest, type TaskSettings } from '../../api/tasks/guarding.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Finding, Subject } from '../../checks/check.ts';
import { Pacer } from '../../checks/pacer.ts';
import type { Span } from '../../text/view.ts';
import { type RunOptions, runRules } from '../engines/run-rule.ts';
import { type Checker, onBehalfOf } from '../inferences/stage.ts';

/** What a rule made of a text. It holds none of the text, so it may outlive the request. */
export interface Verdict {
  readonly rule: Rule;
  readonly status: string;
  /** All that a failed rule found, where it was asked and can tell. */
  readonly findings: readonly Finding[] | undefined;
}

export interface Checked {
  readonly text: string;
  readonly verdicts: readonly Verdict[];
  readonly results: readonly RuleResult[];
  readonly tokens: number;
}

const AT_ONCE = 4;
const REMEMBERED_FINDINGS = 100;

// By a text's hash, then by rule id: a rule's settings never change under its id. Entries age, as an engine may change.
const memory = new QuickLRU<string, Map<string, Omit<Verdict, 'rule'>>>({ maxSize: 10_000, maxAge: 30 * 60_000 });

// As UTF-16, in which two texts that differ only in a lone surrogate still differ.
const hashOf = (text: string) => createHash('sha256').update(text, 'utf16le').digest('base64');

const isUnavailable = ({ status }: Verdict): boolean => verdictOf(status) === 'Unavailable';

export function actionOf(verdict: Verdict, settings: TaskSettings): Action {
  const { rule, status, findings } = verdict;
  if (rule.observe) return 'allow';
  if (isUnavailable(verdict)) return settings.on_unavailable;
  if (status !== 'Fail') return 'allow';
  // A rule that could not say where all of its matches are cannot mask them.
  return rule.action === 'mask' && findings ? 'mask' : 'block';
}

export const actionOfAll = (verdicts: readonly Verdict[], settings: TaskSettings): Action =>
  strongest(verdicts.map((verdict) => actionOf(verdict, settings)));

export const masks = (rule: Rule): boolean => rule.action === 'mask' && !rule.observe;

export const findingsOf = (verdicts: readonly Verdict[]): Finding[] =>
  verdicts.flatMap(({ findings }) => findings ?? []);

export const findingsToMask = (verdicts: readonly Verdict[]): Finding[] =>
  findingsOf(verdicts.filter(({ rule }) => masks(rule)));

/** A verdict on only a stretch of its text. A rule that cannot say where it failed keeps its verdict. */
export function narrowed(verdict: Verdict, { start, end }: Span): Verdict {
  if (!verdict.findings) return verdict;
  const findings = verdict.findings.filter((finding) => finding.end > start && finding.start < end);
  return { ...verdict, status: findings.length > 0 ? verdict.status : 'Pass', findings };
}

export async function check(
  checker: Checker,
  rules: readonly Rule[],
  subject: Subject,
  options?: RunOptions,
): Promise<Checked> {
  const run = await runRules(await checker.engines(), rules, subject, { ...onBehalfOf(checker), ...options });
  return {
    text: subject.text,
    verdicts: rules.map((rule, index) => ({
      rule,
      status: run.results[index]?.result ?? 'Unavailable',
      findings: run.findings[index],
    })),
    results: run.results.map((result, index) => (rules[index]?.observe ? { ...result, observed: true } : result)),
    tokens: run.tokens,
  };
}

/** The verdicts must come from a check that asked for findings, and that read nothing but the text. */
export function remember({ text, verdicts }: Checked): void {
  const hash = hashOf(text);
  const known = memory.get(hash) ?? new Map();
  for (const verdict of verdicts) {
    const { rule, status, findings } = verdict;
    if (isUnavailable(verdict) || (findings?.length ?? 0) > REMEMBERED_FINDINGS) continue;
    known.set(rule.id, { status, findings });
  }
  memory.set(hash, known);
}

/** Verdicts on a text that has probably been checked before, as a conversation's history has. */
export async function recall(
  checker: Checker,
  rules: readonly Rule[],
  text: string,
  options?: RunOptions,
): Promise<Verdict[]> {
  if (rules.length === 0 || text === '') return [];
  const known = memory.get(hashOf(text));
  const verdicts = rules.flatMap((rule) => {
    const verdict = known?.get(rule.id);
    return verdict ? [{ rule, ...verdict }] : [];
  });
  const unknown = rules.filter((rule) => !known?.has(rule.id));
  if (unknown.length === 0) return verdicts;
  const checked = await check(checker, unknown, { text, wantsFindings: true }, options);
  remember(checked);
  return [...verdicts, ...checked.verdicts];
}

/** Maps a few at a time, so that one long conversation neither fills the queues nor holds the event loop. */
export async function fewAtOnce<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const pacer = new Pacer();
  const results: Result[] = [];
  for (let first = 0; first < items.length; first += AT_ONCE) {
    if (pacer.due) await pacer.pause();
    const batch = items.slice(first, first + AT_ONCE);
    results.push(...(await Promise.all(batch.map((item, index) => work(item, first + index)))));
  }
  return results;
}
