import jStat from 'jstat';
import { endsBelowTie, justBelow } from '../api/monitoring/bins.ts';
import type { Column } from '../api/monitoring/columns.ts';
import type { Drift } from '../api/monitoring/model-reports.ts';
import { commonSpelling, mergedCounts } from './categories.ts';
import { byCodePoint, countsOf, meanOf, ratio, sum } from './frame.ts';

const SMALLEST_SHARE = 0.0001;

/** The reference's deciles, each once. One that repeats gets a bin for exactly its value, so that a fall below it is seen. */
export function edgesOf(sorted: Float64Array): number[] {
  if (sorted.length === 0) return [];
  // Adding 0 turns -0 into 0.
  const deciles = Array.from(
    { length: 9 },
    (_, k) => (sorted[Math.ceil(((k + 1) * sorted.length) / 10) - 1] as number) + 0,
  );
  return [...new Set(deciles.flatMap((edge, at) => (edge === deciles[at + 1] ? [justBelow(edge), edge] : [edge])))];
}

/** Both sides' bins, without those that a repeated decile added and that hold nothing. */
function binsOf(reference: Float64Array, production: Float64Array) {
  const edges = edgesOf(reference);
  const [expected, seen] = [binCounts(edges, reference), binCounts(edges, production)];
  const isKept = (_: number, bin: number) => !endsBelowTie(edges, bin) || expected[bin] !== 0 || seen[bin] !== 0;
  return {
    edges: edges.filter(isKept),
    reference_counts: expected.filter(isKept),
    production_counts: seen.filter(isKept),
  };
}

/** Bins are closed on the right. */
export function binOf(edges: readonly number[], value: number): number {
  let bin = 0;
  while (bin < edges.length && value > (edges[bin] as number)) bin++;
  return bin;
}

export function binCounts(edges: readonly number[], values: Float64Array): number[] {
  const counts = new Array<number>(edges.length + 1).fill(0);
  for (let at = 0; at < values.length; at++)
    if (!Number.isNaN(values[at])) (counts[binOf(edges, values[at] as number)] as number)++;
  return counts;
}

/** The four measures that need only the counts of each bin. */
export function binnedDrift(
  reference: readonly number[],
  production: readonly number[],
): Pick<Drift, 'psi' | 'kl' | 'js' | 'hellinger'> {
  const [n, m] = [sum(reference), sum(production)];
  if (n === 0 || m === 0) return { psi: null, kl: null, js: null, hellinger: null };
  const shares = reference
    .map((count, at) => [count / n, (production[at] ?? 0) / m] as const)
    .filter(([p, q]) => p + q > 0);
  const scale = (side: 0 | 1) => sum(shares.map((pair) => Math.max(pair[side], SMALLEST_SHARE)));
  const [pScale, qScale] = [scale(0), scale(1)];
  const smoothed = shares.map(
    ([p, q]) => [Math.max(p, SMALLEST_SHARE) / pScale, Math.max(q, SMALLEST_SHARE) / qScale] as const,
  );
  const towardMiddle = (own: number, other: number) => (own === 0 ? 0 : own * Math.log2((2 * own) / (own + other)));
  return {
    psi: sum(smoothed.map(([p, q]) => (q - p) * Math.log(q / p))),
    kl: sum(smoothed.map(([p, q]) => q * Math.log(q / p))),
    js: sum(shares.map(([p, q]) => (towardMiddle(p, q) + towardMiddle(q, p)) / 2)),
    hellinger: Math.sqrt(sum(shares.map(([p, q]) => (Math.sqrt(p) - Math.sqrt(q)) ** 2)) / 2),
  };
}

/** The upper tail of the chi-square distribution, computed directly: 1 - CDF would lose everything under 1e-16. */
function chiSquareTail(statistic: number, degrees: number): number {
  if (degrees === 0 || statistic <= 0) return 1;
  const [a, x] = [degrees / 2, statistic / 2];
  const front = Math.exp(a * Math.log(x) - x - jStat.gammaln(a));
  if (x < a + 1) {
    let [term, series] = [1 / a, 1 / a];
    for (let step = 1; term > series * 1e-17; step++) {
      term *= x / (a + step);
      series += term;
    }
    return 1 - front * series;
  }
  // Legendre's continued fraction, by Lentz's method.
  let [b, c] = [x + 1 - a, 1e300];
  let [d, fraction] = [1 / b, 1 / b];
  for (let step = 1; step < 100_000; step++) {
    const numerator = -step * (step - a);
    b += 2;
    d = 1 / (numerator * d + b);
    c = b + numerator / c;
    fraction *= d * c;
    if (Math.abs(d * c - 1) < 1e-15) break;
  }
  return front * fraction;
}

