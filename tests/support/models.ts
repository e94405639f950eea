import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { shell } from './cli.ts';
import { scratchFolder } from './scratch.ts';
import { peerPath } from './shared.ts';

export const modelPath = (name: string) => peerPath(`models/${name}`);

/** A shell in which `weights pull` can reach the hub. Its library is installed by the first pull, and then shared. */
export function shellWithModels() {
  const home = scratchFolder();
  mkdirSync(peerPath('runtime'), { recursive: true });
  symlinkSync(peerPath('runtime'), join(home, 'runtime'));
  return shell({ ...process.env, HANDRAIL_HOME: home });
}
