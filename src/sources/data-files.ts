import type { FileStore, SourceFile } from '../connectors/kind.ts';

const DATA_NAME = /\.((csv|tsv|jsonl?|ndjson)(\.gz)?|xlsx|parquet)$/i;
/** An unfinished upload or a spare copy would load the same rows a second time. */
const SPARE_COPY = /(~|\.(tmp|temp|part|partial|crdownload|inprogress|_copying_|bak|backup|old|orig|swp))$/i;
/** Such as `_SUCCESS`, `.crc` files and `_temporary/`. A partition may begin with an underscore. */
const BOOKKEEPING = /(^|\/)(\.|_[^/=]*(\/|$))|\.metadata$|-manifest\.csv$|_\$folder\$$/;

export const hasDataName = (key: string): boolean => DATA_NAME.test(key);

/** Its name does not speak against it. Athena and Firehose give their files no extension. */
export const isLikelyData = ({ key }: SourceFile): boolean =>
  hasDataName(key) || !/\.[a-z]\w*$/i.test(key.replace(/\.gz$/, ''));

interface Listed {
  /** By name. Their content tells whether they are data. */
  readonly files: SourceFile[];
  readonly spareCopies: SourceFile[];
}

/** What is in the folder at a location, or else the file there. */
export async function filesAt(store: FileStore, location: string): Promise<Listed> {
  const path = location.replace(/^\.?\/+|\/+$/g, '');
  // A key that may list only `in/` is refused `in`.
  const folder = path && `${path}/`;
  const found: SourceFile[] = [];
  for await (const file of store.list(folder)) {
    const isFolderMark = file.bytes === 0 && !hasDataName(file.key);
    if (!isFolderMark && !BOOKKEEPING.test(file.key.slice(folder.length))) found.push(file);
  }
  if (found.length === 0 && path && !location.endsWith('/'))
    for await (const file of store.list(path)) if (file.key === path) return { files: [file], spareCopies: [] };
  found.sort((a, b) => (a.key < b.key ? -1 : 1));
  return {
    files: found.filter(({ key }) => !SPARE_COPY.test(key)),
    spareCopies: found.filter(({ key }) => SPARE_COPY.test(key)),
  };
}
