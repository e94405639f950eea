import { sampleOf } from './frame.ts';

const EXACT_UP_TO = 10;
const DRAWS = 2048;
// Keeps the equations solvable with more inputs than the draws can tell apart.
const RIDGE = 1e-9;

/** The worth of each subset of the inputs: the mean prediction with just those set to the inference's values. */
type Worth = (subsets: readonly (readonly boolean[])[]) => Promise<number[]>;

interface Shares {
  readonly base: number;
  readonly prediction: number;
  /** They add up to the prediction less the base. */
  readonly shares: number[];
}

async function exact(inputs: number, worthOf: Worth): Promise<Shares> {
  const subsets = Array.from({ length: 2 ** inputs }, (_, bits) =>
    Array.from({ length: inputs }, (__, at) => Boolean((bits >> at) & 1)),
  );
  const worth = await worthOf(subsets);
  const factorial = (n: number): number => (n <= 1 ? 1 : n * factorial(n - 1));
  const weights = subsets
    .map((subset) => subset.filter(Boolean).length)
    .map((size) => (factorial(size) * factorial(inputs - size - 1)) / factorial(inputs));
  const shares = Array.from({ length: inputs }, (_, at) =>
    weights.reduce(
      (sum, weight, bits) => sum + weight * ((worth[bits | (1 << at)] as number) - (worth[bits] as number)),
      0,
    ),
  );
  return { base: worth[0] as number, prediction: worth.at(-1) as number, shares };
}

/** Gauss-Jordan on rows that end with their right-hand side. The matrix is positive definite, so it needs no pivoting. */
function solved(rows: Float64Array[]): number[] {
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : (row[at] as number) / (pivot[at] as number);
      if (factor !== 0)
        for (let column = at; column < row.length; column++)
          row[column] = (row[column] as number) - factor * (pivot[column] as number);
    }
  }
  return rows.map((row, at) => (row.at(-1) as number) / (row[at] as number));
}

/** KernelSHAP. The last share is what the others leave, which is how they are made to add up. */
async function sampled(inputs: number, worthOf: Worth, random: () => number): Promise<Shares> {
  const chances = Array.from({ length: inputs - 1 }, (_, at) => 1 / ((at + 1) * (inputs - at - 1)));
  const total = chances.reduce((sum, each) => sum + each);
  const subsets = Array.from({ length: DRAWS / 2 }).flatMap(() => {
    let [left, size] = [random() * total, 0];
    while (left >= 0 && size < chances.length) left -= chances[size++] as number;
    const chosen = new Set(sampleOf(inputs, size, random));
    return [true, false].map((side) => Array.from({ length: inputs }, (_, at) => chosen.has(at) === side));
  });
  const [base = 0, prediction = 0, ...worth] = await worthOf([
    Array(inputs).fill(false),
    Array(inputs).fill(true),
    ...subsets,
  ]);
  const rows = Array.from({ length: inputs - 1 }, (_, at) => new Float64Array(inputs).fill(RIDGE, at, at + 1));
  for (const [draw, subset] of subsets.entries()) {
    const last = Number(subset.at(-1));
    const terms = [
      ...subset.slice(0, -1).map((on) => Number(on) - last),
      (worth[draw] as number) - base - last * (prediction - base),
    ];
    for (const [at, row] of rows.entries())
      if (terms[at] !== 0)
        for (let column = 0; column < inputs; column++)
          row[column] = (row[column] as number) + (terms[at] as number) * (terms[column] as number);
  }
  const shares = solved(rows);
  return { base, prediction, shares: [...shares, shares.reduce((left, share) => left - share, prediction - base)] };
}

export const shapley = (inputs: number, worthOf: Worth, random: () => number): Promise<Shares> =>
  inputs <= EXACT_UP_TO ? exact(inputs, worthOf) : sampled(inputs, worthOf, random);
