import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { changeFile, spareOf } from './locked-file.ts';
import type { Folders } from './paths.ts';
import { profilesFile, readProfiles } from './profiles.ts';
import { DamagedError, readSaved } from './saved-file.ts';
import { settingsFile } from './settings.ts';

function isDamaged(read: () => unknown): boolean {
  try {
    read();
    return false;
  } catch (error) {
    if (error instanceof DamagedError) return true;
    throw error;
  }
}

/** Sets damaged settings aside, and puts back what Handrail last saved there. Says what it did. */
export async function repairSettings(folders: Folders): Promise<string[]> {
  const done = [];
  for (const path of [profilesFile(folders), settingsFile(folders), join(folders.config, 'projects.json')]) {
    if (!isDamaged(() => (path === profilesFile(folders) ? readProfiles(folders) : readSaved(path)))) continue;
    const spare = spareOf(path);
    const usable = existsSync(spare) && !isDamaged(() => readSaved(spare));
    await changeFile(path, (save) => {
      renameSync(path, `${path}.damaged`);
      if (usable) save(readSaved(spare));
    });
    done.push(
      `${usable ? 'Put back the last saved' : 'Started an empty'} ${path}. The damaged one is ${path}.damaged.`,
    );
  }
  return done;
}
