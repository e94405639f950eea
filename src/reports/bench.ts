import { diffWordsWithSpace } from 'diff';
import type { CaseResult, Difference, Run, Suite } from '../api/bench/bench.ts';
import { describeScorer, INVALID } from '../api/bench/scorers.ts';
import { fitTo, truncate } from '../drawing/cells.ts';
import { bar, columnChart } from '../drawing/charts.ts';
import { theme, withVerdict } from '../drawing/theme.ts';
import { cleanField } from '../text/clean.ts';
import { t } from '../text/translate.ts';

// Suites and runs as lines, for the commands and the screens alike.

const CHARTED_RUNS = 5;
const LONGEST_DIFF = 2000;

export const scoreText = (score: number | null): string =>
  score === null ? t('N/A') : score.toFixed(Math.abs(score) >= 10 ? 1 : 3);
const signed = (score: number): string => `${score > 0 ? '+' : ''}${scoreText(score)}`;
export const resultText = ({ score, label }: CaseResult): string =>
  label === INVALID ? theme.warning(t(label)) : label ? cleanField(label) : scoreText(score);

export function suiteFacts({
  id,
  description,
  scoring_method: { name, config, categories },
}: Suite): [label: string, value: string][] {
  const scorer = describeScorer(name);
  return [
    [t('ID'), id],
    [t('Description'), description || t('N/A')],
    [t('Type'), scorer.categories || categories ? t('categorical') : t('numerical')],
    [t('Scoring method'), `${name}: ${t(scorer.about)}`],
    ...Object.entries(config).map(([key, value]): [string, string] => [key, String(value)]),
  ];
}

export function topRunLines(runs: readonly Run[], width: number): string[] {
  const top = runs
    .filter(({ overall_score }) => overall_score !== null)
    .sort((a, b) => Number(b.overall_score) - Number(a.overall_score))
    .slice(0, CHARTED_RUNS);
  const scores = top.map(({ overall_score }) => Number(overall_score));
  const [low, high] = [Math.min(0, ...scores), Math.max(1, ...scores)];
  const nameWidth = Math.min(28, Math.floor(width / 4));
  return top.map(
    ({ name }, at) =>
      `${fitTo(cleanField(name), nameWidth)} ${bar((Number(scores[at]) - low) / (high - low), Math.min(60, width - nameWidth - 10), theme.primary)} ${scoreText(Number(scores[at]))}`,
  );
}

export function distributionLines({ distribution }: Run, width: number, height: number, cursor?: number): string[] {
  if (distribution[0]?.label === null) {
    const ends = [scoreText(distribution[0].low), scoreText(distribution.at(-1)?.high ?? null)] as const;
    return columnChart(
      {
        values: distribution.map(({ count }) => count),
        label: (count) => String(Math.round(count)),
        ends,
        cursor,
        paint: theme.secondary,
      },
      width,
      height,
    );
  }
  const total = distribution.reduce((sum, { count }) => sum + count, 0) || 1;
  return distribution.map(
    ({ label, count }) =>
      `${fitTo(cleanField(label ?? ''), 17)} ${bar(count / total, Math.min(60, width - 28), theme.secondary)} ${count}`,
  );
}

export function differenceLine(
  run: Run,
  { mean_difference, interval, verdict, better, worse }: Difference,
  width: number,
): string {
  const words = {
    better: withVerdict('Pass', t('better')),
    worse: withVerdict('Fail', t('worse')),
    noise: withVerdict('Skipped', t('within noise')),
  };
  const range = interval ? ` [${interval.map(signed).join(', ')}]` : '';
  const change = mean_difference === null ? t('N/A') : signed(mean_difference);
  return truncate(
    `${fitTo(cleanField(run.name), Math.floor(width / 6))} ${scoreText(run.overall_score)}  ${change}${range}  ${words[verdict]}  ${theme.muted(t('{{better}} up, {{worse}} down', { better, worse }))}`,
    width,
  );
}

type Span = [start: number, end: number];

/** The stretches of a text whose words are not in another. Texts that differ too much to align get none. */
export function changedSpans(other: string, text: string): Span[] {
  const spans: Span[] = [];
  let at = 0;
  for (const { added, removed, value } of diffWordsWithSpace(other, text, { maxEditLength: LONGEST_DIFF }) ?? []) {
    if (added) spans.push([at, at + value.length]);
    if (!removed) at += value.length;
  }
  return spans;
}

/** The change from one text to another, marked as git's word diff marks it. */
export function wordDiff(before: string, after: string): string {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: LONGEST_DIFF });
  return (
    parts?.map(({ added, removed, value }) => (added ? `{+${value}+}` : removed ? `[-${value}-]` : value)).join('') ??
    after
  );
}
