import type { Columns } from '../api/monitoring/columns.ts';
import type { Drift } from '../api/monitoring/model-reports.ts';
import type { ModelSchema } from '../api/monitoring/model-schema.ts';
import { deviationOf } from './drift.ts';
import { meanOf } from './frame.ts';
import { errorsIn, performanceOf } from './performance.ts';

export const HEALTH_DAYS = 30;
const ANOMALY_SPAN = 0.15;

const asScore = (share: unknown) =>
  typeof share === 'number' ? Math.floor(Math.max(0, Math.min(100, 100 * share)) + 0.5) : null;

export function accuracyScore(schema: ModelSchema, columns: Columns): number | null {
  if (schema.output_type !== 'regression') {
    const { f1, macro, at_k } = performanceOf(schema, columns, [schema.k]);
    return asScore(f1 ?? macro?.f1 ?? at_k?.[schema.k]?.map);
  }
  const { errors, deviations } = errorsIn(schema, columns);
  const [mae, spread] = [meanOf(errors.map(Math.abs)), meanOf(deviations.map(Math.abs))];
  return mae === null || !spread ? null : asScore(1 - mae / spread);
}

/** How steadily the events, oldest first, came. */
export function ingestionScore(events: readonly { at: number; rows: number }[]): number | null {
  if (events.length < 3) return null;
  const variation = (numbers: number[]) => deviationOf(Float64Array.from(numbers)) / (meanOf(numbers) || 1);
  const gaps = events.slice(1).map(({ at }, index) => at - (events[index]?.at ?? 0));
  return asScore(1 / (1 + (variation(gaps) + variation(events.map(({ rows }) => rows))) / 2));
}

/** One input against the reference. */
export type InputDrift = Pick<Drift, 'psi' | 'reference_missing' | 'production_missing'>;

/** With fewer rows, chance alone often gives a high PSI. */
export const FEWEST_ROWS_FOR_PSI = 200;
const HIGHEST = { critical: 32, warning: 65, passing: 100 };

function highestScoreWith({ psi, reference_missing, production_missing }: InputDrift): number {
  const hasGone = (production_missing ?? 0) > 0.5 && (reference_missing ?? 1) <= 0.5;
  if (hasGone || (psi ?? 0) > 0.25) return HIGHEST.critical;
  return (psi ?? 0) > 0.1 ? HIGHEST.warning : HIGHEST.passing;
}

/** One input that has moved, or gone, hardly raises the mean anomaly score, so each input also caps the score. */
export function driftScore(
  anomaly: number | null,
  referenceAnomaly: number | undefined,
  inputs: readonly InputDrift[],
): number | null {
  if (anomaly === null || referenceAnomaly === undefined) return null;
  return Math.min(asScore(1 - (anomaly - referenceAnomaly) / ANOMALY_SPAN) ?? 0, ...inputs.map(highestScoreWith));
}
