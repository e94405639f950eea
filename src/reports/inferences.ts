import type { Stats } from '../api/inferences/traffic.ts';
import { fitTo, truncate } from '../drawing/cells.ts';
import { bar, columnChart } from '../drawing/charts.ts';
import { theme } from '../drawing/theme.ts';
import { cleanField } from '../text/clean.ts';
import { t } from '../text/translate.ts';
import { formatTime } from '../time/time-format.ts';
import { percent, rateOf } from '../workflows/inferences/stats.ts';

// The statistics as lines, for the command and the screen alike.

const CHART_ROWS = 6;

export function totalLines(stats: Stats, width: number): string[] {
  const { count, failed, latency_ms, tokens } = stats;
  const label = (text: string) => theme.muted(fitTo(text, 9));
  return [
    theme.strong(
      t('{{total}} inferences, {{failed}} failed ({{rate}})', { total: count, failed, rate: percent(rateOf(stats)) }),
    ),
    label(t('Latency')) +
      t('p50 {{p50}} ms, p90 {{p90}} ms, p95 {{p95}} ms, p99 {{p99}} ms, max {{max}} ms', latency_ms),
    label(t('Tokens')) + t('{{prompt}} in prompts, {{response}} in responses, {{judge}} for judges', tokens),
  ].map((line) => truncate(line, width));
}

export const MEASURES = {
  rate: {
    title: () => t('Fail rate'),
    label: percent,
    paint: (text: string) => theme.bad(text),
    of: (step: Stats['series'][number]) => (step.count > 0 ? rateOf(step) : null),
  },
  volume: {
    title: () => t('Inferences'),
    label: (value: number) => new Intl.NumberFormat('en', { notation: 'compact' }).format(Math.round(value)),
    paint: (text: string) => theme.secondary(text),
    of: (step: Stats['series'][number]) => step.count,
  },
};

export function chartLines(
  { series }: Stats,
  measure: keyof typeof MEASURES,
  width: number,
  height: number,
  cursor?: number,
): string[] {
  const { of, label, paint } = MEASURES[measure];
  const ends = [formatTime(series[0]?.start ?? 0, 'grid'), formatTime(series.at(-1)?.end ?? 0, 'grid')] as const;
  return columnChart({ values: series.map(of), label, paint, ends, cursor }, width, height);
}

type Tally = Stats['tasks'][number] | Stats['rules'][number];

/** The share of a rule's reviewed failures that were wrong, with the counts behind it. */
export function falseAlarmText({
  reviewed = 0,
  false_alarms = 0,
}: {
  reviewed?: number;
  false_alarms?: number;
}): string {
  if (reviewed === 0) return '';
  return t('{{share}} false ({{wrong}}/{{reviewed}})', {
    share: percent(false_alarms / reviewed),
    wrong: false_alarms,
    reviewed,
  });
}

/** A task's or a rule's fail rate as a bar, with its counts. */
export function tallyLine(tally: Tally, width: number): string {
  const nameWidth = Math.min(28, Math.floor(width / 4));
  const counts = t('{{failed}} of {{total}}', { failed: tally.failed, total: tally.count });
  const more =
    'not_run' in tally
      ? [
          ...(tally.reviewed ? [falseAlarmText(tally)] : []),
          `p95 ${tally.latency_ms.p95} ms`,
          ...(tally.not_run > 0 ? [t('{{total}} did not run', { total: tally.not_run })] : []),
        ]
      : [];
  const name = fitTo(tally.name === null ? t('No task') : cleanField(tally.name), nameWidth);
  return truncate(
    `${name} ${bar(rateOf(tally), Math.floor(width / 6), theme.bad)} ${percent(rateOf(tally)).padStart(5)}  ${fitTo(counts, 16)} ${theme.muted(more.join(', '))}`,
    width,
  );
}

export function overviewLines(stats: Stats, width: number): string[] {
  if (stats.count === 0) return [t('No inferences found.')];
  const section = (title: string, lines: string[]) => (lines.length > 0 ? ['', theme.strong(title), ...lines] : []);
  return [
    ...totalLines(stats, width),
    ...(['rate', 'volume'] as const).flatMap((measure) =>
      section(MEASURES[measure].title(), chartLines(stats, measure, width, CHART_ROWS)),
    ),
    ...section(
      t('By task'),
      stats.tasks.map((task) => tallyLine(task, width)),
    ),
    ...section(
      t('By rule'),
      stats.rules.map((rule) => tallyLine(rule, width)),
    ),
  ];
}
