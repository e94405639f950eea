import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { makePrivateFolder } from './private-file.ts';
import { replacePrivateFile } from './replace-file.ts';

// A holder keeps its lock fresh, so one this old belongs to a process that was killed.
const STALE_MS = 10_000;
const WAITING = { retries: 600, minTimeout: 20, maxTimeout: 100, randomize: true };

/** Replaces the file whole, readable by this user alone, or with undefined removes it. */
export type Save = (content: object | undefined) => void;

function replace(path: string, content: object | undefined): void {
  if (content === undefined) rmSync(path, { force: true });
  else replacePrivateFile(path, `${JSON.stringify(content, null, 2)}\n`, { fsync: true });
}

export function writeFailure(path: string, error: unknown): Error {
  const { code } = error as NodeJS.ErrnoException;
  const cause = code === 'ELOCKED' ? 'another process is holding it' : code;
  return new Error(`Cannot write ${path} (${cause}). Check the folder, or set HANDRAIL_HOME.`, { cause: error });
}

/** Runs `work` while no other process may change the file. Readers need no lock: they see the old or the new. */
export async function changeFile<T>(path: string, work: (save: Save) => T | Promise<T>): Promise<T> {
  let release: () => Promise<void>;
  try {
    makePrivateFolder(dirname(path));
    const options = { realpath: false, stale: STALE_MS, onCompromised: () => undefined };
    release = await lock(path, options).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ELOCKED' ? lock(path, { ...options, retries: WAITING }) : Promise.reject(error),
    );
  } catch (error) {
    throw writeFailure(path, error);
  }
  try {
    return await work((content) => {
      try {
        replace(path, content);
      } catch (error) {
        throw writeFailure(path, error);
      }
    });
  } finally {
    await release().catch(() => undefined);
  }
}

export const spareOf = (path: string): string => `${path}.last`;

/** For a file that users may edit: a copy of each save is kept, from which it can be put back. */
export const changeWithSpare = <T>(path: string, work: (save: Save) => T | Promise<T>): Promise<T> =>
  changeFile(path, (save) =>
    work((content) => {
      save(content);
      replace(spareOf(path), content);
    }),
  );
