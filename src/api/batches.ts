import * as z from 'zod';
import { uuid } from './fields.ts';
import { LIMITS } from './limits.ts';
import { OWN_PREFIX, operation } from './operation.ts';
import type { Permission } from './permissions.ts';

// Big uploads: open a batch, put its chunks, commit. Nothing is visible before the commit, and then all of it is.

export const BATCH_PERMISSIONS = {
  inferences: 'inferences:import',
  'bench-suite': 'bench:write',
  'bench-cases': 'bench:write',
  'bench-run': 'bench:write',
  'model-reference': 'models:write',
  'model-inferences': 'models:ingest',
  'model-truth': 'models:ingest',
} satisfies Record<string, Permission>;
export type BatchKind = keyof typeof BATCH_PERMISSIONS;
const BATCH_KINDS = Object.keys(BATCH_PERMISSIONS) as BatchKind[];

const batchParams = z.object({ batch_id: uuid });

const BatchOutcome = z.object({ added: z.int(), skipped: z.int() /** Of what was made. */, id: z.string().optional() });
export type BatchOutcome = z.output<typeof BatchOutcome>;

export const openBatch = operation({
  id: 'openBatch',
  summary: 'Start an upload. The permission that it takes depends on its kind.',
  method: 'POST',
  path: `${OWN_PREFIX}/batches`,
  access: 'signed-in',
  effect: 'write',
  body: z.object({ kind: z.enum(BATCH_KINDS) }),
  response: z.object({ id: z.string() }),
});

export const putChunk = operation({
  id: 'putChunk',
  summary: 'Add or replace a chunk of rows, numbered from 0',
  method: 'PUT',
  path: `${OWN_PREFIX}/batches/{batch_id}/chunks/{number}`,
  access: 'signed-in',
  effect: 'idempotent',
  status: 204,
  params: batchParams.extend({ number: z.int().min(0).max(1_000_000) }),
  body: z.object({ rows: z.array(z.unknown()).max(LIMITS.chunkRows) }),
});

export const commitBatch = operation({
  id: 'commitBatch',
  timeoutMs: 3_600_000,
  summary: 'Store every row of a batch, or none. Ids that exist are skipped.',
  method: 'POST',
  path: `${OWN_PREFIX}/batches/{batch_id}/commit`,
  access: 'signed-in',
  effect: 'idempotent',
  params: batchParams,
  body: z.object({ chunks: z.int().min(0), about: z.record(z.string(), z.unknown()).optional() }),
  response: BatchOutcome,
});

export const abandonBatch = operation({
  id: 'abandonBatch',
  summary: 'Drop a batch and its uncommitted rows',
  method: 'DELETE',
  path: `${OWN_PREFIX}/batches/{batch_id}`,
  access: 'signed-in',
  effect: 'idempotent',
  status: 204,
  params: batchParams,
});
