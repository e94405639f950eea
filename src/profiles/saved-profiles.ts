import { changeWithSpare } from '../config/locked-file.ts';
import type { Folders } from '../config/paths.ts';
import {
  isTaken,
  PROFILE_NAME,
  type Profile,
  type Profiles,
  profileNames,
  profilesFile,
  readProfiles,
} from '../config/profiles.ts';
import { SettingsError } from '../config/settings-error.ts';

function change(folders: Folders, edit: (profiles: Profiles) => Partial<Profiles>): Promise<void> {
  return changeWithSpare(profilesFile(folders), (save) => {
    const before = readProfiles(folders);
    const { current, saved } = { ...before, ...edit(before) };
    save({ current, profiles: Object.fromEntries(saved) });
  });
}

/** Refuses a name that cannot be given to this server. */
export function requireNameFor(profiles: Profiles, name: string, url: string): void {
  if (!PROFILE_NAME.test(name)) {
    throw new SettingsError(
      'A profile name has up to 64 letters, digits, dots, hyphens and underscores, and starts with a letter or digit.',
    );
  }
  if (isTaken(profiles, name) && profiles.saved.get(name)?.url !== url) {
    throw new SettingsError(`A profile named "${name}" already exists. Choose another name, or remove it first.`);
  }
}

/** Adds a profile, or changes the settings of one. Its URL never changes, so its credential cannot be sent elsewhere. */
export function saveProfile(folders: Folders, name: string, profile: Profile): Promise<void> {
  const { url, caFile, allowHttp, readOnly, issuer, clientId, scope, audience, modelRules, ruleCacheSeconds } = profile;
  const kept = { url, caFile, allowHttp, readOnly, issuer, clientId, scope, audience, modelRules, ruleCacheSeconds };
  return change(folders, (profiles) => {
    requireNameFor(profiles, name, url);
    return { saved: new Map(profiles.saved).set(name, kept) };
  });
}

export function makeCurrent(folders: Folders, name: string): Promise<void> {
  return change(folders, (profiles) => {
    const names = profileNames(profiles);
    if (!names.includes(name))
      throw new SettingsError(`There is no profile "${name}". Choose from: ${names.join(', ')}.`);
    return { current: name };
  });
}

export function dropProfile(folders: Folders, name: string): Promise<void> {
  return change(folders, ({ current, saved }) => ({
    current: current === name ? 'local' : current,
    saved: new Map([...saved].filter(([each]) => each !== name)),
  }));
}