function kolmogorovTail(lambda: number): number {
  if (lambda < 0.2) return 1;
  let series = 0;
  for (let j = 1; j <= 100; j++) series += (j % 2 === 1 ? 2 : -2) * Math.exp(-2 * j * j * lambda * lambda);
  return Math.min(1, Math.max(0, series));
}

const tested = (statistic: number, p_value: number) => ({
  statistic,
  p_value,
  hypothesis_test: 0 - Math.log10(Math.max(p_value, 1e-300)),
});
const UNTESTED = { statistic: null, p_value: null, hypothesis_test: null };

/** Both sides are sorted, and have no missing value. `spread` is the reference's standard deviation. */
export function numericDrift(
  reference: Float64Array,
  production: Float64Array,
  spread = deviationOf(reference),
): Drift {
  const bins = binsOf(reference, production);
  const common = { ...bins, ...binnedDrift(bins.reference_counts, bins.production_counts), test: 'ks' } as const;
  const [n, m] = [reference.length, production.length];
  if (n === 0 || m === 0) return { ...common, ...UNTESTED, wasserstein: null, wasserstein_normed: null };
  let [i, j, gap, widest, area, previous] = [0, 0, 0, 0, 0, 0];
  while (i < n || j < m) {
    const value =
      j === m || (i < n && (reference[i] as number) <= (production[j] as number))
        ? (reference[i] as number)
        : (production[j] as number);
    area += gap * (value - previous);
    while (i < n && reference[i] === value) i++;
    while (j < m && production[j] === value) j++;
    gap = Math.abs(i / n - j / m);
    if (gap > widest) widest = gap;
    previous = value;
  }
  return {
    ...common,
    ...tested(widest, kolmogorovTail(widest * Math.sqrt((n * m) / (n + m)))),
    wasserstein: area,
    wasserstein_normed: area / Math.max(spread, 0.001),
  };
}

/** With divisor n. */
export function deviationOf(values: Float64Array): number {
  const mean = meanOf(values) ?? 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += ((values[at] as number) - mean) ** 2;
  return Math.sqrt(squares / (values.length || 1));
}

export function categoricalDrift(
  reference: ReadonlyMap<string, number>,
  production: ReadonlyMap<string, number>,
): Drift {
  const spelling = commonSpelling([...reference.keys(), ...production.keys()]);
  const sides = [reference, production].map((side) => mergedCounts(side, spelling));
  const categories = [...new Set(sides.flatMap((side) => [...side.keys()]))].sort(byCodePoint);
  const [reference_counts = [], production_counts = []] = sides.map((side) =>
    categories.map((text) => side.get(text) ?? 0),
  );
  const [n, m] = [sum(reference_counts), sum(production_counts)];
  const statistic = sum(
    reference_counts.map(
      (count, at) =>
        (count * m - (production_counts[at] as number) * n) ** 2 /
        (n * m * (count + (production_counts[at] as number))),
    ),
  );
  const test = n === 0 || m === 0 ? UNTESTED : tested(statistic, chiSquareTail(statistic, categories.length - 1));
  return {
    categories,
    reference_counts,
    production_counts,
    ...binnedDrift(reference_counts, production_counts),
    test: 'chi_square',
    ...test,
  };
}

/** A ranked list drifts as the ids of its first `k` items. */
export function itemCounts(column: Column, k: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [list, count] of countsOf(column))
    for (const item of JSON.parse(list).slice(0, k))
      counts.set(item.item_id ?? item, (counts.get(item.item_id ?? item) ?? 0) + count);
  return counts;
}

export function missingShare({ values }: Column): number | null {
  let missing = 0;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) missing++;
  return ratio(missing, values.length);
}
