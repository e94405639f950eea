import type * as z from 'zod';
import { abandonBatch, type BatchKind, commitBatch, openBatch, putChunk } from '../../api/batches.ts';
import { ImportedInference } from '../../api/imported-inference.ts';
import { check } from '../../api/problems.ts';
import { addBatch, batchOf, commitChunks, removeBatch, saveChunk } from '../../store/batches.ts';
import { importInferences } from '../../store/inferences/import.ts';
import { HttpError } from '../http-error.ts';
import { route } from '../route.ts';

const KINDS: Record<BatchKind, { row: z.ZodType; store: Parameters<typeof commitChunks>[3] }> = {
  inferences: { row: ImportedInference, store: importInferences },
};

export const routes = [
  route(openBatch, async ({ store, caller, body }) => ({ id: await addBatch(store, body.kind, caller.id) })),
  route(putChunk, async ({ store, caller, params, body }) => {
    const batch = { id: params.batch_id, owner: caller.id };
    const { kind } = await batchOf(store.db, store.project, batch);
    const rows = body.rows.map((row, index) => {
      const checked = check(KINDS[kind].row, row, 'it');
      if (checked.problem !== undefined)
        throw new HttpError(400, `Row ${index} of chunk ${params.number}: ${checked.problem}`);
      return checked.value;
    });
    await saveChunk(store, batch, params.number, rows);
  }),
  route(commitBatch, async ({ store, caller, params, body }) => {
    const batch = { id: params.batch_id, owner: caller.id };
    const { kind } = await batchOf(store.db, store.project, batch);
    return commitChunks(store, batch, body.chunks, KINDS[kind].store);
  }),
  route(abandonBatch, ({ store, caller, params }) => removeBatch(store, { id: params.batch_id, owner: caller.id })),
];
