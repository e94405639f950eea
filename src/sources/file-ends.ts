import { open } from 'node:fs/promises';
import type { Row, Table } from '../formats/table/table.ts';

/** What a file's first and last bytes tell. */
export async function endsOf(path: string): Promise<{ isPacked: boolean; endsInLine: boolean }> {
  const file = await open(path);
  try {
    const textAt = async (position: number) => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(4), 0, 4, Math.max(0, position));
      return buffer.toString('latin1', 0, bytesRead);
    };
    const [start, end] = [await textAt(0), await textAt((await file.stat()).size - 4)];
    const isPacked = start === 'PAR1' || start.startsWith('\x1f\x8b');
    return { isPacked, endsInLine: !isPacked && !/[\r\n]/.test(end.slice(-2)) };
  } finally {
    await file.close();
  }
}

/** For a text that ends inside a line. If that line has fewer cells than the one before, it is still being written. */
export function withoutUnfinishedLine(table: Table, onUnfinished: (row: Row) => void): Table {
  async function* rows() {
    let lastTwo: Row[] = [];
    for await (const some of table.rows) {
      const all = [...lastTwo, ...some];
      lastTwo = all.splice(-2);
      yield all;
    }
    const [before, last] = lastTwo;
    const isUnfinished = before && last && last.cells.length < before.cells.length;
    if (isUnfinished) onUnfinished(last);
    yield isUnfinished ? [before] : lastTwo;
  }
  return { ...table, rows: rows() };
}
