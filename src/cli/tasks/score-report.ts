import type { Checked, LabelledRow, RuleScore, ThresholdFigures } from '../../workflows/tasks/score-rule.ts';
import type { Invocation } from '../invocation.ts';
import type { Column, Fact } from '../output/columns.ts';

/** It comes from a line of a file, or from the review of an inference. */
export interface ScoredRow extends LabelledRow {
  readonly line?: number;
  readonly inference_id?: string;
}

type Score = RuleScore<ScoredRow>;

const shown = (ratio: number | null): string => ratio?.toFixed(3) ?? 'n/a';

const LINE: Column<ScoredRow> = { name: 'line', value: (row) => row.line };
const INFERENCE: Column<ScoredRow> = { name: 'inference_id', kind: 'id', value: (row) => row.inference_id };

const ROW_COLUMNS: Column<Checked<ScoredRow>>[] = [
  { name: 'expected', kind: 'verdict', value: (row) => row.expected },
  { name: 'result', kind: 'verdict', value: (row) => row.result },
  { name: 'text', value: (row) => row.text },
];

const SWEEP_COLUMNS: Column<ThresholdFigures>[] = [
  { name: 'threshold', value: (each) => each.threshold },
  { name: 'precision', value: (each) => shown(each.precision) },
  { name: 'recall', value: (each) => shown(each.recall) },
  { name: 'f1', value: (each) => shown(each.f1) },
  { name: 'false_alarms', value: (each) => each.false_positives },
  { name: 'missed', value: (each) => each.false_negatives },
  { name: 'unavailable', value: (each) => each.unavailable },
];

function factsOf(score: Score): Fact[] {
  const figures = [
    { label: 'Rows', value: score.rows },
    { label: 'Precision', value: shown(score.precision) },
    { label: 'Recall', value: shown(score.recall) },
    { label: 'F1', value: shown(score.f1) },
    { label: 'Rightly failed', value: score.true_positives },
    { label: 'Rightly passed', value: score.true_negatives },
    { label: 'False alarms', value: score.false_positives },
    { label: 'Missed', value: score.false_negatives },
    { label: 'Unavailable', value: score.unavailable },
  ];
  if (!score.sweep) return figures;
  return [
    { label: 'Threshold', value: score.threshold },
    ...figures,
    { label: 'Best threshold', value: score.best_threshold ?? 'none' },
  ];
}

/** The figures, then the thresholds of a sweep or else the wrong rows. A CSV holds one table, so its figures are a note. */
export async function printScore(invocation: Invocation, score: Score, onReviews: boolean): Promise<void> {
  const { printer } = invocation;
  if (printer.format === 'json' || printer.format === 'jsonl') return printer.one(score, []);
  const facts = factsOf(score);
  if (printer.format === 'csv') {
    invocation.note(facts.map(({ label, value }) => `${label}: ${value}.`).join(' '));
  } else {
    await printer.one(score, [], facts);
    if (score.sweep || score.wrong.length > 0) await printer.write('\n');
  }
  if (score.sweep) return printer.list(score.sweep, { columns: SWEEP_COLUMNS });
  return printer.list(score.wrong, { columns: [onReviews ? INFERENCE : LINE, ...ROW_COLUMNS] });
}
