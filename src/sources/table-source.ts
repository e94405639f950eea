import { HOUR_COLUMN, MOST_PIECES_AT_ONCE, type Piece } from '../api/connectors/pieces.ts';
import type { QueryResult, TableName, Warehouse } from '../connectors/warehouse.ts';
import { ROWS_AT_ONCE, type Table } from '../formats/table/table.ts';
import { placeOf, requirePlace } from '../intake/columns.ts';
import type { Reading, RowSource, Survey } from './source.ts';
import { readTableName, writeTableName } from './table-names.ts';

// The warehouse counts a table's rows for each hour, and only the hours whose count has changed are read. So a row is
// found however late it comes, which it would not be by remembering the latest time that was seen.

const HOUR_SECONDS = 3600;
/** Each query may scan the whole table, so there are few. Its rows are still read a page at a time. */
const ROWS_IN_A_QUERY = 100_000;

function tableOf(source: string, header: readonly string[], pages: QueryResult['pages'] | []): Table {
  async function* rows() {
    let number = 0;
    for await (const page of pages)
      for (let at = 0; at < page.length; at += ROWS_AT_ONCE)
        yield page.slice(at, at + ROWS_AT_ONCE).map((cells) => ({ number: ++number, cells }));
  }
  return { source, unit: 'row', header, rows: rows() };
}

const namesOf = ({ columns }: QueryResult) => columns.map(({ name }) => name);
const hourText = (hour: Piece['hour']) =>
  typeof hour === 'number' ? `from ${new Date(hour * HOUR_SECONDS * 1000).toJSON().slice(0, 16)}Z` : 'with no time';

/** Groups the changed hours that follow one another, so that one query can read them. */
function runsOf(all: readonly Piece[], changed: ReadonlySet<Piece>): Piece[][] {
  const runs: Piece[][] = [];
  let run: Piece[] | undefined;
  let rows = 0;
  for (const piece of all) {
    rows += Number(piece.version);
    if (!changed.has(piece) || piece.hour === null || rows > ROWS_IN_A_QUERY || run?.length === MOST_PIECES_AT_ONCE)
      run = undefined;
    if (!changed.has(piece)) continue;
    if (!run) {
      run = [];
      runs.push(run);
      rows = Number(piece.version);
    }
    run.push(piece);
  }
  return runs;
}

export function tableSource(warehouse: Warehouse): RowSource {
  const { dialect } = warehouse;
  const sqlOf = (table: TableName) => table.map(dialect.quote).join('.');
  const firstRows = async (table: TableName, count: number) =>
    (await warehouse.firstRows?.(table, count)) ?? warehouse.query(`SELECT * FROM ${sqlOf(table)} LIMIT ${count}`);

  async function survey(location: string, timeColumns: readonly string[], firstIsNeeded: boolean): Promise<Survey> {
    const table = readTableName(location, dialect);
    const outline = await firstRows(table, 0);
    const header = namesOf(outline);
    const empty = tableOf(location, header, []);
    if (firstIsNeeded) requirePlace(empty, timeColumns.slice(0, 1));
    const timeColumn = outline.columns[placeOf(empty, timeColumns)] ?? outline.columns.find(({ isTime }) => isTime);
    const time = `CAST(${timeColumn ? dialect.quote(timeColumn.name) : 'NULL'} AS ${dialect.timeType})`;
    const hourOfRow = `FLOOR(${dialect.secondsOf(time)} / ${HOUR_SECONDS})`;

    const pieces: Piece[] = [];
    const counted = `SELECT ${hourOfRow} AS handrail_hour, COUNT(*) AS handrail_rows FROM ${sqlOf(table)} GROUP BY 1`;
    for await (const page of (await warehouse.query(counted)).pages)
      for (const [cell, count] of page) {
        const hour = cell === null ? null : Number(cell);
        pieces.push({ key: `${location} ${hourText(hour)}`, version: String(count), hour });
      }
    pieces.sort((a, b) => (a.hour ?? Number.MAX_VALUE) - (b.hour ?? Number.MAX_VALUE));

    function readingOf(run: readonly Piece[]): Reading {
      const [first, last] = [run[0]?.hour, run.at(-1)?.hour];
      const bounds = typeof first === 'number' && typeof last === 'number' ? [first, last + 1] : undefined;
      const filter = bounds
        ? `${time} >= ${dialect.boundTime(0)} AND ${time} < ${dialect.boundTime(1)}`
        : `${time} IS NULL`;
      return {
        name: `${location} ${hourText(first)}`,
        pieces: run,
        async withTable(wanted, use) {
          // A warehouse bills by the column.
          const names = [...new Set(wanted.placesIn(empty))].map((place) => header[place] ?? '');
          const selected = [...names.map(dialect.quote), `${hourOfRow} AS handrail_hour`].join(', ');
          const values = bounds?.map((hour) => hour * HOUR_SECONDS);
          const { pages } = await warehouse.query(`SELECT ${selected} FROM ${sqlOf(table)} WHERE ${filter}`, values);
          return use(tableOf(location, [...names, HOUR_COLUMN], pages));
        },
      };
    }
    return {
      unit: 'hours',
      pieces,
      skipped: [],
      readingsOf: (changed) => runsOf(pieces, new Set(changed)).map(readingOf),
    };
  }

  return {
    async check() {
      await warehouse.query('SELECT 1');
    },
    async listDatasets() {
      const names = [];
      for await (const table of warehouse.listTables()) names.push(writeTableName(table, dialect));
      return names.map((name) => ({ location: name, name, files: null }));
    },
    async samplesAt(location, rowCount) {
      async function withTable(use: (table: Table) => Promise<void>): Promise<void> {
        const result = await firstRows(readTableName(location, dialect), rowCount);
        await use(tableOf(location, namesOf(result), result.pages));
      }
      return [{ name: location, withTable }];
    },
    survey,
  };
}
