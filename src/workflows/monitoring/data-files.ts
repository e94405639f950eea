import type { BatchOutcome } from '../../api/batches.ts';
import { type Block, Dictionary, type Field, fieldsOf, readField, toBlock } from '../../api/columns.ts';
import { LIMITS } from '../../api/limits.ts';
import { MODEL_LIMITS, type ModelSchema, OWN_COLUMNS, truthOf } from '../../api/model-schema.ts';
import { BadValue, isMissing, type Spelling } from '../../api/model-values.ts';
import type { Model, ModelData } from '../../api/models.ts';
import type { Client } from '../../client/client.ts';
import type { Row, Table } from '../../formats/table/table.ts';
import { InputError } from '../../text/input-error.ts';
import { requestsOf, uploadBatch } from '../batches.ts';
import { placeOf, requirePlace } from './columns.ts';

const BLOCK_BYTES = LIMITS.bodyBytes / 4;

export interface Intake {
  readonly dateOrder?: Spelling['dateOrder'];
  /** With this, a bad row is passed over. */
  readonly onBadRow?: ((row: Row, problem: string) => void) | undefined;
  onProgress?(rows: number): void;
}

type Placed = Field & { readonly place: number };
type Values = (number | string | null)[];

/** Each row's values, in the order of the fields. */
async function* valuesIn(table: Table, fields: readonly Placed[], intake: Intake): AsyncGenerator<Values[]> {
  const width = table.header.findLastIndex(Boolean) + 1;
  const needed = Math.max(...fields.map(({ place, required }) => (required ? place + 1 : 0)));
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
            `${table.source}, ${table.unit} ${row.number}, ${error.message} Nothing was stored. --skip-bad-rows stores the rest.`,
          );
        intake.onBadRow(row, error.message);
      }
    }
    count += good.length;
    intake.onProgress?.(count);
    yield good;
  }
  if (count === 0) throw new InputError(`${table.source} has no rows that can be stored.`);
}

async function* blocksOf(rows: AsyncIterable<Values[]>, fields: readonly Field[]): AsyncGenerator<[Block]> {
  const most = Math.min(MODEL_LIMITS.blockRows, Math.floor(BLOCK_BYTES / 8 / fields.length));
  const buffers = fields.map(() => new Float64Array(most));
  let dictionaries = fields.map(() => new Dictionary());
  let [length, textBytes] = [0, 0];
  const take = (): [Block] => {
    const columns = fields.map(({ name, textual }, at) => {
      const values = (buffers[at] as Float64Array).subarray(0, length);
      return [name, { values, dictionary: textual ? dictionaries[at]?.texts : undefined }] as const;
    });
    [length, textBytes, dictionaries] = [0, 0, fields.map(() => new Dictionary())];
    return [toBlock(new Map(columns))];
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

/** Stores a file as a reference or as inferences, whole or not at all. */
export function sendRows(
  client: Client,
  kind: 'model-reference' | 'model-inferences',
  table: Table,
  schema: ModelSchema,
  about: ModelData,
  intake: Intake = {},
): Promise<BatchOutcome> {
  const fields = spelled(schema, table, intake)
    .map((field) => ({ ...field, place: (field.required ? requirePlace : placeOf)(table, field.aliases) }))
    .filter(({ place }) => place >= 0);
  return uploadBatch(client, kind, blocksOf(valuesIn(table, fields, intake), fields), () => about);
}

export function sendTruth(
  client: Client,
  model: Model,
  table: Table,
  skipUnknown: boolean,
  intake: Intake,
): Promise<BatchOutcome> {
  const truth = truthOf(model.schema);
  if (!truth) throw new InputError('The model has no ground truth column.');
  const fields = spelled(model.schema, table, intake)
    .filter(({ name }) => name === OWN_COLUMNS.id || name === truth.name)
    .map((field) => ({
      ...field,
      required: field.name === OWN_COLUMNS.id,
      place: requirePlace(table, field.name === truth.name ? [truth.name, 'ground_truth'] : field.aliases),
    }));
  async function* rows() {
    for await (const some of valuesIn(table, fields, intake))
      yield* some.map(([id, value]) => ({ partner_inference_id: id ?? '', ground_truth: value }));
  }
  return uploadBatch(client, 'model-truth', requestsOf(rows()), () => ({
    model_id: model.id,
    skip_unknown: skipUnknown,
  }));
}
