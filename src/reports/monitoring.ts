import { endsBelowTie } from '../api/monitoring/bins.ts';
import type {
  Bias,
  Drift,
  Explanation,
  Hotspot,
  Impact,
  Metrics,
  Performance,
} from '../api/monitoring/model-reports.ts';
import { DRIFT_MEASURES } from '../api/monitoring/model-reports.ts';
import type { ModelSchema } from '../api/monitoring/model-schema.ts';
import type { Health, Model } from '../api/monitoring/models.ts';
import { cellWidth, fitTo, truncate } from '../drawing/cells.ts';
import { bar } from '../drawing/charts.ts';
import { theme } from '../drawing/theme.ts';
import { cleanField } from '../text/clean.ts';
import { t } from '../text/translate.ts';
import { formatTime } from '../time/time-format.ts';
import { filterText } from '../workflows/monitoring/filters.ts';

// Models and their reports as lines, for the commands and the screens alike.

export function figureText(value: number | null | undefined): string {
  if (value === null || value === undefined) return t('N/A');
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return value.toExponential(1);
  return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(size < 1 ? 3 : 4)));
}

export const signedText = (value: number | null | undefined): string =>
  `${Number(value) > 0 ? '+' : ''}${figureText(value)}`;

/** Rows under a heading, each column as wide as its widest cell. The cells are cleaned already. */
export function alignedLines(heading: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const widths = heading.map((title, at) =>
    Math.min(40, Math.max(cellWidth(title), ...rows.map((row) => cellWidth(row[at] ?? '')))),
  );
  const line = (cells: readonly string[]) =>
    widths
      .map((width, at) => fitTo(cells[at] ?? '', width))
      .join('  ')
      .trimEnd();
  return [theme.muted(line(heading)), ...rows.map(line)];
}

export const bandOf = (score: number): 'critical' | 'warning' | 'passing' =>
  score <= 32 ? 'critical' : score <= 65 ? 'warning' : 'passing';
export const paintOf = (score: number): ((text: string) => string) =>
  ({ critical: theme.bad, warning: theme.warning, passing: theme.good })[bandOf(score)];

/** The room for a column of labels, which grows where a translation needs it. */
const labelCells = (labels: readonly string[], fewest: number) =>
  Math.max(fewest, ...labels.map((label) => cellWidth(label) + 2));

export function healthLines(health: Health): string[] {
  const titles = { accuracy: t('Accuracy'), ingestion: t('Ingestion'), drift: t('Data drift') };
  const titleCells = labelCells(Object.values(titles), 12);
  return (['accuracy', 'ingestion', 'drift'] as const).map((key) => {
    const score = health[key];
    const told =
      score === null
        ? theme.muted(t('Not enough data'))
        : `${bar(score / 100, 25, paintOf(score))} ${String(score).padStart(3)} ${paintOf(score)(t(bandOf(score)))}`;
    return fitTo(titles[key], titleCells) + told;
  });
}

export function modelFacts(model: Model): { label: string; value: string }[] {
  const facts = [
    [t('Name'), model.name],
    [t('ID'), model.id],
    [t('Description'), model.description],
    [t('Status'), t(model.status)],
    [t('Output type'), model.schema.output_type],
    [t('Ingestion'), model.ingestion_type],
    [t('Group'), model.group && `${model.group} (${model.models_in_group})`],
    [t('Version'), model.version_label],
    [t('Partner ID'), model.partner_id],
    [t('Tags'), model.tags?.join(', ')],
    [t('Created'), formatTime(model.created_at, 'long')],
    [t('Reference rows'), model.reference_rows],
    [t('Inferences'), model.inference_count],
    [t('Last inference'), model.last_inference_at && formatTime(model.last_inference_at, 'long')],
    [
      t('Enrichments'),
      Object.entries(model.enrichments)
        .map(([name, state]) => `${name} ${t(state)}`)
        .join(', '),
    ],
    [t('Endpoint'), model.endpoint],
  ] as const;
  return facts.flatMap(([label, value]) => (value || value === 0 ? [{ label, value: String(value) }] : []));
}

export function schemaLines({ output_type, attributes, classes, timestamp_column, id_column }: ModelSchema): string[] {
  const own = (name: string | undefined, role: string) => (name ? [[cleanField(name), role, '']] : []);
  const about = output_type === 'binary_classification' ? `${t('positive')}: ${classes[1]}` : classes.join(', ');
  return [
    theme.strong(output_type) + (about && ` (${truncate(cleanField(about), 200)})`),
    ...alignedLines(
      [t('Column'), t('Role'), t('Kind')],
      [
        ...own(timestamp_column, 'timestamp'),
        ...own(id_column, 'id'),
        ...attributes.map(({ name, role, kind, sensitive }) => [
          cleanField(name),
          role,
          sensitive ? `${kind}, ${t('sensitive')}` : kind,
        ]),
      ],
    ),
  ];
}

