import type { Stage } from '../../api/tasks/stages.ts';
import type { Client } from '../../client/client.ts';
import { InputError } from '../../errors/input-error.ts';
import { isDefault, isSent } from '../../rule-types/field.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { checkStage } from '../inferences/recheck.ts';
import type { AnyRule } from '../policy/written.ts';
import { requireUnderstood } from './arthur-refusal.ts';
import { checkMany } from './check-many.ts';
import { draftOf } from './draft.ts';

const SWEPT_THRESHOLDS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** A text with the result that a rule should give it. Whatever else a row holds, such as its line, comes back with it. */
export interface LabelledRow {
  readonly text: string;
  readonly context?: string | undefined;
  readonly expected: 'Pass' | 'Fail';
  /** Where it is known. A rule that is not for this stage passes the text. */
  readonly stage?: Stage | undefined;
}

/** A positive is a Fail. A ratio of nothing to nothing is null. */
interface Figures {
  readonly precision: number | null;
  readonly recall: number | null;
  readonly f1: number | null;
  readonly true_positives: number;
  readonly false_positives: number;
  readonly false_negatives: number;
  readonly true_negatives: number;
  /** The rows on which the rule did not run. They are in no other figure. */
  readonly unavailable: number;
}

export type Checked<Row> = Row & { readonly result: string };

export interface ThresholdFigures extends Figures {
  readonly threshold: number;
}

export interface RuleScore<Row> extends Figures {
  readonly rows: number;
  readonly wrong: Checked<Row>[];
  readonly unavailable_rows: Checked<Row>[];
  /** After a sweep: the rule's own threshold, which the figures above are for. */
  readonly threshold?: number;
  readonly sweep?: ThresholdFigures[];
  /** Null where no threshold finds anything that should fail. */
  readonly best_threshold?: number | null;
}

interface Scoring {
  readonly sweep?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: (done: number, total: number) => void;
}

export const scoredStage = (rule: AnyRule): Stage => (rule.apply_to_prompt ? 'prompt' : 'response');

const ratio = (part: number, whole: number) => (whole === 0 ? null : part / whole);
const didRun = ({ result }: { result: string }) => result === 'Pass' || result === 'Fail';

function figuresOf(checked: readonly Checked<LabelledRow>[]): Figures {
  const count = (expected: string, result: string) =>
    checked.filter((row) => row.expected === expected && row.result === result).length;
  const found = count('Fail', 'Fail');
  const falseAlarms = count('Pass', 'Fail');
  const missed = count('Fail', 'Pass');
  return {
    precision: ratio(found, found + falseAlarms),
    recall: ratio(found, found + missed),
    f1: ratio(2 * found, 2 * found + falseAlarms + missed),
    true_positives: found,
    false_positives: falseAlarms,
    false_negatives: missed,
    true_negatives: count('Pass', 'Pass'),
    unavailable: checked.filter((row) => !didRun(row)).length,
  };
}

/** A rule's own threshold, and the rule as it would be at each of the others. */
function variantsOf(rule: AnyRule): { own: number; others: Map<number, AnyRule> } {
  const { alias, fields } = describeRuleType(rule.type);
  const field = fields.find(({ kind }) => kind === 'fraction');
  if (field?.kind !== 'fraction') throw new InputError(`There is no threshold to sweep in ${alias} rules.`);
  const { [field.key]: stored, ...settings }: Record<string, unknown> = rule.config ?? {};
  const own = isDefault(field, stored) ? field.default : Number(stored);
  const others = new Map<number, AnyRule>();
  for (const threshold of SWEPT_THRESHOLDS.filter((each) => each !== own)) {
    const config = { ...settings, ...(isSent(field, threshold) && { [field.key]: threshold }) };
    others.set(threshold, { ...rule, config });
  }
  return { own, others };
}

/** The highest F1 wins. Among equals it is the nearest to the rule's own, so that no change is advised for nothing. */
function bestOf(sweep: readonly ThresholdFigures[], own: number): number | null {
  const distance = ({ threshold }: ThresholdFigures) => Math.abs(threshold - own);
  const [best] = sweep.toSorted((a, b) => (b.f1 ?? 0) - (a.f1 ?? 0) || distance(a) - distance(b));
  return best?.f1 ? best.threshold : null;
}

/** How well a rule's results agree with some labels. Nothing is stored. */
export async function scoreRule<Row extends LabelledRow>(
  client: Client,
  rule: AnyRule,
  labelled: Iterable<Row> | AsyncIterable<Row>,
  { sweep, signal, onProgress }: Scoring = {},
): Promise<RuleScore<Row>> {
  const variants = sweep ? variantsOf(rule) : undefined;
  const rules = [rule, ...(variants?.others.values() ?? [])];
  for (const each of rules) await requireUnderstood(client, draftOf(each));
  const rows: Row[] = [];
  for await (const row of labelled) rows.push(row);
  const applying = rows.filter(({ stage }) => !stage || rule[`apply_to_${stage}`]);
  const subjects = applying.map(({ stage = scoredStage(rule), text, context }) => ({ stage, text, context }));

  let done = 0;
  function onChecked(count: number): void {
    done += count;
    onProgress?.(done, applying.length * rules.length);
  }
  async function checkedBy(each: AnyRule): Promise<Checked<Row>[]> {
    const statuses = await checkMany(client, each, subjects, { signal, onChecked });
    const results = new Map(applying.map((row, at) => [row, statuses[at] ?? 'Unavailable']));
    return rows.map((row) => ({ ...row, result: results.get(row) ?? 'Pass' }));
  }

  const checked = await checkedBy(rule);
  const figures = figuresOf(checked);
  const score = {
    rows: rows.length,
    ...figures,
    wrong: checked.filter((row) => didRun(row) && row.result !== row.expected),
    unavailable_rows: checked.filter((row) => !didRun(row)),
  };
  if (!variants) return score;
  const swept = [{ threshold: variants.own, ...figures }];
  for (const [threshold, other] of variants.others) swept.push({ threshold, ...figuresOf(await checkedBy(other)) });
  swept.sort((a, b) => a.threshold - b.threshold);
  return { ...score, threshold: variants.own, sweep: swept, best_threshold: bestOf(swept, variants.own) };
}

/** Why a rule does not run on a row. Scoring gets only bare results, so this checks the row once more. */
export async function whyUnavailable(client: Client, rule: AnyRule, row: LabelledRow): Promise<string | undefined> {
  const stage = scoredStage(rule);
  const [result] = await checkStage(client, [rule], stage, { [stage]: row.text, context: row.context });
  return result && !didRun(result) ? (result.details?.message ?? undefined) : undefined;
}
