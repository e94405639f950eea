import { type Column, valueAt } from '../../api/monitoring/columns.ts';
import type { Explanation } from '../../api/monitoring/model-reports.ts';
import { withRole } from '../../api/monitoring/model-schema.ts';
import { churnChance, SAMPLE_ENDPOINT } from '../../api/monitoring/sample-model.ts';
import { InputError, messageOf } from '../../errors/input-error.ts';
import { sampleOf, seeded } from '../../monitoring/frame.ts';
import { shapley } from '../../monitoring/shapley.ts';
import type { StoredModel } from '../../store/monitoring/models.ts';
import { segmentsOf } from '../../store/monitoring/segments.ts';
import { groupBy } from '../../store/paging.ts';
import type { ScopedStore } from '../../store/store.ts';
import type { Outbound } from '../outbound.ts';
import { Selected } from './selected.ts';

const ROWS_PER_CALL = 5000;
const MOST_ROWS = 5_000_000;
const CALL_MS = 60_000;

type Inputs = Explanation['inputs'];

/** Some rows in the order given, each by column name. A number that no row has is left out. */
export async function rowsNumbered(
  store: ScopedStore,
  model: StoredModel,
  names: readonly string[],
  numbers: readonly number[],
  reference = false,
): Promise<Inputs[]> {
  const segments = await segmentsOf(store, model.id, reference);
  const found = new Map<number, Inputs>();
  for (const [segment, some] of groupBy(numbers, (number) =>
    segments.find(({ first_row, length }) => number < first_row + length),
  )) {
    if (!segment) continue;
    const columns = await new Selected(store, model, [segment]).columns(names);
    for (const number of some)
      found.set(
        number,
        Object.fromEntries(
          names.map((name) => [name, valueAt(columns.get(name) as Column, number - segment.first_row)]),
        ),
      );
  }
  return numbers.map((number) => found.get(number)).filter((row) => row !== undefined);
}

export const inputsOfRows = (
  store: ScopedStore,
  model: StoredModel,
  numbers: readonly number[],
  reference = false,
): Promise<Inputs[]> =>
  rowsNumbered(
    store,
    model,
    withRole(model.details.schema, 'input').map(({ name }) => name),
    numbers,
    reference,
  );

interface Caller {
  readonly store: ScopedStore;
  readonly outbound: Outbound;
  readonly signal: AbortSignal;
}

/** For each row, the one number that was predicted, or a number for each class. */
async function predict(
  { outbound, signal }: Caller,
  { endpoint, details }: StoredModel,
  rows: readonly Inputs[],
): Promise<number[][]> {
  if (endpoint === SAMPLE_ENDPOINT) return rows.map((row) => [churnChance(row)]);
  const limit = AbortSignal.timeout(CALL_MS);
  let predictions: unknown;
  try {
    const call = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ rows }),
      signal: AbortSignal.any([signal, limit]),
    };
    const answer = await outbound.transport(endpoint ?? '', call);
    const text = await answer.text();
    if (answer.status !== 200) throw new Error(`It answered ${answer.status}.`);
    predictions = /^\s*\[/.test(text) ? JSON.parse(text) : JSON.parse(text)?.predictions;
  } catch (error) {
    signal.throwIfAborted();
    const cause = limit.aborted
      ? `It did not answer within ${CALL_MS / 1000} s.`
      : error instanceof SyntaxError
        ? 'Its answer is not JSON.'
        : messageOf(error);
    throw new InputError(`The prediction endpoint failed. ${cause}`);
  }
  const { classes, output_type } = details.schema;
  const wanted = output_type === 'multiclass_classification' ? classes.length : 1;
  const numbers = [predictions]
    .flat()
    .map((each) =>
      (Array.isArray(each)
        ? each
        : typeof each === 'object'
          ? classes.map((label) => (each as Record<string, unknown> | null)?.[label])
          : [each]
      ).slice(-wanted),
    );
  if (numbers.length === rows.length && numbers.every((each) => each.length === wanted && each.every(Number.isFinite)))
    return numbers;
  throw new InputError(
    `The prediction endpoint must answer {"predictions": [...]} with ${wanted === 1 ? 'a number' : "the classes' probabilities"} for each row.`,
  );
}

/** SHAP values against some rows of the reference. For several classes it explains one, by default the predicted. */
export async function explainerFor(
  caller: Caller,
  model: StoredModel,
  backgroundRows: number,
): Promise<(inputs: Inputs, label?: string) => Promise<Explanation>> {
  if (!model.endpoint)
    throw new InputError(
      'The model has no prediction endpoint. An admin can set one: handrail model enrichment MODEL --endpoint URL',
    );
  const { length } = await Selected.of(caller.store, model, { reference: true });
  if (length === 0) throw new InputError('The model has no reference.');
  const background = await inputsOfRows(caller.store, model, sampleOf(length, backgroundRows, seeded(model.id)), true);
  const { classes } = model.details.schema;

  return async (inputs, label) => {
    const names = Object.keys(inputs);
    const [own = []] = await predict(caller, model, [inputs]);
    const output = label === undefined ? own.indexOf(Math.max(...own)) : classes.indexOf(label);
    async function worthOf(subsets: readonly (readonly boolean[])[]): Promise<number[]> {
      const total = subsets.length * background.length;
      if (total > MOST_ROWS)
        throw new InputError(
          `That would take ${total} predictions; the limit is ${MOST_ROWS}. Use a smaller background.`,
        );
      const worth = subsets.map(() => 0);
      for (let from = 0; from < total; from += ROWS_PER_CALL) {
        const rows = Array.from({ length: Math.min(ROWS_PER_CALL, total - from) }, (_, at) => {
          const [subset, other] = [
            subsets[Math.floor((from + at) / background.length)],
            background[(from + at) % background.length],
          ];
          return Object.fromEntries(
            names.map((name, input) => [name, (subset?.[input] ? inputs : other)?.[name] ?? null]),
          );
        });
        for (const [at, numbers] of (await predict(caller, model, rows)).entries())
          (worth[Math.floor((from + at) / background.length)] as number) +=
            (numbers[output] as number) / background.length;
      }
      return worth;
    }
    const { base, prediction, shares } = await shapley(names.length, worthOf, seeded(model.id));
    return {
      inputs,
      prediction,
      base_value: base,
      class: own.length > 1 ? classes[output] : undefined,
      importance: Object.fromEntries(names.map((name, at) => [name, shares[at] as number])),
    };
  };
}