/** Every single figure of a report, under names such as `f1`, `macro_f1` and `ndcg@5`. */
export function metricsOf({ at_k = {}, macro = {}, weighted = {}, ...rest }: Performance): Metrics {
  const renamed = (metrics: Metrics, rename: (name: string) => string) =>
    Object.entries(metrics).map(([name, value]) => [rename(name), value]);
  return Object.fromEntries([
    ...Object.entries(rest).filter(([, value]) => value === null || typeof value === 'number'),
    ...renamed(macro, (name) => `macro_${name}`),
    ...renamed(weighted, (name) => `weighted_${name}`),
    ...Object.entries(at_k).flatMap(([k, metrics]) => renamed(metrics, (name) => `${name}@${k}`)),
  ]);
}

export const keyMetricOf = ({ output_type, k }: ModelSchema): string =>
  output_type === 'regression' ? 'rmse' : output_type === 'ranked_list' ? `ndcg@${k}` : 'accuracy';

/** The metrics of several reports side by side. */
export function performanceLines(reports: Readonly<Record<string, Performance>>): string[] {
  const all = Object.values(reports).map(metricsOf);
  return alignedLines(
    [t('Metric'), ...Object.keys(reports).map((name) => truncate(cleanField(name), 16))],
    Object.keys(all[0] ?? {}).map((name) => [name, ...all.map((metrics) => figureText(metrics[name]))]),
  );
}

export function confusionLines({ classes }: ModelSchema, performance: Performance): string[] {
  const { tn, fp, fn, tp } = metricsOf(performance);
  const matrix =
    performance.confusion_matrix ??
    (tp === undefined
      ? undefined
      : [
          [tn, fp],
          [fn, tp],
        ]);
  const names = classes.map((name) => truncate(cleanField(name), 12));
  if (!matrix) return [];
  return alignedLines(
    [t('Truth \\ predicted'), ...names],
    matrix.map((row, at) => [
      names[at] ?? '',
      ...row.map((count, column) => (column === at ? theme.strong(String(count)) : String(count))),
    ]),
  );
}

/** The share of rows without a value, in the reference and in production. */
const missingText = ({ reference_missing, production_missing }: Drift): string =>
  [reference_missing, production_missing].map((share) => `${Math.round(100 * (share ?? 0))}%`).join('/');

/** Each bin's share of the reference and of production. */
export function histogramLines(drift: Drift, width: number): string[] {
  const { edges = [], categories, reference_counts, production_counts } = drift;
  const shares = [reference_counts, production_counts].map((counts) => {
    const total = counts.reduce((sum, count) => sum + count, 0) || 1;
    return counts.map((count) => count / total);
  });
  const top = shares.flat().reduce((a, b) => Math.max(a, b), 0) || 1;
  const cells = Math.min(40, Math.floor((width - 40) / 2));
  function binName(at: number): string {
    if (at === edges.length) return `> ${figureText(edges.at(-1))}`;
    if (endsBelowTie(edges, at - 1)) return `= ${figureText(edges[at])}`;
    const end = endsBelowTie(edges, at)
      ? `< ${figureText(edges[at + 1])}`
      : `${at > 0 ? '' : '<= '}${figureText(edges[at])}`;
    return at > 0 ? `${figureText(edges[at - 1])} .. ${end}` : end;
  }
  const missing = [drift.reference_missing ?? 0, drift.production_missing ?? 0];
  const drawn = (share = 0, paint: (text: string) => string) =>
    `${bar(share / top, cells, paint)} ${(share * 100).toFixed(1).padStart(5)}%`;
  return [
    theme.muted(fitTo('', 20) + fitTo(t('Reference'), cells + 9) + t('Production')),
    ...reference_counts
      .slice(0, 100)
      .map(
        (_, at) =>
          `${fitTo(cleanField(categories?.[at] ?? binName(at)), 19)} ${drawn(shares[0]?.[at], String)}  ${drawn(shares[1]?.[at], theme.primary)}`,
      ),
    ...(missing.some(Boolean) ? [theme.muted(`${t('Missing')}: ${missingText(drift)}`)] : []),
  ];
}

