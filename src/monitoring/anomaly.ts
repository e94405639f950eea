import type { Column } from '../api/monitoring/columns.ts';
import { categoryKey } from '../api/monitoring/model-values.ts';
import { mergedCounts } from './categories.ts';
import { countsOf, sampleOf, sortedValues } from './frame.ts';

const TREES = 100;
const SAMPLE = 256;

/** The mean depth at which a search among so many rows ends. */
const depthAmong = (rows: number) =>
  rows <= 1 ? 0 : rows === 2 ? 1 : 2 * (Math.log(rows - 1) + 0.5772156649) - (2 * (rows - 1)) / rows;

/** A category becomes its share of the reference, and a missing number the reference's median. */
function encoderFor(reference: Column): (column: Column) => Float64Array {
  if (reference.dictionary) {
    const counts = mergedCounts(countsOf(reference));
    const missing = reference.values.reduce((count, code) => count + Number(Number.isNaN(code)), 0);
    return ({ values, dictionary = [] }) => {
      const each = dictionary.map((text) => counts.get(categoryKey(text)) ?? 0);
      return values.map((code) => (each[code] ?? missing) / reference.values.length);
    };
  }
  const sorted = sortedValues(reference);
  const median = ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
  return ({ values }) => values.map((value) => (Number.isNaN(value) ? median : value));
}

/** An isolation forest over a model's inputs. */
export class Forest {
  // A node's left child follows it. At a leaf the input is -1, and `points` has the path's length.
  private readonly inputs: number[] = [];
  private readonly points: number[] = [];
  private readonly rights: number[] = [];
  private readonly roots: number[];
  private readonly encoders: ((column: Column) => Float64Array)[];
  private readonly size: number;

  constructor(
    reference: readonly Column[],
    private readonly random: () => number,
  ) {
    this.encoders = reference.map(encoderFor);
    const data = this.encoded(reference);
    const length = data[0]?.length ?? 0;
    this.size = Math.min(SAMPLE, length);
    this.roots = Array.from({ length: TREES }, () => this.grow(data, sampleOf(length, this.size, random), 0));
  }

  /** About 0.5 is usual, and higher is more unusual. The columns are in the order of the reference's. */
  scores(columns: readonly Column[]): Float64Array {
    const { inputs, points, rights } = this;
    const data = this.encoded(columns);
    const lengths = new Float64Array(data[0]?.length ?? 0);
    for (const root of this.roots) {
      for (let row = 0; row < lengths.length; row++) {
        let node = root;
        for (let input = inputs[node] as number; input >= 0; input = inputs[node] as number)
          node =
            ((data[input] as Float64Array)[row] as number) <= (points[node] as number)
              ? node + 1
              : (rights[node] as number);
        lengths[row] = (lengths[row] as number) + (points[node] as number);
      }
    }
    return lengths.map((length) => (this.size < 2 ? 0.5 : 2 ** (-length / TREES / depthAmong(this.size))));
  }

  private encoded(columns: readonly Column[]): Float64Array[] {
    return this.encoders.map((encode, at) => encode(columns[at] as Column));
  }

  private grow(data: readonly Float64Array[], rows: readonly number[], depth: number): number {
    const node = this.inputs.push(-1) - 1;
    this.points.push(depth + depthAmong(rows.length));
    this.rights.push(0);
    const varying =
      depth >= Math.ceil(Math.log2(this.size))
        ? []
        : data.filter((values) => rows.some((row) => values[row] !== values[rows[0] as number]));
    const values = varying[Math.floor(this.random() * varying.length)];
    if (!values) return node;
    const seen = rows.map((row) => values[row] as number);
    const point = Math.min(...seen) + this.random() * (Math.max(...seen) - Math.min(...seen));
    [this.inputs[node], this.points[node]] = [data.indexOf(values), point];
    this.grow(
      data,
      rows.filter((row) => (values[row] as number) <= point),
      depth + 1,
    );
    this.rights[node] = this.grow(
      data,
      rows.filter((row) => (values[row] as number) > point),
      depth + 1,
    );
    return node;
  }
}
