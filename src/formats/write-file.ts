import {
  accessSync,
  constants,
  createWriteStream,
  existsSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../errors/input-error.ts';

const PROBLEMS: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'this user may not write there',
  ENOSPC: 'the disk is full',
};

const cannotWrite = (path: string, code: string) => new InputError(`Cannot write ${path}: ${PROBLEMS[code] ?? code}.`);

/** For a file that is written after work which cannot be taken back. */
export function requireWritable(path: string): void {
  const existing = existsSync(path) ? statSync(path) : undefined;
  if (existing?.isDirectory()) throw cannotWrite(path, 'EISDIR');
  try {
    accessSync(existing && !existing.isFile() ? path : dirname(existing ? realpathSync(path) : path), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, String((error as NodeJS.ErrnoException).code));
  }
}

/** Writes a user's file whole or not at all. One that exists keeps its permissions; a new one gets `mode`. */
export async function writeWhole(
  path: string,
  parts: Iterable<string> | AsyncIterable<string>,
  mode = 0o666,
): Promise<void> {
  const existing = existsSync(path) ? statSync(path) : undefined;
  // A device or a pipe must not be replaced by a file.
  const inPlace = existing !== undefined && !existing.isFile();
  const real = existing?.isFile() ? realpathSync(path) : path;
  const draft = inPlace ? path : `${real}.${process.pid}.part`;
  try {
    await pipeline(parts, createWriteStream(draft, { mode: existing?.mode ?? mode }));
    if (!inPlace) renameSync(draft, real);
  } catch (error) {
    if (!inPlace) rmSync(draft, { force: true });
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code && syscall ? cannotWrite(path, code) : error;
  }
}
