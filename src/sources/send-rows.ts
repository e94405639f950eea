import type { Dataset } from '../api/connectors/connectors.ts';
import { type Delivery, HOUR_COLUMN, type Piece } from '../api/connectors/pieces.ts';
import { fieldsOf, toBlock } from '../api/monitoring/columns.ts';
import { OWN_COLUMNS, truthOf } from '../api/monitoring/model-schema.ts';
import { InputError } from '../errors/input-error.ts';
import type { Row, Table } from '../formats/table/table.ts';
import { columnBlocks, placedFields, truthFields, valuesIn } from '../intake/rows.ts';
import type { Destination } from './destination.ts';
import type { Reading } from './source.ts';

const hourIn = (cell: unknown) => (cell === null ? null : Number(cell));
const HOUR_FIELD = { name: HOUR_COLUMN, aliases: [], required: true, textual: false, read: hourIn };

/** Uploads one reading a block at a time. A bad row keeps out its whole file, or its whole hour, which is then a problem. */
export async function sendRows(
  reading: Reading,
  side: Delivery['side'],
  { join, date_order: dateOrder }: Dataset,
  destination: Destination,
): Promise<{ added: number; problems: string[] }> {
  const schema = { ...destination.schema, id_column: join?.key ?? destination.schema.id_column };
  const isTable = reading.pieces.some(({ hour }) => hour !== undefined);
  const badHours = new Map<Piece['hour'], string>();

  function fieldsIn(table: Table) {
    const fields = (side === 'truth' ? truthFields : placedFields)(table, schema, { dateOrder });
    if (join && !fields.some(({ name }) => name === OWN_COLUMNS.id))
      throw new InputError(`${table.source} has no column ${join.key} to join by.`);
    return fields;
  }

  async function upload(table: Table): Promise<{ batch_id: string; blocks: number }> {
    const fields = isTable ? [...fieldsIn(table), { ...HOUR_FIELD, place: table.header.length - 1 }] : fieldsIn(table);
    const onBadRow = ({ cells }: Row, problem: string) => badHours.set(hourIn(cells.at(-1)), problem);
    const rows = valuesIn(table, fields, { dateOrder, ending: '', onBadRow: isTable ? onBadRow : undefined });
    let batchId: string | undefined;
    let blocks = 0;
    for await (const block of columnBlocks(rows, fields))
      batchId = await destination.putBlock(batchId, blocks++, toBlock(block));
    return { batch_id: batchId ?? '', blocks };
  }

  const warnings: string[] = [];
  const wanted = {
    warn: (message: string) => warnings.push(message),
    expected: fieldsOf(schema).flatMap(({ name, required }) =>
      required || name === truthOf(schema)?.name ? name : [],
    ),
    placesIn: (table: Table) => fieldsIn(table).map(({ place }) => place),
  };
  const uploaded = await reading.withTable(wanted, upload).catch((error: unknown) => {
    const [problem] = badHours.values();
    throw problem && error instanceof InputError ? new InputError(`${reading.name}, ${problem}`) : error;
  });
  for (const warning of warnings) await destination.log('warning', warning);
  const pieces = reading.pieces.map((piece) =>
    badHours.has(piece.hour) ? { ...piece, error: `${piece.key}, ${badHours.get(piece.hour)}` } : piece,
  );
  const added = await destination.deliver({ name: reading.name, side, ...uploaded, pieces });
  return { added, problems: pieces.flatMap(({ error }) => error ?? []) };
}
