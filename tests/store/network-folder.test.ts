import fs, { existsSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { prune } from '../../src/store/inferences/prune.ts';
import { recordPrompt } from '../../src/store/inferences/record.ts';
import { Store } from '../../src/store/store.ts';
import { logged } from '../support/inferences.ts';
import { later, scratchFolder } from '../support/scratch.ts';

test.runIf(process.platform === 'linux')('a store on NFS works without the write-ahead log', async () => {
  // A test cannot mount NFS, so the kind of file system is all that is made up.
  const statfs = vi.spyOn(fs, 'statfsSync').mockReturnValue({ type: 0x6969 });
  syncBuiltinESMExports();
  later(() => statfs.mockRestore() ?? syncBuiltinESMExports());
  const path = join(scratchFolder(), 'test.db');
  const root = await Store.open(path, { threads: true });
  later(() => root.close());
  const store = root.within(root.defaultScope);
  await recordPrompt(store, logged({ user_id: 'u' }));
  expect((await sql`pragma journal_mode`.execute(root.db)).rows).toEqual([{ journal_mode: 'delete' }]);
  expect([existsSync(`${path}-shm`), await prune(store, { user_id: 'u' })]).toEqual([false, 1]);
});
