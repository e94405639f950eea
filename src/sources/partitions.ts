import { unescape as percentDecoded } from 'node:querystring';
import type { Table } from '../formats/table/table.ts';
import { looseName } from '../intake/columns.ts';

const NO_VALUE = '__HIVE_DEFAULT_PARTITION__';

const isAmong = (names: readonly string[], name: string) => names.some((each) => looseName(each) === looseName(name));

/** The folders such as `day=2026-01-31` in a file's path. */
function partitionsIn(key: string): Map<string, string | null> {
  const partitions = new Map<string, string | null>();
  for (const folder of key.split('/').slice(0, -1)) {
    const [, name, value] = /^([^=]+)=(.*)$/.exec(folder) ?? [];
    if (name) partitions.set(percentDecoded(name), value === NO_VALUE ? null : percentDecoded(value ?? ''));
  }
  return partitions;
}

/** The names that a file's path does not give. */
export const withoutPartitions = (names: readonly string[], key: string): string[] =>
  names.filter((name) => !isAmong([...partitionsIn(key).keys()], name));

/** Hive, Spark and Athena keep a partition's columns in the path alone. They come first, unless the file has them too. */
export function withPartitions(table: Table, key: string): Table {
  const added = [...partitionsIn(key)].filter(([name]) => !isAmong(table.header, name));
  if (added.length === 0) return table;
  const values = added.map(([, value]) => value);
  async function* rows() {
    for await (const some of table.rows) yield some.map((row) => ({ ...row, cells: [...values, ...row.cells] }));
  }
  return { ...table, header: [...added.map(([name]) => name), ...table.header], rows: rows() };
}
