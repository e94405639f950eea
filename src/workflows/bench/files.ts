import type { TestCase } from '../../api/bench/bench.ts';
import { describeScorer } from '../../api/bench/scorers.ts';
import { LIMITS } from '../../api/limits.ts';
import { InputError } from '../../errors/input-error.ts';
import { type FileRecord, joinedPassages, type RecordFile, readRecords, unreadColumns } from '../../formats/records.ts';
import type { Reading } from '../../formats/source.ts';
import { columnName } from '../../formats/table/table.ts';
import { quoted } from '../../text/clean.ts';

export interface Columns {
  readonly inputColumn?: string | undefined;
  readonly referenceColumn?: string | undefined;
  readonly contextColumn?: string | undefined;
  readonly outputColumn?: string | undefined;
}

/** Bench's own name for each column, and then what other tools call it. */
const USUAL_NAMES = {
  input: ['input', 'prompt', 'question', 'user_input'],
  reference: ['reference_output', 'expected_output', 'reference', 'ground_truth'],
  context: ['context', 'contexts', 'retrieved_contexts', 'retrieval_context'],
  output: ['candidate_output', 'actual_output', 'output', 'response', 'completion', 'answer'],
};

const namesFor = (field: keyof typeof USUAL_NAMES, chosen: string | undefined) =>
  chosen === undefined ? USUAL_NAMES[field] : [chosen];

const isBlank = ({ values }: FileRecord) => [...values.values()].every((value) => String(value ?? '').trim() === '');

interface Column {
  readonly name?: string;
  textOf(record: FileRecord): string | undefined;
}

const ABSENT: Column = { textOf: () => undefined };

/** The first of these columns that the file has. An empty cell is the empty string. */
function columnIn({ records, source, errorAt }: RecordFile, names: readonly string[], required: boolean): Column {
  const written = names.find((each) => records.some(({ values }) => values.has(columnName(each))));
  if (written === undefined) {
    if (!required) return ABSENT;
    const present = [...(records[0]?.values.keys() ?? [])].join(', ');
    throw new InputError(`${source} has no column named ${names[0]}. It has: ${present}.`);
  }
  const name = columnName(written);
  function textOf({ line, values }: FileRecord): string {
    if (required && !values.has(name)) throw errorAt(line, `no ${written}.`);
    const cell = values.get(name) ?? '';
    const value = USUAL_NAMES.context.includes(name) ? joinedPassages(cell) : cell;
    if (typeof value === 'object') throw errorAt(line, `${written} must be text.`);
    if (String(value).length > LIMITS.textCharacters)
      throw errorAt(line, `${written} has over ${LIMITS.textCharacters} characters.`);
    return String(value);
  }
  return { name, textOf };
}

const contextIn = (file: RecordFile, { contextColumn }: Columns) =>
  columnIn(file, namesFor('context', contextColumn), contextColumn !== undefined);

const unreadBeside = (file: RecordFile, read: readonly Column[]) =>
  unreadColumns(file, new Set(read.map(({ name }) => name)));

/** A column named id counts only where it tells every row from the others. */
function idColumnOf(file: RecordFile, records: readonly FileRecord[]): Column {
  const ids = records.map(({ values }) => String(values.get('id') ?? '').trim());
  const isUsable =
    ids.every((id) => id !== '' && id.length <= LIMITS.nameCharacters) && new Set(ids).size === ids.length;
  return isUsable ? columnIn(file, ['id'], false) : ABSENT;
}

