import { type Attribute, ModelSchema, type OutputType, OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import { binaryIn, categoryKey, isMissing, numberIn } from '../../api/monitoring/model-values.ts';
import { InputError } from '../../errors/input-error.ts';
import type { Row, Table } from '../../formats/table/table.ts';
import { looseName, placeOf, requirePlace } from '../../intake/columns.ts';
import { quoted } from '../../text/clean.ts';

// Below this share of numbers a column is text. Above it, the rest are mistakes, and get named.
const NUMERIC_SHARE = 0.9;
const MOST_NUMBERED_CLASSES = 20;

/** What the user says of a file's columns. */
export interface Corrections {
  readonly type?: OutputType;
  readonly prediction?: readonly string[];
  readonly groundTruth?: string;
  readonly timestamp?: string;
  readonly id?: string;
  readonly categorical?: readonly string[];
  readonly numeric?: readonly string[];
  readonly ignore?: readonly string[];
  readonly nonInput?: readonly string[];
  readonly sensitive?: readonly string[];
  readonly classes?: readonly string[];
  readonly positive?: string;
  readonly threshold?: number;
  readonly k?: number;
}

function kindOf(cells: readonly unknown[], table: Table): Attribute['kind'] {
  if (cells.length > 0 && cells.every((cell) => Array.isArray(cell) || /^\s*\[.*\]\s*$/s.test(String(cell))))
    return 'list';
  // A code such as 007 is no quantity.
  if (cells.some((cell) => typeof cell === 'string' && /^\s*0\d+\s*$/.test(cell))) return 'categorical';
  const numbers = cells.filter((cell) => !Number.isNaN(numberIn(cell, table)));
  return numbers.length >= cells.length * NUMERIC_SHARE ? 'numeric' : 'categorical';
}

const labelsIn = (cells: readonly unknown[]) =>
  [...new Set(cells.map((cell) => String(cell).trim().normalize()))].sort((a, b) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );

/** 1.0 is the class 1 again. */
const withoutRespellings = (labels: readonly string[]) =>
  labels.filter(
    (label) => label === categoryKey(label) || Number.isNaN(Number(label)) || !labels.includes(categoryKey(label)),
  );

function binaryClasses(labels: readonly string[], positive: string | undefined): string[] {
  const written = (value: number) => labels.find((label) => binaryIn(label) === value) ?? String(value);
  if (labels.every((label) => binaryIn(label) >= 0)) {
    const first = positive !== undefined && binaryIn(positive) === 0 ? 1 : 0;
    return [written(first), written(1 - first)];
  }
  if (positive !== undefined && labels.includes(positive))
    return [...labels.filter((each) => each !== positive), positive];
  throw new InputError(
    `The prediction is the probability of which class? Give --positive with one of: ${labels.slice(0, 10).map(quoted).join(', ')}.`,
  );
}

/** A model's schema, from the first rows of its reference. */
export function inferSchema(table: Table, sample: readonly Row[], given: Corrections): ModelSchema {
  const named = (name: string) => table.header[requirePlace(table, [name])] as string;
  const found = (chosen: string | undefined, usual: readonly string[]) =>
    chosen === undefined ? table.header[placeOf(table, usual)] : named(chosen);
  const among = (names: readonly string[] = []) => new Set(names.map(named));
  const cellsOf = (name: string | undefined) => {
    const place = table.header.indexOf(name as string);
    return sample.map(({ cells }) => cells[place]).filter((cell) => !isMissing(cell));
  };
  const [categorical, numeric, ignored, others, sensitive] = (
    ['categorical', 'numeric', 'ignore', 'nonInput', 'sensitive'] as const
  ).map((key) => among(given[key]));
  const kindFor = (name: string) =>
    categorical?.has(name) ? 'categorical' : numeric?.has(name) ? 'numeric' : kindOf(cellsOf(name), table);
  const areProbabilities = (name: string) =>
    kindFor(name) === 'numeric' &&
    !cellsOf(name).some((cell) => numberIn(cell, table) < 0 || numberIn(cell, table) > 1);

  const timestamp = found(given.timestamp, [OWN_COLUMNS.time]);
  const id = found(given.id, [OWN_COLUMNS.id, 'inference_id', 'id']);
  const truth = found(given.groundTruth, ['ground_truth']);
  const single = found(undefined, ['prediction']);
  const perClass = table.header.filter((name) => /^(p|prob|probability)[_ ]/i.test(name) && areProbabilities(name));
  const predictions = given.prediction?.map(named) ?? (single ? [single] : perClass.length > 1 ? perClass : []);
  const [prediction] = predictions;
  const truths = labelsIn(cellsOf(truth));

  /** A few whole numbers that repeat, in the prediction as in the truth, name classes and measure nothing. */
  function areClassNumbers(name: string): boolean {
    const [guessed, known] = [name, truth].map((column) => cellsOf(column).map((cell) => numberIn(cell, table))) as [
      number[],
      number[],
    ];
    const classes = new Set([...guessed, ...known]);
    const areFew = classes.size > 2 && classes.size <= MOST_NUMBERED_CLASSES && known.length >= 2 * classes.size;
    return areFew && [...classes].every(Number.isInteger);
  }
  const guess = (): OutputType => {
    if (prediction === undefined) return 'custom';
    if (kindFor(prediction) === 'list') return 'ranked_list';
    if (predictions.length > 1 || kindFor(prediction) === 'categorical' || areClassNumbers(prediction))
      return 'multiclass_classification';
    const twoValued =
      truths.every((label) => binaryIn(label) >= 0) || (truth !== undefined && kindFor(truth) === 'categorical');
    return areProbabilities(prediction) && twoValued ? 'binary_classification' : 'regression';
  };
  const type = given.type ?? guess();
  if (type !== 'custom' && prediction === undefined) requirePlace(table, ['prediction']);
  const byLabel = type === 'multiclass_classification' && predictions.length === 1;
  const classesFound = () => {
    if (type === 'binary_classification') return binaryClasses(truths, given.positive);
    if (byLabel) return withoutRespellings(labelsIn([...truths, ...cellsOf(prediction)]));
    if (type !== 'multiclass_classification') return [];
    return predictions
      .map((name) => (truths.includes(name) ? name : name.replace(/^[^_ ]*[_ ]/, '')))
      .map((name) => truths.find((label) => looseName(label) === looseName(name)) ?? name);
  };

  const outcomeKind = (name: string): Attribute['kind'] => {
    if (type === 'custom') return kindFor(name);
    if (type === 'ranked_list') return 'list';
    return type !== 'regression' && (name === truth || byLabel) ? 'categorical' : 'numeric';
  };
  const unused = ['', timestamp, id, truth, ...predictions, ...Object.values(OWN_COLUMNS)];
  const attributes = [
    ...table.header
      .filter((name) => !unused.includes(name) && !ignored?.has(name))
      .map((name) => ({
        name,
        role: others?.has(name) ? 'other' : 'input',
        kind: kindFor(name) === 'numeric' ? 'numeric' : 'categorical',
        sensitive: sensitive?.has(name) || undefined,
      })),
    ...predictions.map((name) => ({ name, role: 'prediction', kind: outcomeKind(name) })),
    ...(truth === undefined ? [] : [{ name: truth, role: 'ground_truth', kind: outcomeKind(truth) }]),
  ];
  const parsed = ModelSchema.safeParse({
    output_type: type,
    attributes,
    classes: given.classes ?? classesFound(),
    timestamp_column: timestamp,
    id_column: id,
    threshold: given.threshold,
    k: given.k,
  });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(
    `${table.source} gives no usable schema. ${[...(issue?.path.slice(0, 1) ?? []), issue?.message].join(': ')}`,
  );
}
