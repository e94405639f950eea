import { DatabaseSync } from '@photostructure/sqlite';
import type { Result } from './warehouse-protocols.ts';

/** SQLite in the place of a warehouse's engine, with the schema SALES. A column whose name ends in AT holds times. */
export function sqliteWarehouse() {
  const db = new DatabaseSync(':memory:');
  db.exec("attach ':memory:' as SALES; attach ':memory:' as information_schema");
  db.exec('create table information_schema.tables (table_schema, table_name)');
  const warehouse = {
    db,
    /** The rows that queries with a filter have given. */
    rowsRead: 0,
    create(table: string, columns: string) {
      db.exec(`create table SALES."${table}" (${columns})`);
      db.prepare("insert into information_schema.tables values ('SALES', ?)").run(table);
    },
    run(statement: string, values: number[]): Result {
      const prepared = db.prepare(
        statement
          .replace(/CAST\((.+?) AS TIMESTAMP(_LTZ)?\)/g, "unixepoch($1, 'subsec')")
          .replace(/UNIX_SECONDS\(|DATE_PART\(EPOCH_SECOND, /g, 'floor(')
          .replace(/TIMESTAMP_SECONDS\([@:]value\d\)|TO_TIMESTAMP_LTZ\(\?, 0\)/g, '?'),
      );
      const columns = prepared.columns().map(({ name }) => ({ name, isTime: name.endsWith('AT') }));
      const rows = prepared
        .all(...values)
        .map((row) => columns.map(({ name, isTime }) => (isTime && row[name] ? new Date(row[name]) : row[name])));
      if (statement.includes('WHERE') && statement.includes('handrail_hour')) warehouse.rowsRead += rows.length;
      return { columns, rows };
    },
  };
  return warehouse;
}
