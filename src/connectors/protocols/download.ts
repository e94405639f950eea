import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../errors/input-error.ts';
import { MAX_FILE_BYTES } from '../../formats/source.ts';

const MAX_TEXT_BYTES = 128 * 2 ** 20;

type Body = AsyncIterable<Uint8Array> | [] | null;

async function* upTo(limit: number, body: Body): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > limit) throw new InputError(`The answer is larger than the limit of ${limit / 2 ** 20} MiB.`);
    yield chunk;
  }
}

export const unpacked = ({ body, headers }: Response): AsyncIterable<Uint8Array> | [] =>
  (headers.get('content-encoding') === 'gzip' ? body?.pipeThrough(new DecompressionStream('gzip')) : body) ?? [];

export const downloadText = (response: Response): Promise<string> => text(upTo(MAX_TEXT_BYTES, unpacked(response)));

/** Keeps a body in a temporary file for as long as it is used. */
export async function withDownload<T>({ body }: Response, use: (path: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'handrail-'));
  const path = join(folder, 'object');
  try {
    await pipeline(upTo(MAX_FILE_BYTES, body), createWriteStream(path));
    return await use(path);
  } finally {
    await rm(folder, { recursive: true });
  }
}
