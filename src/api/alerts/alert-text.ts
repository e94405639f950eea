import { spanText } from '../../time/span.ts';
import type { NewAlertRule, Reading } from './alerts.ts';

// A rule in words and signs that read the same in a mail, a table and any language.

export const valueText = (value: number | null): string =>
  value === null ? '-' : String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));

export function metricText({ metric, attribute, rule_name, k, predicted_classes }: NewAlertRule): string {
  const of = [attribute, rule_name, ...predicted_classes].filter(Boolean).join(', ');
  return `${metric}${k ? `@${k}` : ''}${of ? `(${of})` : ''}`;
}

export const boundText = ({ bound, threshold }: NewAlertRule): string =>
  `${bound === 'upper' ? '>' : '<'} ${valueText(threshold)}`;

export const conditionText = (rule: NewAlertRule): string => `${metricText(rule)} ${boundText(rule)}`;

export const periodText = ({ batch_id, start_time, end_time }: Reading): string =>
  batch_id ??
  `${spanText(((end_time ?? 0) - (start_time ?? 0)) / 60_000)} .. ${new Date(end_time ?? 0).toISOString().slice(0, 16)}Z`;
