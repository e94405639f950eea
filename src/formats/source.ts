import { createReadStream, statSync } from 'node:fs';
import { addAbortSignal, type Readable } from 'node:stream';
import { InputError } from '../errors/input-error.ts';
import { decodeText } from './decode.ts';

export const MAX_FILE_BYTES = 256 * 2 ** 20;

const PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'this user may not read it',
};

export interface Reading {
  /** Where there is none, `-` is a file's name like any other. */
  readonly stdin?: Readable;
  readonly signal: AbortSignal;
}

export const sourceName = (path: string): string => (path === '-' ? 'Standard input' : path);

interface SizeLimit {
  readonly bytes: number;
  readonly refusal: string;
}

export const sizeLimit = (source: string, bytes: number): SizeLimit => ({
  bytes,
  refusal: `${source} is larger than the limit of ${bytes / 2 ** 20} MiB. Split it.`,
});

export async function* withinLimit(chunks: AsyncIterable<Buffer>, limit: SizeLimit): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limit.bytes) throw new InputError(limit.refusal);
    yield chunk;
  }
}

/** A user's file, or standard input for `-`, as it is read. One that is larger than the limit is not read to its end. */
export async function* chunksIn(path: string, reading: Reading, limit: SizeLimit): AsyncGenerator<Buffer> {
  const stdin = path === '-' ? reading.stdin : undefined;
  try {
    if (!stdin && statSync(path).size > limit.bytes) throw new InputError(limit.refusal);
    yield* withinLimit(addAbortSignal(reading.signal, stdin ?? createReadStream(path)), limit);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code && syscall ? new InputError(`Cannot read ${path}: ${PROBLEMS[code] ?? code}.`) : error;
  }
}

export async function readBytes(path: string, reading: Reading, limit: SizeLimit): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  for await (const chunk of chunksIn(path, reading, limit)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readText(path: string, reading: Reading): Promise<string> {
  const source = sourceName(path);
  return decodeText(await readBytes(path, reading, sizeLimit(source, MAX_FILE_BYTES)), source);
}
