import { abandonBatch, type BatchOutcome, commitBatch, openBatch, putChunk } from '../../api/batches.ts';
import type { Inference } from '../../api/inferences.ts';
import { LIMITS } from '../../api/limits.ts';
import type { Client } from '../../client/client.ts';

const CHUNK_ROWS = 1000;
const CHUNK_BYTES = LIMITS.bodyBytes / 4;

/** Uploads inferences with their own ids and times. Either all of them are stored or none is. */
export async function importInferences(
  client: Client,
  inferences: AsyncIterable<Inference> | Iterable<Inference>,
): Promise<BatchOutcome> {
  const params = { batch_id: (await client.call(openBatch, { body: { kind: 'inferences' } })).id };
  let chunks = 0;
  let rows: Inference[] = [];
  let bytes = 0;
  const flush = async () => {
    if (rows.length > 0) await client.call(putChunk, { params: { ...params, number: chunks++ }, body: { rows } });
    [rows, bytes] = [[], 0];
  };
  try {
    for await (const inference of inferences) {
      const size = Buffer.byteLength(JSON.stringify(inference));
      if (rows.length === CHUNK_ROWS || bytes + size > CHUNK_BYTES) await flush();
      rows.push(inference);
      bytes += size;
    }
    await flush();
    return await client.call(commitBatch, { params, body: { chunks } });
  } catch (error) {
    // The service drops a forgotten batch by itself, so a failure to drop it here loses nothing.
    await client.call(abandonBatch, { params }).catch(() => undefined);
    throw error;
  }
}
