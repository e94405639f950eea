import { LIMITS } from '../api/limits.ts';
import { type Columns, Dictionary, type Field, fieldsOf, readField } from '../api/monitoring/columns.ts';
import { MODEL_LIMITS, type ModelSchema, OWN_COLUMNS, truthOf } from '../api/monitoring/model-schema.ts';
import { BadValue, isMissing, type Spelling } from '../api/monitoring/model-values.ts';
import { InputError } from '../errors/input-error.ts';
import type { Row, Table } from '../formats/table/table.ts';
import { placeOf, requirePlace } from './columns.ts';

const BLOCK_BYTES = LIMITS.bodyBytes / 4;
const COMMAND_ENDING = ' Nothing was stored. --skip-bad-rows stores the rest.';

export class NoRows extends InputError {}

export interface Intake {
  readonly dateOrder?: Spelling['dateOrder'];
  /** With this, a bad row is passed over. */
  readonly onBadRow?: ((row: Row, problem: string) => void) | undefined;
  /** Ends the message about a bad row, in place of what a command says there. */
  readonly ending?: string;
  /** Is told the file's columns that no field reads. */
  onUnread?(columns: readonly string[]): void;
  onProgress?(rows: number): void;
}

type Placed = Field & { readonly place: number };
type Values = (number | string | null)[];

/** Each row's values, in the order of the fields. */
export async function* valuesIn(table: Table, fields: readonly Placed[], intake: Intake): AsyncGenerator<Values[]> {
  const width = table.header.findLastIndex(Boolean) + 1;
  const needed = Math.max(...fields.map(({ place, required }) => (required ? place + 1 : 0)));
  intake.onUnread?.(table.header.filter((name, at) => name !== '' && !fields.some(({ place }) => place === at)));
  let count = 0;
  for await (const rows of table.rows) {
    const good: Values[] = [];
    for (const row of rows) {
      const { cells } = row;
      try {
        if (cells.length < needed || (cells.length > table.header.length && !cells.slice(width).every(isMissing)))
          throw new BadValue(`it has ${cells.length} cells, and the header ${width}.`);
        good.push(fields.map((field) => readField(field, cells[field.place])));
      } catch (error) {
        if (!(error instanceof BadValue)) throw error;
        if (!intake.onBadRow)
          throw new InputError(
            `${table.source}, ${table.unit} ${row.number}, ${error.message}${intake.ending ?? COMMAND_ENDING}`,
          );
        intake.onBadRow(row, error.message);
      }
    }
    count += good.length;
    intake.onProgress?.(count);
    yield good;
  }
  if (count === 0) throw new NoRows(`${table.source} has no rows that can be stored.`);
}

/** A block is good only until the next is asked for. */
export async function* columnBlocks(
  rows: AsyncIterable<readonly Values[]> | Iterable<readonly Values[]>,
  fields: readonly Field[],
): AsyncGenerator<Columns> {
  const most = Math.min(MODEL_LIMITS.blockRows, Math.floor(BLOCK_BYTES / 8 / fields.length));
  const buffers = fields.map(() => new Float64Array(most));
  let dictionaries = fields.map(() => new Dictionary());
  let [length, textBytes] = [0, 0];
  const take = (): Columns => {
    const columns = fields.map(({ name, textual }, at) => {
      const values = (buffers[at] as Float64Array).subarray(0, length);
      return [name, { values, dictionary: textual ? dictionaries[at]?.texts : undefined }] as const;
    });
    [length, textBytes, dictionaries] = [0, 0, fields.map(() => new Dictionary())];
    return new Map(columns);
  };
  for await (const some of rows) {
    for (const values of some) {
      for (let at = 0; at < values.length; at++) {
        let value = values[at];
        if (typeof value === 'string') {
          const dictionary = dictionaries[at] as Dictionary;
          const [known, code] = [dictionary.texts.length, dictionary.codeOf(value)];
          if (code === known) textBytes += Buffer.byteLength(JSON.stringify(value));
          value = code;
        }
        (buffers[at] as Float64Array)[length] = value ?? Number.NaN;
      }
      if (++length === most || textBytes > BLOCK_BYTES) yield take();
    }
  }
  if (length > 0) yield take();
}

const spelled = (schema: ModelSchema, { decimalComma }: Table, { dateOrder }: Intake) =>
  fieldsOf(schema, { decimalComma, dateOrder });

/** The model's fields that a file has. */
export const placedFields = (table: Table, schema: ModelSchema, intake: Intake): Placed[] =>
  spelled(schema, table, intake)
    .map((field) => ({ ...field, place: (field.required ? requirePlace : placeOf)(table, field.aliases) }))
    .filter(({ place }) => place >= 0);

/** The partner id and the ground truth. */
export function truthFields(table: Table, schema: ModelSchema, intake: Intake): Placed[] {
  const truth = truthOf(schema);
  if (!truth) throw new InputError('The model has no ground truth column.');
  return spelled(schema, table, intake)
    .filter(({ name }) => name === OWN_COLUMNS.id || name === truth.name)
    .map((field) => ({
      ...field,
      required: field.name === OWN_COLUMNS.id,
      place: requirePlace(table, field.name === truth.name ? [truth.name, 'ground_truth'] : field.aliases),
    }));
}
