import { type Feedback, isPositive } from '../../api/inferences/feedback.ts';
import { failedRuleNames, type Inference, resultsOf } from '../../api/inferences/inferences.ts';
import { reviewedResults } from '../../api/inferences/reviews.ts';
import { findings } from '../../api/inferences/rule-result.ts';
import { csvLine } from '../../formats/csv-line.ts';
import { jsonText } from '../../formats/json-text.ts';
import { redacted } from './redact.ts';

const EXPORT_FORMATS = ['jsonl', 'json', 'csv'] as const;
const PIECE_CHARACTERS = 32_768;

interface ExportOptions {
  readonly format: (typeof EXPORT_FORMATS)[number];
  /** For CSV: a row for each rule result. */
  readonly perRule?: boolean | undefined;
  /** For CSV: false drops the guard against spreadsheet formulas. */
  readonly escape?: boolean | undefined;
}

interface Tally {
  rows: number;
  withheld: number;
}

/** The rows as they go out, counted in `tally`. */
export async function* outgoing(
  rows: AsyncIterable<Inference>,
  redact: boolean | undefined,
  tally: Tally,
): AsyncGenerator<Inference> {
  for await (const row of rows) {
    const { inference, withheld } = redact ? redacted(row) : { inference: row, withheld: false };
    tally.rows++;
    tally.withheld += Number(withheld);
    yield inference;
  }
}

const HEADER = [
  'id',
  'created_at',
  'task_id',
  'task_name',
  'user_id',
  'conversation_id',
  'result',
  'failed_rules',
  'prompt',
  'response',
];
const RULE_HEADER = ['stage', 'rule_id', 'rule_name', 'rule_type', 'rule_result', 'observed', 'latency_ms', 'found'];

const FEEDBACK_HEADER = ['feedback', 'feedback_rule', 'feedback_reason'];

/** Several items stand in the same order in each cell. */
function feedbackCells(items: readonly Feedback[]): string[] {
  const joined = (values: readonly (string | null | undefined)[]) => (values.some(Boolean) ? values.join('; ') : '');
  return [
    joined(items.map((item) => (isPositive(item) ? 'up' : 'down'))),
    joined(items.map((item) => item.rule_name)),
    joined(items.map((item) => item.reason)),
  ];
}

function csvRows(row: Inference, perRule: boolean | undefined): string[][] {
  const { inference_prompt: prompt, inference_response: response } = row;
  const failed = failedRuleNames(resultsOf(row)).join(', ');
  const cells = [
    row.id,
    new Date(row.created_at).toISOString(),
    row.task_id,
    row.task_name,
    row.user_id,
    row.conversation_id,
    row.result,
    failed,
    prompt.message,
    response?.message,
  ].map((cell) => cell ?? '');
  if (!perRule) return [[...cells, ...feedbackCells(row.inference_feedback)]];
  const general = row.inference_feedback.filter(({ rule_id }) => !rule_id);
  const rows = reviewedResults(row).map(({ stage, result, review }) => [
    ...cells,
    stage,
    result.id,
    result.name,
    result.rule_type,
    result.result,
    String(result.observed ?? false),
    String(result.latency_ms),
    findings(result).join(', '),
    ...feedbackCells(review ? [review] : general),
  ]);
  return rows.length > 0 ? rows : [[...cells, ...RULE_HEADER.map(() => ''), ...feedbackCells(general)]];
}

/** An export's text, in pieces of a steady size. */
export async function* exportText(
  rows: AsyncIterable<Inference>,
  { format, perRule, escape: guard }: ExportOptions,
): AsyncGenerator<string> {
  let piece = format === 'csv' ? csvLine([...HEADER, ...(perRule ? RULE_HEADER : []), ...FEEDBACK_HEADER]) : '';
  let any = false;
  for await (const row of rows) {
    if (format === 'csv') for (const cells of csvRows(row, perRule)) piece += csvLine(cells, guard);
    else piece += format === 'jsonl' ? `${jsonText(row, false)}\n` : `${any ? ',' : '['}\n${jsonText(row, false)}`;
    any = true;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield format === 'json' ? `${piece}${any ? '\n' : '['}]\n` : piece;
}
