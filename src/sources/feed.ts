import type { Dataset } from '../api/connectors/connectors.ts';
import { type Delivery, MOST_PIECES_AT_ONCE, type Piece } from '../api/connectors/pieces.ts';
import type { Synced } from '../api/connectors/worker.ts';
import { OWN_COLUMNS } from '../api/monitoring/model-schema.ts';
import { InputError, messageOf } from '../errors/input-error.ts';
import { NoRows } from '../intake/rows.ts';
import type { Destination } from './destination.ts';
import { sendRows } from './send-rows.ts';
import { NotData, type Reading, type RowSource, type Survey } from './source.ts';

const MOST_WARNINGS = 100;

interface Plan {
  readonly readings: readonly { readonly reading: Reading; readonly side: Delivery['side'] }[];
  readonly unchanged: readonly Piece[];
  readonly skipped: readonly string[];
  readonly total: number;
  readonly unit: string;
}

async function unchangedAmong(pieces: readonly Piece[], destination: Destination): Promise<Piece[]> {
  const unchanged: Piece[] = [];
  for (let at = 0; at < pieces.length; at += MOST_PIECES_AT_ONCE)
    unchanged.push(...(await destination.unchanged(pieces.slice(at, at + MOST_PIECES_AT_ONCE))));
  return unchanged;
}

async function planOf(source: RowSource, dataset: Dataset, destination: Destination): Promise<Plan> {
  const { location, join, time_column } = dataset;
  const timeColumns = [time_column, destination.schema.timestamp_column, OWN_COLUMNS.time].flatMap(
    (name) => name ?? [],
  );
  const own = await source.survey(location, timeColumns, Boolean(time_column));
  const truth = join ? await source.survey(join.truth_location, timeColumns, false) : undefined;
  // The ground truth may be in a folder inside the dataset's.
  const truthKeys = new Set(truth?.pieces.map(({ key }) => key));
  const predictions = own.pieces.filter(({ key }) => !truthKeys.has(key));
  const all = [...predictions, ...(truth?.pieces ?? [])];
  const unchanged = await unchangedAmong(all, destination);
  const unchangedKeys = new Set(unchanged.map(({ key }) => key));
  const readingsOf = (survey: Survey, pieces: readonly Piece[], side: Delivery['side']) =>
    survey.readingsOf(pieces.filter(({ key }) => !unchangedKeys.has(key))).map((reading) => ({ reading, side }));
  return {
    readings: [
      ...readingsOf(own, predictions, 'prediction'),
      ...(truth ? readingsOf(truth, truth.pieces, 'truth') : []),
    ],
    unchanged,
    skipped: [...new Set([...own.skipped, ...(truth?.skipped ?? [])])],
    total: all.length,
    unit: own.unit,
  };
}

/** Gives a model what is new in a dataset, each file or hour whole or not at all. */
export async function feedModel(source: RowSource, dataset: Dataset, destination: Destination): Promise<Synced> {
  const { readings, unchanged, total, unit, ...plan } = await planOf(source, dataset, destination);
  const skipped = [...plan.skipped];
  const problems: string[] = [];
  let rows = 0;
  let usable = unchanged.some(({ error }) => !error);
  for (const [done, { reading, side }] of readings.entries()) {
    const { name, pieces } = reading;
    try {
      const sent = await sendRows(reading, side, dataset, destination);
      rows += sent.added;
      usable = true;
      problems.push(...sent.problems);
      await destination.log('info', `${name}: took ${sent.added} rows.`);
    } catch (failure) {
      destination.signal.throwIfAborted();
      const reason = messageOf(failure);
      const error = reason.includes(name) ? reason : `${name}: ${reason}`;
      // Spark writes a file for an empty partition too.
      (failure instanceof NotData || failure instanceof NoRows ? skipped : problems).push(error);
      // Only a fault of its own keeps a piece from being read again.
      if (failure instanceof InputError) await destination.noteBroken(pieces.map((piece) => ({ ...piece, error })));
    }
    await destination.progress(done + 1, readings.length);
  }

  const place = dataset.location || 'the top';
  const warnings = [
    ...(total === 0 ? [`There are no rows at ${place}.`] : []),
    ...skipped.map((reason) => `Skipped: ${reason}`),
    ...new Set(unchanged.flatMap(({ error }) => (error ? `Passed over, since it has not changed: ${error}` : []))),
  ];
  for (const warning of warnings.slice(0, MOST_WARNINGS)) await destination.log('warning', warning);
  if (warnings.length > MOST_WARNINGS)
    await destination.log('warning', `${warnings.length - MOST_WARNINGS} more were skipped or passed over.`);
  const read = readings.reduce((count, { reading }) => count + reading.pieces.length, 0);
  await destination.log('info', `Read ${read} of ${total} ${unit}.`);
  if (!usable && problems.length === 0 && skipped.length > 0)
    throw new InputError(`No file at ${place} could be read as the model's data. ${skipped[0]}`);
  const passedOver = unchanged.filter(({ error }) => error).length;
  return { rows, problems, left_out: problems.length + skipped.length + passedOver };
}
