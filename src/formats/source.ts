import { createReadStream, statSync } from 'node:fs';
import { addAbortSignal, type Readable } from 'node:stream';
import { InputError } from '../text/input-error.ts';
import { decodeText } from './decode.ts';

export const MAX_FILE_BYTES = 256 * 2 ** 20;

const PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'this user may not read it',
};

export interface Reading {
  readonly stdin: Readable;
  readonly signal: AbortSignal;
}

export const sourceName = (path: string): string => (path === '-' ? 'Standard input' : path);

/** The bytes of a user's file, or of standard input for `-`. A larger one than the limit is not read to its end. */
export async function readBytes(
  path: string,
  reading: Reading,
  limit: { bytes: number; refusal: string },
): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = () => new InputError(limit.refusal);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    if (path !== '-' && statSync(path).size > limit.bytes) throw tooLarge();
    for await (const chunk of addAbortSignal(reading.signal, path === '-' ? reading.stdin : createReadStream(path))) {
      size += chunk.length;
      if (size > limit.bytes) throw tooLarge();
      chunks.push(chunk);
    }
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code && syscall ? new InputError(`Cannot read ${path}: ${PROBLEMS[code] ?? code}.`) : error;
  }
  return Buffer.concat(chunks);
}

export async function readText(path: string, reading: Reading): Promise<string> {
  const refusal = `${sourceName(path)} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB. Split it.`;
  return decodeText(await readBytes(path, reading, { bytes: MAX_FILE_BYTES, refusal }), sourceName(path));
}
