import { existsSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { Permitted } from '../connectors/kind.ts';
import { InputError } from '../errors/input-error.ts';
import { quoted } from '../text/clean.ts';

/** A folder or a bucket that the operator lets connectors read. */
interface Entry {
  readonly path: string;
  /** Without one it is every project's. It is an id, because anyone can give a project of theirs any name. */
  readonly projectId?: string | undefined;
}

export interface Allowed {
  readonly folders: readonly Entry[];
  /** With the machine's own AWS credentials. */
  readonly awsBuckets: readonly Entry[];
}

export interface AllowFlags {
  readonly allowFolder?: readonly string[] | undefined;
  readonly allowAwsCredentials?: readonly string[] | undefined;
}

const OWNED = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})=(.+)$/i;

/** Reads `PATH` or `PROJECT_ID=PATH`. */
function readEntry(flag: string, entry: string): Entry {
  const [, projectId, path] = OWNED.exec(entry) ?? [];
  if (projectId && path) return { path, projectId: projectId.toLowerCase() };
  if (/^[^/\\.][^=]*=/.test(entry) && !existsSync(entry))
    throw new InputError(
      `${flag} ${quoted(entry)} needs a project's whole id before the "=". See: handrail project list --json`,
    );
  return { path: entry };
}

const asPrefix = (path: string) => join(existsSync(path) ? realpathSync(path) : resolve(path), sep);

export function readAllowed({ allowFolder = [], allowAwsCredentials = [] }: AllowFlags): Allowed {
  const folders = allowFolder.map((entry) => readEntry('--allow-folder', entry));
  const shared = folders.filter(({ projectId }) => !projectId);
  for (const owned of folders.filter(({ projectId }) => projectId)) {
    const around = shared.find(({ path }) => asPrefix(owned.path).startsWith(asPrefix(path)));
    if (around)
      throw new InputError(
        `--allow-folder: ${quoted(owned.path)} cannot belong to one project, since every project may read ${quoted(around.path)}.`,
      );
  }
  return { folders, awsBuckets: allowAwsCredentials.map((entry) => readEntry('--allow-aws-credentials', entry)) };
}

export function permittedIn(
  project: string,
  { folders, awsBuckets }: Allowed,
  command: Permitted['command'],
): Permitted {
  const own = (entries: readonly Entry[]) =>
    entries.filter(({ projectId = project }) => projectId === project).map(({ path }) => path);
  return { folders: own(folders), awsBuckets: own(awsBuckets), command };
}
