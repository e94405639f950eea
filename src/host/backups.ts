import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { makePrivateFile, makePrivateFolder } from '../config/private-file.ts';
import { InputError, messageOf } from '../errors/input-error.ts';
import type { Database } from '../store/database.ts';
import { StoreError } from '../store/errors.ts';
import { isPostgres, keyFileOf, printable } from '../store/location.ts';
import { migrate } from '../store/migrate.ts';
import { resultCodeOf } from '../store/sqlite/connection.ts';
import { openDatabase } from '../store/store.ts';
import { inSnapshot, replaceContents } from '../store/transfer/copy.ts';
import {
  faultIn,
  foldLog,
  isUnused,
  letOthersIn,
  type Restored,
  requireAlone,
  restoreInto,
  snapshotInto,
} from '../store/transfer/restore.ts';

type OnRows = (count: number) => void;

const DAMAGED = [11, 26];

async function using<T>(location: string, use: (database: Database) => Promise<T>): Promise<T> {
  if (!isPostgres(location)) makePrivateFile(location);
  const database = await openDatabase(location);
  return use(database).finally(() => database.close());
}

function requireStore(location: string): void {
  if (!isPostgres(location) && !existsSync(location)) throw new InputError(`There is no store at ${location}.`);
}

/** A private folder beside a file, so that the two are on one disk. */
async function besides<T>(path: string, use: (draft: string) => Promise<T>): Promise<T> {
  let folder: string;
  try {
    folder = mkdtempSync(join(dirname(path), '.handrail-'));
  } catch (error) {
    throw new InputError(`Cannot write in ${resolve(dirname(path))} (${(error as NodeJS.ErrnoException).code}).`);
  }
  return use(join(folder, 'store.db')).finally(() => rmSync(folder, { recursive: true, force: true }));
}

async function copyAll(from: Database, to: Database, onRows: OnRows): Promise<number> {
  await migrate(from);
  await migrate(to);
  return inSnapshot(from, (source) =>
    to.db.transaction().execute(async (db) => {
      if (!(await isUnused(db))) throw new InputError('The target has data already. Give an empty database.');
      return replaceContents(source, { db, kind: to.kind }, onRows);
    }),
  );
}

/** A backup is an SQLite file, whatever the store. It appears whole or not at all. */
function saveAs(database: Database, path: string, onRows: OnRows): Promise<void> {
  return besides(path, async (draft) => {
    makePrivateFile(draft);
    if (database.kind === 'sqlite') await snapshotInto(database, draft);
    else await using(draft, (file) => copyAll(database, file, onRows).then(() => foldLog(file)));
    const file = openSync(draft, 'r+');
    fsyncSync(file);
    closeSync(file);
    renameSync(draft, path);
  });
}

export async function backUp(
  location: string,
  path: string,
  onRows: OnRows,
): Promise<{ bytes: number; keyFile?: string }> {
  requireStore(location);
  if (existsSync(path)) throw new InputError(`${path} exists. Give a new name.`);
  await using(location, (database) => saveAs(database, path, onRows));
  const keyFile = keyFileOf(location);
  return { bytes: statSync(path).size, ...(keyFile && existsSync(keyFile) && { keyFile }) };
}

export function copyStore(location: string, target: string, onRows: OnRows): Promise<number> {
  requireStore(location);
  if (!isPostgres(target)) throw new InputError('--to takes a postgres:// address. For a file, use db backup.');
  return using(location, (from) => using(target, (to) => copyAll(from, to, onRows)));
}

/** A file that cannot be read at all is moved aside, with its log. */
async function replacing(
  location: string,
  kept: string,
  restore: (store: Database) => Promise<Restored>,
  onRows: OnRows,
): Promise<Restored> {
  const attempt = (keep: boolean) =>
    using(location, async (store) => {
      await requireAlone(store);
      try {
        if (keep) await saveAs(store, kept, onRows);
        await migrate(store);
        return await restore(store);
      } finally {
        await letOthersIn(store);
      }
    });
  return attempt(isPostgres(location) || existsSync(location)).catch((error: Error) => {
    if (isPostgres(location) || !DAMAGED.includes(resultCodeOf(error.cause))) throw error;
    for (const suffix of ['', '-wal', '-shm'])
      if (existsSync(location + suffix)) renameSync(location + suffix, kept + suffix);
    return attempt(false);
  });
}

export async function restoreStore(
  location: string,
  path: string,
  { folder, revokeKeys }: { folder: string; revokeKeys: boolean },
  onRows: OnRows,
): Promise<Restored & { kept: string | undefined }> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${path}.`);
  const kept = `${isPostgres(location) ? join(folder, 'postgres.db') : location}.replaced-${new Date().toISOString().replace(/\W/g, '')}`;
  makePrivateFolder(dirname(kept));
  // A copy is checked and brought up to date, so the backup itself stays as it is.
  return besides(kept, async (draft) => {
    copyFileSync(path, draft);
    chmodSync(draft, 0o600);
    const fault = await using(draft, async (backup) => (await faultIn(backup)) ?? migrate(backup)).catch(
      (error: unknown) =>
        error instanceof StoreError
          ? messageOf(error)
              .replace(`The store ${draft}`, 'it')
              .replace(/\. Restore.*|\.$/, '')
          : Promise.reject(error),
    );
    if (fault) throw new InputError(`${path} is no sound backup: ${fault}. ${printable(location)} is unchanged.`);
    const restored = await using(draft, (backup) =>
      replacing(location, kept, (store) => restoreInto(store, backup, revokeKeys, onRows), onRows),
    );
    return { ...restored, kept: existsSync(kept) ? kept : undefined };
  });
}