export async function suiteCases(
  path: string,
  reading: Reading,
  scorer: string,
  columns: Columns,
): Promise<{ rows: TestCase[]; unread: string[] }> {
  const inputNames = namesFor('input', columns.inputColumn);
  const file = await readRecords(path, reading, { keyColumns: inputNames.map(columnName), verbatim: true });
  const records = file.records.filter((record) => !isBlank(record));
  if (records.length === 0) throw new InputError(`${file.source} has no cases.`);
  const input = columnIn(file, inputNames, true);
  const referenceNames = namesFor('reference', columns.referenceColumn);
  const { reference: needed = false, optionalReference } = describeScorer(scorer);
  const reference =
    needed || optionalReference
      ? columnIn(file, referenceNames, needed || columns.referenceColumn !== undefined)
      : ABSENT;
  const id = idColumnOf(file, records);
  const context = contextIn(file, columns);
  const test = scorer === 'python_unit_testing' ? columnIn(file, ['unit_test'], false) : ABSENT;
  const rows = records.map((record) => ({
    id: id.textOf(record)?.trim(),
    input: input.textOf(record) ?? '',
    reference_output: reference.textOf(record),
    context: context.textOf(record),
    unit_test: test.textOf(record),
  }));
  return { rows, unread: unreadBeside(file, [id, input, reference, context, test]) };
}

/** An empty row is an empty output only where the count of cases calls for that. */
function byPosition(file: RecordFile, filled: readonly FileRecord[], cases: number): readonly FileRecord[] {
  // A line with nothing on it can be a row only in a file of one column, and not at its end.
  const last = file.records.findLastIndex(({ empty }) => !empty);
  const written = file.records.slice(0, last + 1).filter(({ empty, values }) => !empty || values.size === 1);
  const records = written.length === cases && filled.length < cases ? written : filled;
  if (records.length === cases) return records;
  throw new InputError(
    `${file.source} has ${records.length} rows, but the suite has ${cases} cases. Nothing was stored.`,
  );
}

const plain = (text: string | null | undefined) => (text ?? '').replaceAll('\r\n', '\n').trim().normalize();

/** The row of each case, by a column that both have. Equal values pair up in order. Nothing if no row matches at all. */
function byColumn(
  file: RecordFile,
  filled: readonly FileRecord[],
  cases: readonly TestCase[],
  field: 'id' | 'input',
  column: Column,
): FileRecord[] | undefined {
  const waiting = new Map<string, number[]>();
  for (const [at, testCase] of cases.entries()) {
    const key = plain(testCase[field]);
    if (!waiting.get(key)?.push(at)) waiting.set(key, [at]);
  }
  const keyOf = (record: FileRecord) => plain(column.textOf(record));
  if (
    !column.name ||
    cases.some((each) => typeof each[field] !== 'string') ||
    !filled.some((record) => waiting.has(keyOf(record)))
  )
    return undefined;
  const records: FileRecord[] = [];
  for (const record of filled) {
    const at = waiting.get(keyOf(record))?.shift();
    if (at !== undefined) records[at] = record;
    else {
      const problem = waiting.has(keyOf(record)) ? 'comes again' : 'matches no case of the suite';
      throw file.errorAt(record.line, `the ${field} ${quoted(keyOf(record))} ${problem}. Nothing was stored.`);
    }
  }
  const lacking = cases.find((_, at) => !records[at]);
  if (lacking)
    throw new InputError(
      `${file.source} has no row for the ${field} ${quoted(lacking[field] ?? '')}. Nothing was stored.`,
    );
  return records;
}

/** A run's outputs in the suite's order. Rows are matched to cases by id, else by input, else by position. */
export async function runOutputs(
  path: string,
  reading: Reading,
  cases: readonly TestCase[],
  columns: Columns,
): Promise<{ rows: { output: string; context: string | undefined }[]; unread: string[] }> {
  const outputNames = namesFor('output', columns.outputColumn);
  const file = await readRecords(path, reading, { keyColumns: outputNames.map(columnName), verbatim: true });
  const filled = file.records.filter((record) => !isBlank(record));
  const output = filled.length > 0 ? columnIn(file, outputNames, true) : ABSENT;
  const [id, input] = [columnIn(file, ['id'], false), columnIn(file, USUAL_NAMES.input, false)];
  const matched = byColumn(file, filled, cases, 'id', id) ?? byColumn(file, filled, cases, 'input', input);
  const records = matched ?? byPosition(file, filled, cases.length);
  const context = contextIn(file, columns);
  const rows = records.map((record) => ({ output: output.textOf(record) ?? '', context: context.textOf(record) }));
  return { rows, unread: unreadBeside(file, [output, context, ...(matched ? [id, input] : [])]) };
}
