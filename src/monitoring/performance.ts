import type { Column, Columns } from '../api/monitoring/columns.ts';
import type { Metrics, Performance } from '../api/monitoring/model-reports.ts';
import { type ModelSchema, truthOf, withRole } from '../api/monitoring/model-schema.ts';
import { lengthOf, meanOf, ratio, sum } from './frame.ts';
import { rankedPerformance } from './ranked.ts';

const NOTHING: Column = { values: new Float64Array() };

export const outcomeColumns = (schema: ModelSchema): string[] =>
  withRole(schema, 'prediction', 'ground_truth').map(({ name }) => name);

function outcomesIn(schema: ModelSchema, columns: Columns): { predictions: [Column, ...Column[]]; truth: Column } {
  const [first = NOTHING, ...others] = withRole(schema, 'prediction').map(({ name }) => columns.get(name) ?? NOTHING);
  return {
    predictions: [first, ...others],
    truth: columns.get(truthOf(schema)?.name ?? '') ?? {
      values: new Float64Array(first.values.length).fill(Number.NaN),
    },
  };
}

/** For each row, the index of the predicted and of the true class, or -1. */
export function classesIn(schema: ModelSchema, columns: Columns): { predicted: Int32Array; actual: Int32Array } {
  const { predictions, truth } = outcomesIn(schema, columns);
  const indexes = ({ values, dictionary = [] }: Column) => {
    const places = dictionary.map((text) => schema.classes.indexOf(text));
    return Int32Array.from(values, (code) => places[code] ?? -1);
  };
  const [first] = predictions;
  const predicted = first.dictionary
    ? indexes(first)
    : new Int32Array(first.values.length).map((_, row) => {
        if (predictions.length === 1)
          return Number.isNaN(first.values[row]) ? -1 : Number((first.values[row] as number) >= schema.threshold);
        let [best, highest] = [-1, -1];
        for (const [at, { values }] of predictions.entries())
          if ((values[row] as number) > highest) [best, highest] = [at, values[row] as number];
        return best;
      });
  return { predicted, actual: indexes(truth) };
}

/** The share of positive-negative pairs in the right order, a tie counting a half. */
function auc(scores: Float64Array, actual: Int32Array, positive: number): number | null {
  const side = (wanted: boolean) =>
    scores
      .filter((score, row) => actual[row] !== -1 && (actual[row] === positive) === wanted && !Number.isNaN(score))
      .sort();
  const [positives, negatives] = [side(true), side(false)];
  let [below, notAbove, right] = [0, 0, 0];
  for (const score of positives) {
    while ((negatives[below] as number) < score) below++;
    while ((negatives[notAbove] as number) <= score) notAbove++;
    right += (below + notAbove) / 2;
  }
  return ratio(right, positives.length * negatives.length);
}

function againstRest(matrix: readonly (readonly number[])[], at: number) {
  const tp = matrix[at]?.[at] ?? 0;
  const [fp, fn] = [sum(matrix.map((row) => row[at] ?? 0)) - tp, sum(matrix[at]) - tp];
  const tn = sum(matrix.map(sum)) - tp - fp - fn;
  return {
    tp,
    fp,
    tn,
    fn,
    precision: ratio(tp, tp + fp),
    recall: ratio(tp, tp + fn),
    f1: ratio(2 * tp, 2 * tp + fp + fn),
    false_positive_rate: ratio(fp, fp + tn),
  };
}

