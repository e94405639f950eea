import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { InputError } from '../errors/input-error.ts';
import { connectorKind, type FileStore, filePath, type Permitted, type SourceFile } from './kind.ts';

const isWithin = (folder: string, path: string) =>
  relative(folder, path).split(sep)[0] !== '..' && !isAbsolute(relative(folder, path));

/** The folder's real path, if the operator permits it. A refusal does not tell whether it exists. */
async function permittedFolder(path: string, { folders, command }: Permitted): Promise<string> {
  if (!isAbsolute(path)) throw new InputError('Give the whole path of the folder, as the service sees it.');
  const real = await realpath(path).catch(() => undefined);
  const roots = await Promise.all((folders ?? []).map((root) => realpath(root).catch(() => resolve(root))));
  if (folders && !roots.some((root) => isWithin(root, real ?? resolve(path))))
    throw new InputError(
      command === 'worker'
        ? 'The worker may not read that folder. Its operator can add it with worker --allow-folder.'
        : 'This server may not read that folder. The operator can add it with serve --allow-folder. For one on another machine, use --data-plane.',
    );
  if (!real || !(await stat(real)).isDirectory()) throw new InputError(`There is no folder ${path}.`);
  return real;
}

async function openFolder(path: string, permitted: Permitted): Promise<FileStore> {
  const root = await permittedFolder(path, permitted);
  // Links are not followed, so nothing leads out of the folder.
  async function* walk(folder: string, prefix: string): AsyncGenerator<SourceFile> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const key = folder + entry.name;
      if (!key.startsWith(prefix) && !prefix.startsWith(`${key}/`)) continue;
      if (entry.isDirectory()) yield* walk(`${key}/`, prefix);
      const facts = entry.isFile() && (await stat(join(root, key)).catch(() => undefined));
      if (facts) yield { key, version: `${facts.size} ${facts.mtimeMs}`, bytes: facts.size };
    }
  }
  return {
    list: (prefix) => walk('', prefix),
    async withFile(key, use) {
      const real = await realpath(join(root, key));
      if (!isWithin(root, real)) throw new InputError(`${key} leads out of the folder.`);
      return use(real);
    },
  };
}

export const folder = connectorKind({
  settings: z.object({ kind: z.literal('folder'), path: filePath.min(1) }),
  inputs: { folder: { label: 'Folder', hint: "a folder on the service's machine" } },
  mainInput: 'folder',
  secret: null,
  settingsFrom: (texts, embedded) => ({
    kind: 'folder' as const,
    path: embedded ? resolve(texts.folder) : texts.folder,
  }),
  location: ({ path }) => path,
  checkPermitted: ({ path }, permitted) => permittedFolder(path, permitted),
  source: { holds: 'files', open: ({ path }, { permitted }) => openFolder(path, permitted) },
});
