import type { FileStore } from '../kind.ts';

/** The part of a store under a prefix, as a store of its own. Nothing outside it is asked for. */
export const under = (prefix: string, store: FileStore): FileStore => ({
  async *list(inner) {
    for await (const file of store.list(prefix + inner)) yield { ...file, key: file.key.slice(prefix.length) };
  },
  withFile: (key, use) => store.withFile(prefix + key, use),
});
