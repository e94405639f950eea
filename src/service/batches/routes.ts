import {
  abandonBatch,
  BATCH_PERMISSIONS,
  type BatchKind,
  commitBatch,
  openBatch,
  putChunk,
} from '../../api/batches.ts';
import { allows } from '../../api/permissions.ts';
import { check } from '../../api/problems.ts';
import { Pacer } from '../../checks/pacer.ts';
import { addBatch, batchOf, commitChunks, removeBatch, saveChunk } from '../../store/batches.ts';
import { cleanUpAbandoned } from '../../store/long-writes/abandoned.ts';
import { HttpError } from '../http-error.ts';
import { type Caller, denial } from '../identity/caller.ts';
import { route } from '../route.ts';
import type { Kind } from './kind.ts';

const KINDS: Record<BatchKind, () => Promise<Kind>> = {
  inferences: async () => (await import('./inferences.ts')).inferenceBatch,
  'bench-suite': async () => (await import('../bench/batches.ts')).suiteBatch,
  'bench-cases': async () => (await import('../bench/batches.ts')).casesBatch,
  'bench-run': async () => (await import('../bench/batches.ts')).runBatch,
  'model-reference': async () => (await import('../monitoring/batches.ts')).referenceBatch,
  'model-inferences': async () => (await import('../monitoring/batches.ts')).productionBatch,
  'model-truth': async () => (await import('../monitoring/batches.ts')).truthBatch,
};

function kindFor(caller: Caller, kind: BatchKind): Promise<Kind> {
  if (!allows(caller.roles, BATCH_PERMISSIONS[kind])) throw denial();
  return KINDS[kind]();
}

export const routes = [
  route(openBatch, async ({ root, store, caller, body }) => {
    await kindFor(caller, body.kind);
    // A server does this all the time, but an embedded service has no other occasion.
    await cleanUpAbandoned(root);
    return { id: await addBatch(store, body.kind, caller.id) };
  }),

  route(putChunk, async ({ store, caller, params, body }) => {
    const batch = { id: params.batch_id, owner: caller.id };
    const kind = await kindFor(caller, (await batchOf(store.db, store.project, batch)).kind);
    const pacer = new Pacer();
    const rows = [];
    for (const [index, row] of body.rows.entries()) {
      const checked = check(kind.row, row, 'it');
      if (checked.problem !== undefined)
        throw new HttpError(400, `Row ${index} of chunk ${params.number}: ${checked.problem}`);
      rows.push(checked.value);
      if (pacer.due) await pacer.pause();
    }
    await saveChunk(store, batch, params.number, rows);
  }),

  route(commitBatch, async ({ store, caller, params, body }) => {
    const batch = { id: params.batch_id, owner: caller.id };
    const kind = await kindFor(caller, (await batchOf(store.db, store.project, batch)).kind);
    const about = check(kind.about, body.about, 'about');
    if (about.problem !== undefined) throw new HttpError(400, about.problem);
    return commitChunks(store, batch, body.chunks, (chunks) => kind.storing(chunks, about.value));
  }),

  route(abandonBatch, ({ store, caller, params }) => removeBatch(store, { id: params.batch_id, owner: caller.id })),
];
