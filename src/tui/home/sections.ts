import { conditionText, valueText } from '../../api/alerts/alert-text.ts';
import { ALERT_STATUSES, listAlerts } from '../../api/alerts/alerts.ts';
import { getStats } from '../../api/inferences/traffic.ts';
import { type Activity, getActivity, getPerformance, listInsights } from '../../api/monitoring/model-reports.ts';
import type { Model } from '../../api/monitoring/models.ts';
import { searchTasks } from '../../api/tasks/tasks.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { figureText, keyMetricOf, metricsOf, signedText } from '../../reports/monitoring.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { DAY_MS } from '../../time/units.ts';
import { allModels } from '../../workflows/monitoring/models.ts';
import { INFERENCES_HOME, type Location, PATHS, placeAt, withQuery } from '../shell/location.ts';

const WEEK = 7;
const WEEK_MS = WEEK * DAY_MS;
const MOST_LINES = 5;

type Days = Activity['days'];

export interface HomeLine {
  readonly cells: readonly string[];
  readonly opens: Location;
  /** What is charted while it is selected. */
  readonly chart?: { readonly of: string; readonly days: Days };
}

export interface Section {
  readonly heading: readonly string[];
  readonly lines: readonly HomeLine[];
  /** Lines that stand under the table. */
  readonly notes: readonly HomeLine[];
}

const total = (days: Days) => days.reduce((sum, day) => sum + day.inferences, 0);

const note = (text: string, opens: Location): HomeLine => ({ cells: [theme.muted(text)], opens });

/** The busiest tasks in the last 7 UTC days, against the 7 before. An Arthur engine has no figures, only the names. */
export async function taskSection(client: Client, signal: AbortSignal): Promise<Section> {
  const tomorrow = (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
  const hasStats = await offers(client, getStats);
  const statsSince = (start: number) =>
    hasStats
      ? client.call(getStats, { query: { start_time: new Date(start).toISOString(), points: 2 * WEEK } }, signal)
      : undefined;
  const [listed, week, fortnight] = await Promise.all([
    client.call(searchTasks, { query: { page_size: MOST_LINES }, body: {} }, signal),
    statsSince(tomorrow - WEEK_MS),
    statsSince(tomorrow - 2 * WEEK_MS),
  ]);
  const chart = fortnight && {
    of: t('All tasks'),
    days: fortnight.series.map(({ start, count }) => ({ start_time: start, inferences: count })),
  };
  const busy = (week?.tasks ?? []).filter(({ id }) => id !== null).toSorted((a, b) => b.count - a.count);
  const idle = listed.tasks.filter((task) => !busy.some(({ id }) => id === task.id));
  const shown = [...busy, ...idle.map(({ id, name }) => ({ id, name, count: 0, failed: 0 }))].slice(0, MOST_LINES);
  const lines = shown.map(({ id, name, count, failed }) => {
    const before = (fortnight?.tasks.find((task) => task.id === id)?.count ?? 0) - count;
    const rate = count > 0 ? `${((100 * failed) / count).toFixed(1)}%` : '-';
    const figures = week ? [String(count), signedText(count - before), String(failed), rate] : [];
    return {
      cells: [cleanField(name ?? ''), ...figures],
      opens: withQuery(INFERENCES_HOME, {
        task_ids: id ?? '',
        start_time: week && new Date(tomorrow - WEEK_MS).toISOString(),
      }),
      chart,
    };
  });
  const figureTitles = week ? [t('Inferences'), t('Change'), t('Failed'), t('Fail rate')] : [];
  const all = placeAt(PATHS.tasks);
  const notes: HomeLine[] = [];
  if (listed.count === 0) notes.push(note(t('No tasks yet. Enter shows how to begin.'), placeAt(PATHS.getStarted)));
  if (listed.count > lines.length) notes.push(note(t('All {{number}}', { number: listed.count }), all));
  return { heading: [t('Tasks'), ...figureTitles], lines, notes };
}

async function modelLine(client: Client, model: Model, days: Days, signal: AbortSignal): Promise<HomeLine> {
  const metric = model.schema.output_type === 'custom' ? '' : keyMetricOf(model.schema);
  async function weekFrom(start_time = 0): Promise<number | null> {
    if (!metric) return null;
    const request = { params: { model_id: model.id }, body: { start_time, end_time: start_time + WEEK_MS } };
    return metricsOf(await client.call(getPerformance, request, signal))[metric] ?? null;
  }
  const [before, now] = await Promise.all([weekFrom(days[0]?.start_time), weekFrom(days[WEEK]?.start_time)]);
  const count = total(days.slice(WEEK));
  const change = now === null || before === null ? '' : ` (${signedText(now - before)})`;
  const name = cleanField(model.name);
  return {
    cells: [name, String(count), signedText(count - total(days.slice(0, WEEK))), metric, figureText(now) + change],
    opens: placeAt(PATHS.models, { model: model.id }),
    chart: { of: name, days },
  };
}

/** The busiest models' key metrics in the last 7 days, against the 7 before. */
export async function modelSection(client: Client, signal: AbortSignal): Promise<Section> {
  const [models, activity, { unacknowledged }] = await Promise.all([
    allModels(client, signal),
    client.call(getActivity, {}, signal),
    client.call(listInsights, { query: { page_size: 1 } }, signal),
  ]);
  const busiest = models
    .map((model) => ({ model, days: activity.find(({ model_id }) => model_id === model.id)?.days ?? [] }))
    .sort((a, b) => total(b.days) - total(a.days))
    .slice(0, MOST_LINES);
  const lines = await Promise.all(busiest.map(({ model, days }) => modelLine(client, model, days, signal)));
  const notes: HomeLine[] = [];
  if (models.length === 0) notes.push(note(t('No models yet'), placeAt(PATHS.getStarted)));
  if (models.length > lines.length)
    notes.push(note(t('All {{number}}', { number: models.length }), placeAt(PATHS.models)));
  if (unacknowledged > 0)
    notes.push(note(`${t('New insights')}: ${unacknowledged}`, placeAt(PATHS.models, { tab: 'insights' })));
  return { heading: [t('Models'), t('Inferences'), t('Change'), t('Key metric'), t('Value')], lines, notes };
}

// It leaves room for the threshold and the value at 80 columns.
const ALERT_NAME_CELLS = 26;

export async function alertSection(client: Client, signal: AbortSignal): Promise<Section> {
  const statuses = ALERT_STATUSES.filter((status) => status !== 'resolved');
  const { alerts, count } = await client.call(listAlerts, { query: { statuses, page_size: MOST_LINES } }, signal);
  const lines = alerts.map(({ rule, value }) => ({
    cells: [
      truncate(cleanField(rule.name), ALERT_NAME_CELLS),
      (rule.severity === 'critical' ? theme.bad : theme.warning)(t(rule.severity)),
      cleanField(`${conditionText(rule)}: ${valueText(value)}`),
    ],
    opens: placeAt(PATHS.alerts, rule.model_id ? { model: rule.model_id } : { task: rule.task_id ?? '' }),
  }));
  const notes: HomeLine[] = [];
  if (count === 0) notes.push(note(t('Nothing is firing'), placeAt(PATHS.alerts)));
  if (count > lines.length) notes.push(note(t('All {{number}}', { number: count }), placeAt(PATHS.alerts)));
  return { heading: [t('Active alerts'), t('Severity'), t('Condition')], lines, notes };
}
