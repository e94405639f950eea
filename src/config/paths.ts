import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

import { fileURLToPath } from 'node:url';

/** The manual, which is installed with the program. This module runs from src/config/ or from dist/. */
export const DOCS_FOLDER = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../docs' : '../docs', import.meta.url),
);

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Folders {
  readonly config: string;
  readonly data: string;
}

export function foldersOf(env: Environment, platform: NodeJS.Platform = process.platform): Folders {
  if (env.HANDRAIL_HOME) return { config: resolve(env.HANDRAIL_HOME), data: resolve(env.HANDRAIL_HOME) };
  const home = env.HOME || homedir();
  const [config, data] =
    platform === 'win32'
      ? [env.APPDATA || join(home, 'AppData', 'Roaming'), env.LOCALAPPDATA || join(home, 'AppData', 'Local')]
      : [env.XDG_CONFIG_HOME || join(home, '.config'), env.XDG_DATA_HOME || join(home, '.local', 'share')];
  return { config: join(config, 'handrail'), data: join(data, 'handrail') };
}

/** The store of an embedded profile. */
export function databaseOf(folders: Folders, profile: string): string {
  return join(folders.data, `${profile}.db`);
}
