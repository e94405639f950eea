import type { Stats } from '../../api/inferences/traffic.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Task } from '../../api/tasks/tasks.ts';
import { fitTo, truncate } from '../../drawing/cells.ts';
import { AXIS_CELLS, axisText, columnChart } from '../../drawing/charts.ts';
import { theme } from '../../drawing/theme.ts';
import { falseAlarmText } from '../../reports/inferences.ts';
import { settingPhrases } from '../../reports/rule-settings.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { percent, rateOf } from '../../workflows/inferences/stats.ts';
import { byName } from '../../workflows/tasks/rules.ts';
import { titleRule } from '../widgets/frame.ts';
import { paragraph, type Size } from '../widgets/lines.tsx';
import { type Item, ruleLine } from './items.ts';
import { stageNames } from './rule-summary.ts';

/** With fewer lines to spare, the list keeps them. */
export const SMALLEST_PREVIEW = 5;

// A title and the two lines of the time axis.
const CHART_TRIM = 3;
const LOWEST_CHART = 3;
const CHART_GAP = 3;

interface Preview {
  readonly item: Item;
  readonly stats: Stats | undefined;
  /** Whether the list shows the task's rules already. */
  readonly expanded: boolean;
  /** Where applications reach the task. */
  readonly baseUrl: string | undefined;
}

function trafficText(stats: Stats): string {
  if (stats.count === 0) return t('No inferences in the last 7 days');
  return t('Last 7 days: {{failed}} of {{total}} failed', { failed: stats.failed, total: stats.count });
}

function ruleLines(rule: Rule, stats: Stats | undefined, width: number): string[] {
  const { explanation } = describeRuleType(rule.type);
  const ran = stats?.rules.find(({ name }) => name === rule.name);
  const hits =
    ran &&
    t('{{name}} ran on {{total}} inferences and failed {{failed}}. It could not run on {{missed}}.', {
      name: cleanField(rule.name),
      total: ran.count,
      failed: ran.failed,
      missed: ran.not_run,
    });
  const sentences = [
    explanation && t(explanation),
    hits,
    ran?.reviewed && `${t('Reviewed')}: ${falseAlarmText(ran)}`,
    `${t('Apply to')}: ${stageNames(rule)}`,
  ];
  return [...sentences, ...settingPhrases(rule)].flatMap((text) => (text ? paragraph(text, width) : []));
}

function taskLines(task: Task, { stats, expanded, baseUrl }: Preview, width: number): string[] {
  const address = baseUrl ? [`${t('Base URL')}  ${cleanField(baseUrl)}  ${theme.primary('c')} ${t('connect')}`] : [];
  const rules = expanded ? [] : byName(task.rules).map((rule) => ruleLine(rule, stats, width));
  return [...address, ...rules];
}

/** Steps are added together until there is a cell for each. */
function stepsFor({ series }: Stats, cells: number): { count: number; failed: number }[] {
  const each = Math.ceil(series.length / Math.max(1, cells));
  return Array.from({ length: Math.ceil(series.length / each) }, (_, at) => {
    const steps = series.slice(at * each, (at + 1) * each);
    return {
      count: steps.reduce((sum, { count }) => sum + count, 0),
      failed: steps.reduce((sum, { failed }) => sum + failed, 0),
    };
  });
}

/** The volume and the fail rate, side by side. */
function charts(stats: Stats, { width, height }: Size): string[] {
  const half = Math.floor((width - CHART_GAP) / 2);
  const steps = stepsFor(stats, half - AXIS_CELLS);
  const ends = [
    formatTime(stats.series[0]?.start ?? 0, 'grid'),
    formatTime(stats.series.at(-1)?.start ?? 0, 'grid'),
  ] as const;
  const volume = { values: steps.map(({ count }) => count), label: axisText, paint: theme.primary, ends };
  const rates = steps.map((step) => (step.count > 0 ? rateOf(step) : null));
  const failRate = { values: rates, label: percent, paint: theme.bad, ends };
  const left = [theme.strong(t('Inferences')), ...columnChart(volume, half, height - CHART_TRIM)];
  const right = [theme.strong(t('Fail rate')), ...columnChart(failRate, half, height - CHART_TRIM)];
  return left.map((line, at) => fitTo(line, half + CHART_GAP) + truncate(right[at] ?? '', half));
}

/** What the room under the list shows of the selected task or rule. */
export function previewLines(preview: Preview, { width, height }: Size): string[] {
  const { item, stats } = preview;
  const name = item.task ? cleanField(item.task.name) : t('All tasks');
  const title = titleRule([theme.strong(name), stats && trafficText(stats)], width);
  const facts = item.kind === 'rule' ? ruleLines(item.rule, stats, width) : [];
  const ofTask = item.task && item.kind !== 'rule' ? taskLines(item.task, preview, width) : [];
  const text = [title, ...facts, ...ofTask].map((line) => truncate(line, width));
  const left = height - text.length - 1;
  const hasCharts = stats !== undefined && stats.count > 0 && left >= LOWEST_CHART + CHART_TRIM;
  return hasCharts ? [...text, '', ...charts(stats, { width, height: left })] : text.slice(0, height);
}
