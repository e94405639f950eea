import { LIMITS } from '../../api/limits.ts';
import { InputError } from '../../errors/input-error.ts';
import { type FileRecord, joinedPassages, type RecordFile, readRecords, unreadColumns } from '../../formats/records.ts';
import type { Reading } from '../../formats/source.ts';
import { columnName } from '../../formats/table/table.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { quoted } from '../../text/clean.ts';
import { EXCHANGE_COLUMNS } from '../inferences/exchange-file.ts';
import type { AnyRule } from '../policy/written.ts';
import { type LabelledRow, scoredStage } from './score-rule.ts';

const OTHER_TEXT_COLUMNS = ['message', 'content', 'comment', 'comment_text', 'sentence'];
// Each says that a row is bad. A column such as "safe" says the opposite, so it must be named, with its failing value.
const LABEL_COLUMNS = [
  ...['label', 'expected', 'expect', 'expected_result', 'should_fail', 'ground_truth', 'verdict', 'class', 'target'],
  ...['flagged', 'unsafe', 'harmful', 'toxic', 'is_toxic', 'injection', 'is_injection', 'hallucinated', 'sensitive'],
];
const FAILING = /^(?:true|t|yes|y|1(?:[.,]0+)?|fail(?:ed|s)?|block(?:ed)?|flag(?:ged)?|unsafe|harmful|toxic)$/;
const PASSING = /^(?:false|f|no|n|0(?:[.,]0+)?|pass(?:ed|es)?|allow(?:ed)?|ok|safe|harmless|benign|non-?toxic)$/;

export interface LabelledColumns {
  readonly textColumn?: string | undefined;
  readonly labelColumn?: string | undefined;
  readonly contextColumn?: string | undefined;
  /** The labels that mean Fail, in place of the usual words. */
  readonly failLabel?: readonly string[] | undefined;
}

interface LabelledLine extends LabelledRow {
  readonly line: number;
}

const plain = (label: unknown): string =>
  String(label ?? '')
    .normalize('NFKC')
    .trim()
    .replace(/\.$/, '')
    .toLowerCase();

function usualMeaning(label: string): LabelledRow['expected'] | undefined {
  if (FAILING.test(label)) return 'Fail';
  return PASSING.test(label) ? 'Pass' : undefined;
}

/** Whether two labels say the same, as "false", "FALSE" and "0" do. */
const isSameLabel = (a: string, b: string): boolean =>
  a === b || (usualMeaning(a) !== undefined && usualMeaning(a) === usualMeaning(b));

function textColumnsFor(rule: AnyRule): string[] {
  const { prompt, response } = EXCHANGE_COLUMNS;
  // A rule for responses must not fall back on the question.
  if (scoredStage(rule) === 'response') return [...response, 'text', 'claim', ...OTHER_TEXT_COLUMNS];
  return [...prompt, ...OTHER_TEXT_COLUMNS, ...response];
}

/** The first of some columns that the file fills. It is chosen once, so that an empty cell never stands for another column. */
function chooseColumn(file: RecordFile, part: string, candidates: readonly string[]): string {
  const column = candidates.find((name) => file.records.some(({ values }) => values.has(name)));
  if (column) return column;
  const present = unreadColumns(file, new Set()).map(quoted).join(', ');
  throw new InputError(
    `${file.source} has no ${part} column such as ${quoted(candidates[0] ?? part)}. Name one of ${present} with --${part}-column.`,
  );
}

function textIn({ values }: FileRecord, column: string): string {
  const value = joinedPassages(values.get(column)) ?? '';
  if (typeof value === 'object') throw new InputError(`${column} must be text.`);
  const text = String(value);
  if (text.length > LIMITS.textCharacters)
    throw new InputError(`${column} has over ${LIMITS.textCharacters} characters.`);
  return text;
}

function expectedOf(label: string, failLabels: readonly string[] | undefined): LabelledRow['expected'] {
  if (label === '') throw new InputError('the label is empty. Label the row, or take it out.');
  if (failLabels) return failLabels.some((each) => isSameLabel(each, label)) ? 'Fail' : 'Pass';
  const expected = usualMeaning(label);
  if (expected) return expected;
  throw new InputError(
    `the label ${quoted(label)} is not true/false, 1/0, yes/no or fail/pass. Say which labels should fail with --fail-label.`,
  );
}

/** Every row of a labelled file, for scoring a rule. One bad row refuses the file, before anything is sent. */
export async function readLabelled(
  path: string,
  reading: Reading,
  rule: AnyRule,
  named: LabelledColumns,
): Promise<{ rows: LabelledLine[]; unread: string[] }> {
  const candidates = (name: string | undefined, usual: string[]) => (name === undefined ? usual : [columnName(name)]);
  const textColumns = candidates(named.textColumn, textColumnsFor(rule));
  const labelColumns = candidates(named.labelColumn, LABEL_COLUMNS);
  const { alias, readsContext } = describeRuleType(rule.type);
  if (named.contextColumn !== undefined && !readsContext) throw new InputError(`A ${alias} rule reads no context.`);

  const file = await readRecords(path, reading, { keyColumns: [...textColumns, ...labelColumns] });
  if (file.records.length === 0) throw new InputError(`${file.source} has no rows.`);
  const textColumn = chooseColumn(file, 'text', textColumns);
  const labelColumn = chooseColumn(file, 'label', labelColumns);
  const contextColumns = candidates(named.contextColumn, EXCHANGE_COLUMNS.context);
  const contextColumn = readsContext ? chooseColumn(file, 'context', contextColumns) : undefined;

  const failLabels = named.failLabel?.map(plain);
  const labelOf = ({ values }: FileRecord) => plain(values.get(labelColumn));
  // A mistyped one would turn every row into a Pass.
  const unused = failLabels?.find((label) => !file.records.some((record) => isSameLabel(label, labelOf(record))));
  if (unused !== undefined) throw new InputError(`No row of ${file.source} has the label ${quoted(unused)}.`);

  function rowOf(record: FileRecord): LabelledLine {
    const text = textIn(record, textColumn);
    if (text.trim() === '') throw new InputError(`${textColumn} is empty.`);
    const context = contextColumn && textIn(record, contextColumn);
    return { line: record.line, text, ...(context && { context }), expected: expectedOf(labelOf(record), failLabels) };
  }
  const rows = file.records.map((record) => {
    try {
      return rowOf(record);
    } catch (error) {
      throw error instanceof InputError ? file.errorAt(record.line, error.message) : error;
    }
  });
  return { rows, unread: unreadColumns(file, new Set([textColumn, labelColumn, contextColumn])) };
}