function classification(schema: ModelSchema, columns: Columns): Performance {
  const { classes } = schema;
  const { predictions } = outcomesIn(schema, columns);
  const { predicted, actual } = classesIn(schema, columns);
  const matrix = classes.map(() => classes.map(() => 0));
  const counts = classes.map(() => 0);
  let [labelled, right] = [0, 0];
  for (let row = 0; row < predicted.length; row++) {
    const [guess, cells] = [predicted[row] as number, matrix[actual[row] as number]];
    if (guess < 0) continue;
    (counts[guess] as number)++;
    if (!cells) continue;
    (cells[guess] as number)++;
    labelled++;
    if (guess === actual[row]) right++;
  }
  const [inferences, accuracy] = [predicted.length, ratio(right, labelled)];

  if (schema.output_type === 'binary_classification') {
    const { tp, fp, tn, fn, ...rates } = againstRest(matrix, 1);
    const specificity = ratio(tn, tn + fp);
    return {
      inferences,
      average_prediction: meanOf(predictions[0].values),
      labelled,
      tp,
      fp,
      tn,
      fn,
      accuracy,
      ...rates,
      false_negative_rate: ratio(fn, fn + tp),
      specificity,
      balanced_accuracy: rates.recall === null || specificity === null ? null : (rates.recall + specificity) / 2,
      auc: auc(predictions[0].values, actual, 1),
    };
  }
  const each = classes.map((_, at) => {
    const [metrics, scores] = [againstRest(matrix, at), predictions.length > 1 ? predictions[at] : undefined];
    return { support: metrics.tp + metrics.fn, ...metrics, auc: scores ? auc(scores.values, actual, at) : null };
  });
  const occurring = each.filter(({ tp, fp, fn }) => tp + fp + fn > 0);
  const averaged = (weightOf: (support: number) => number): Metrics =>
    Object.fromEntries(
      (['precision', 'recall', 'f1', 'auc'] as const).map((key) => {
        const some = occurring.filter((one) => key !== 'auc' || one.auc !== null);
        return [
          key,
          ratio(
            some.reduce((sum, one) => sum + weightOf(one.support) * (one[key] ?? 0), 0),
            some.reduce((sum, one) => sum + weightOf(one.support), 0),
          ),
        ];
      }),
    );
  const byClass = <T>(values: readonly T[]) => Object.fromEntries(classes.map((text, at) => [text, values[at] as T]));
  return {
    classes,
    inferences,
    labelled,
    count_by_class: byClass(counts),
    confusion_matrix: matrix,
    accuracy,
    balanced_accuracy: meanOf(each.map(({ recall }) => recall ?? Number.NaN)),
    per_class: byClass(each),
    macro: averaged(() => 1),
    weighted: averaged((support) => support),
  };
}

/** The errors of the rows that have both sides, and how far their truths lie from their mean. */
export function errorsIn(schema: ModelSchema, columns: Columns): { errors: Float64Array; deviations: Float64Array } {
  const {
    predictions: [{ values }],
    truth,
  } = outcomesIn(schema, columns);
  const all = values.map((value, row) => value - (truth.values[row] as number));
  const truths = truth.values.filter((_, row) => !Number.isNaN(all[row]));
  const mean = truths.every((each) => each === truths[0]) ? (truths[0] ?? 0) : (meanOf(truths) ?? 0);
  return { errors: all.filter((error) => !Number.isNaN(error)), deviations: truths.map((each) => each - mean) };
}

function regression(schema: ModelSchema, columns: Columns): Performance {
  const { values } = outcomesIn(schema, columns).predictions[0];
  const { errors, deviations } = errorsIn(schema, columns);
  const [mse, variance] = [errors, deviations].map((numbers) => meanOf(numbers.map((each) => each * each))) as [
    number | null,
    number | null,
  ];
  return {
    inferences: values.length,
    average_prediction: meanOf(values),
    labelled: errors.length,
    mae: meanOf(errors.map(Math.abs)),
    mse,
    rmse: mse === null ? null : Math.sqrt(mse),
    r2: mse === null || !variance ? null : 1 - mse / variance,
  };
}

/** A row without a prediction counts as an inference, and as nothing else. */
export function performanceOf(
  schema: ModelSchema,
  columns: Columns,
  ks: readonly number[] = [1, 3, 5, 10, schema.k],
): Performance {
  if (schema.output_type === 'custom') return { inferences: lengthOf(columns), labelled: 0 };
  if (schema.output_type === 'regression') return regression(schema, columns);
  if (schema.output_type !== 'ranked_list') return classification(schema, columns);
  const { predictions, truth } = outcomesIn(schema, columns);
  return rankedPerformance(predictions[0], truth, ks);
}
