import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Creates an empty file that only this user can read, unless it exists. */
export function makePrivateFile(path: string): void {
  makePrivateFolder(dirname(path));
  try {
    // Never opens an existing file: closing it would release the locks that SQLite holds on it in this process.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
