import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Column, type Columns, Dictionary } from '../../api/monitoring/columns.ts';
import type { Filter, Rollup, Selection } from '../../api/monitoring/model-reports.ts';
import { OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import { BadValue, timeIn } from '../../api/monitoring/model-values.ts';
import { InputError } from '../../errors/input-error.ts';
import { commonSpelling } from '../../monitoring/categories.ts';
import { binOf } from '../../monitoring/drift.ts';
import { bucketName, bucketStart, byCodePoint, groupsOf, joined, taken, testOf } from '../../monitoring/frame.ts';
import type { StoredModel } from '../../store/monitoring/models.ts';
import { partsOf, type Segment, segmentsOf } from '../../store/monitoring/segments.ts';
import type { ScopedStore } from '../../store/store.ts';
import { quoted } from '../../text/clean.ts';

const MOST_BUCKETS = 20_000;

interface Bucket {
  readonly bucket: string;
  readonly start_time: number | null;
  /** Places in the selection. */
  readonly rows: number[];
}

function withTimes(filter: Filter): Filter {
  try {
    const value = [filter.value].flat().map((each) => (typeof each === 'number' ? each : timeIn(each, {})));
    return { ...filter, value };
  } catch (error) {
    throw error instanceof BadValue ? new InputError(`The value for ${OWN_COLUMNS.time} ${error.message}.`) : error;
  }
}

/** Some of a model's rows. Columns are read one at a time, as they are asked for. */
export class Selected {
  /** Undefined while every row of the segments is chosen. */
  private rows: Uint32Array | undefined;

  constructor(
    private readonly store: ScopedStore,
    private readonly model: StoredModel,
    readonly segments: readonly Segment[],
  ) {}

  static async of(
    store: ScopedStore,
    model: StoredModel,
    { start_time, end_time, batches, filters = [], reference = false }: Selection,
  ): Promise<Selected> {
    const [from = 0, to = Number.POSITIVE_INFINITY] = [start_time, end_time];
    const segments = (await segmentsOf(store, model.id, reference)).filter(
      ({ first_at, last_at }) => last_at >= from && first_at < to,
    );
    const selected = new Selected(store, model, segments);
    if (segments.some(({ first_at, last_at }) => first_at < from || last_at >= to))
      await selected.keep(OWN_COLUMNS.time, () => (time) => time >= from && time < to);
    const batched: Filter[] = batches ? [{ attribute: OWN_COLUMNS.batch, operator: 'in', value: batches }] : [];
    for (const filter of [...batched, ...filters])
      await selected.keep(filter.attribute, (column) =>
        testOf(column, filter.attribute === OWN_COLUMNS.time ? withTimes(filter) : filter),
      );
    return selected;
  }

  get length(): number {
    return this.rows?.length ?? this.segments.reduce((sum, { length }) => sum + length, 0);
  }

  async column(name: string): Promise<Column> {
    const whole = await this.whole(name);
    return this.rows ? taken(whole, this.rows) : whole;
  }

  async columns(names: readonly string[]): Promise<Columns> {
    const columns = new Map<string, Column>();
    for (const name of names) columns.set(name, await this.column(name));
    return columns;
  }

  /** In the order of time, or of arrival for batches. */
  async buckets(by: Rollup): Promise<Bucket[]> {
    const { values, dictionary = [] } = await this.column(by === 'batch' ? OWN_COLUMNS.batch : OWN_COLUMNS.time);
    const groups = [
      ...groupsOf(values.length, (row) =>
        by === 'batch' ? (values[row] as number) : bucketStart(values[row] as number, by),
      ),
    ];
    if (groups.length > MOST_BUCKETS)
      throw new InputError(`That is over ${MOST_BUCKETS} buckets. Choose a longer unit or a shorter range.`);
    return groups
      .sort(([a], [b]) => a - b)
      .map(([key, rows]) =>
        by === 'batch'
          ? { bucket: dictionary[key] ?? '', start_time: null, rows }
          : { bucket: bucketName(key, by), start_time: key, rows },
      );
  }

  /** The rows for each value of an attribute, or for each range between a numeric one's cut points. */
  async groups(attribute: string, cutPoints: readonly number[] | undefined): Promise<[name: string, rows: number[]][]> {
    const { values, dictionary } = await this.column(attribute);
    if (dictionary) {
      const names = new Dictionary();
      const codes = dictionary.map(commonSpelling(dictionary)).map((text) => names.codeOf(text));
      return [...groupsOf(values.length, (row) => codes[values[row] as number] ?? Number.NaN)]
        .map(([code, rows]): [string, number[]] => [names.texts[code] ?? '', rows])
        .sort(([a], [b]) => byCodePoint(a, b));
    }
    if (!cutPoints) throw new InputError(`${quoted(attribute)} is numeric. Give cut points to group it by.`);
    const cuts = [...new Set(cutPoints)].sort((a, b) => a - b);
    const groups = groupsOf(values.length, (row) =>
      Number.isNaN(values[row]) ? Number.NaN : binOf(cuts, values[row] as number),
    );
    return [...groups]
      .sort(([a], [b]) => a - b)
      .map(([bin, rows]) => [
        bin === 0 ? `<= ${cuts[0]}` : bin === cuts.length ? `> ${cuts.at(-1)}` : `${cuts[bin - 1]} to ${cuts[bin]}`,
        rows,
      ]);
  }

  private async keep(name: string, testFor: (column: Column) => (value: number) => boolean): Promise<void> {
    const column = await this.whole(name);
    const holds = testFor(column);
    this.rows = (this.rows ?? Uint32Array.from(column.values.keys())).filter((row) =>
      holds(column.values[row] as number),
    );
  }

  private async whole(name: string): Promise<Column> {
    if (name === OWN_COLUMNS.number)
      return joined(
        this.segments.map(({ first_row, length }) => ({
          values: new Float64Array(length).map((_, at) => first_row + at),
        })),
      );
    const { attributes } = this.model.details.schema;
    const attribute = attributes.find((each) => each.name === name);
    if (!attribute && !Object.values<string>(OWN_COLUMNS).includes(name))
      throw new InputError(
        `The model has no attribute ${quoted(name)}. It has: ${attributes
          .slice(0, 30)
          .map((each) => each.name)
          .join(', ')}.`,
      );
    // Other requests get their turn between columns.
    await nextTurn();
    const { values, dictionary = [] } = joined(await partsOf(this.store, this.segments, name));
    const textual = attribute ? attribute.kind !== 'numeric' : name === OWN_COLUMNS.id || name === OWN_COLUMNS.batch;
    return { values, dictionary: textual ? dictionary : undefined };
  }
}
