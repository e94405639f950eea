import type { FileStore, SourceFile } from '../connectors/kind.ts';
import { InputError } from '../errors/input-error.ts';
import { MAX_FILE_BYTES, sizeLimit } from '../formats/source.ts';
import { openTable } from '../formats/table/open.ts';
import type { Row, Table } from '../formats/table/table.ts';
import { filesAt, hasDataName, isLikelyData } from './data-files.ts';
import { endsOf, withoutUnfinishedLine } from './file-ends.ts';
import { withoutPartitions, withPartitions } from './partitions.ts';
import { NotData, type RowSource, type Wanted } from './source.ts';

/** A folder that holds data files is a dataset, with its partitions such as day=1. So is a file at the top. */
const datasetOf = (key: string) => key.replace(/(\/[^/]*=[^/]*)*\/[^/]*$/, '');

const ANY_COLUMNS: Wanted = { expected: [], placesIn: () => [], warn: () => undefined };

export function fileSource(store: FileStore, signal: AbortSignal): RowSource {
  async function withTable<T>(file: SourceFile, wanted: Wanted, use: (table: Table) => Promise<T>): Promise<T> {
    const { key, bytes } = file;
    // Aborted afterwards, which closes a file that was not read to its end.
    const done = new AbortController();
    const reading = { signal: AbortSignal.any([signal, done.signal]) };
    let isData = hasDataName(key);
    try {
      if (bytes > MAX_FILE_BYTES) throw new InputError(sizeLimit(key, MAX_FILE_BYTES).refusal);
      return await store.withFile(key, async (path) => {
        const options = { expected: withoutPartitions(wanted.expected, key), source: key };
        // Any text opens as CSV, so only its columns can tell whether it is data.
        const { isPacked, endsInLine } = await endsOf(path);
        isData ||= isPacked && isLikelyData(file);
        const opened = await openTable(path, reading, options);
        isData ||= opened.unit === 'row';
        const onUnfinished = ({ number }: Row) =>
          wanted.warn(`${key}, line ${number} is unfinished, and waits for its end.`);
        const table = withPartitions(endsInLine ? withoutUnfinishedLine(opened, onUnfinished) : opened, key);
        wanted.placesIn(table);
        isData = true;
        return use(table);
      });
    } catch (error) {
      throw error instanceof InputError && !isData ? new NotData(error.message) : error;
    } finally {
      done.abort();
    }
  }

  return {
    check: () => store.list('')[Symbol.asyncIterator]().next(),

    async listDatasets() {
      const counts = new Map<string, number>();
      for (const { key } of (await filesAt(store, '')).files.filter(isLikelyData))
        counts.set(datasetOf(key), (counts.get(datasetOf(key)) ?? 0) + 1);
      return [...counts].map(([location, files]) => ({ location, name: location, files }));
    },

    async samplesAt(location) {
      const { files } = await filesAt(store, location);
      return (files.some(isLikelyData) ? files.filter(isLikelyData) : files).map((file) => ({
        name: file.key,
        withTable: (use) => withTable(file, ANY_COLUMNS, use),
      }));
    },

    async survey(location) {
      const { files, spareCopies } = await filesAt(store, location);
      const sizes = new Map(files.map(({ key, bytes }) => [key, bytes]));
      return {
        unit: 'files',
        pieces: files.map(({ key, version }) => ({ key, version })),
        skipped: spareCopies.map(({ key }) => `${key} is named as a spare copy or an unfinished upload is.`),
        readingsOf: (changed) =>
          changed.map((piece) => ({
            name: piece.key,
            pieces: [piece],
            withTable: (wanted, use) => withTable({ ...piece, bytes: sizes.get(piece.key) ?? 0 }, wanted, use),
          })),
      };
    },
  };
}