export function biasLines(bias: Bias): string[] {
  const rates = Object.keys(bias.groups[0]?.rates ?? {});
  const summary = t('Largest disparity from {{baseline}}: {{points}} points (threshold {{threshold}})', {
    baseline: cleanField(bias.baseline ?? t('N/A')),
    points: figureText(bias.largest_disparity),
    threshold: bias.threshold,
  });
  return [
    bias.flagged ? theme.warning(`! ${summary}`) : summary,
    ...(['demographic_parity', 'equal_opportunity', 'equalised_odds', 'disparate_impact'] as const).map(
      (key) => fitTo(key, 20) + figureText(bias[key]),
    ),
    '',
    ...alignedLines(
      [
        cleanField(bias.attribute),
        t('Rows'),
        ...rates.map((name) =>
          name
            .replace(/^(true|false)_(\w)\w+_rate$/, (_, truth: string, side: string) =>
              `${truth[0]}${side}r`.toUpperCase(),
            )
            .replace(/_rate$/, ''),
        ),
        '',
      ],
      bias.groups.map((group) => [
        cleanField(group.group),
        String(group.inferences),
        ...rates.map((name) => figureText(group.rates[name])),
        group.judged ? '' : t('too few'),
      ]),
    ),
  ];
}

/** An outcome in words, with the name that commands take. That of several classes says itself: `truth>predicted`. */
export function outcomeLabel(name: string): string {
  const words = new Map([
    ['tp', t('True positive')],
    ['fp', t('False positive')],
    ['tn', t('True negative')],
    ['fn', t('False negative')],
    ['over', t('Predicted too high')],
    ['under', t('Predicted too low')],
  ]).get(name);
  return words ? `${words} (${name})` : cleanField(name);
}

export function impactLines(impact: Impact): string[] {
  const figures = [
    [t('Total'), figureText(impact.total)],
    [t('Labelled inferences'), String(impact.labelled)],
    [t('For each inference'), figureText(impact.mean)],
    [t('In the reference'), figureText(impact.reference_mean)],
    [t('Total against that'), signedText(impact.change)],
  ] as const;
  const labels = figures.map(([label]) => label);
  const cells = labelCells(labels, 22);
  return [
    ...figures.map(([label, value]) => fitTo(label, cells) + value),
    '',
    ...alignedLines(
      [t('Outcome'), t('Value')],
      Object.entries(impact.values).map(([name, value]) => [outcomeLabel(name), figureText(value)]),
    ),
  ];
}

export const modelFactLines = (model: Model): string[] =>
  modelFacts(model).map(({ label, value }) => theme.muted(fitTo(label, 18)) + cleanField(value));

export const rulesText = ({ rules }: Hotspot): string =>
  rules
    .map((rule) => filterText(typeof rule.value === 'number' ? { ...rule, value: figureText(rule.value) } : rule))
    .join(' and ') || t('All inferences');

export function importanceLines(
  importance: Readonly<Record<string, number>>,
  inputs?: Explanation['inputs'],
): string[] {
  const ranked = Object.entries(importance).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  const top = Math.abs(ranked[0]?.[1] ?? 0) || 1;
  return alignedLines(
    [t('Input'), t('Importance'), '', inputs ? t('Value') : ''],
    ranked.map(([name, value]) => [
      cleanField(name),
      inputs ? signedText(value) : figureText(value),
      bar(Math.abs(value) / top, 20, value < 0 ? theme.warning : theme.primary),
      cleanField(String(inputs?.[name] ?? '')),
    ]),
  );
}

export function explanationLines({
  original,
  changed,
}: {
  original: Explanation;
  changed: Explanation | null;
}): string[] {
  const shown = changed ?? original;
  const prediction = (changed ? [original, changed] : [original])
    .map((each) => figureText(each.prediction))
    .join(' -> ');
  const of = shown.class === undefined ? '' : ` (${cleanField(shown.class)})`;
  return [
    `${t('Prediction')}${of}: ${theme.strong(prediction)}   ${t('Base value')}: ${figureText(shown.base_value)}`,
    '',
    ...importanceLines(shown.importance, shown.inputs),
  ];
}

export const driftLines = (report: Readonly<Record<string, Drift>>): string[] =>
  alignedLines(
    [t('Attribute'), 'PSI', 'KL', 'JS', 'Hellinger', t('Test'), 'Wasserstein', t('Missing')],
    Object.entries(report).map(([name, drift]) => [
      truncate(cleanField(name), 16),
      ...DRIFT_MEASURES.map((measure) => figureText(drift[measure])),
      missingText(drift),
    ]),
  );

/** The chief metrics of each bucket. */
export function seriesLines(
  { output_type, k }: ModelSchema,
  series: readonly { bucket: string; performance: Performance }[],
): string[] {
  const chief = {
    regression: ['mae', 'rmse', 'r2'],
    binary_classification: ['accuracy', 'precision', 'recall', 'f1', 'auc'],
    multiclass_classification: ['accuracy', 'macro_f1', 'weighted_f1'],
    ranked_list: ['precision', 'recall', 'map', 'ndcg', 'mrr'].map((name) => `${name}@${k}`),
    custom: [],
  }[output_type];
  const names = ['inferences', 'labelled', ...chief];
  return alignedLines(
    ['', ...names],
    series.map(({ bucket, performance }) => [
      cleanField(bucket),
      ...names.map((name) => figureText(metricsOf(performance)[name])),
    ]),
  );
}
