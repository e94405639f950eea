import { join } from 'node:path';
import type { Folders } from './paths.ts';
import { DamagedError, readSaved } from './saved-file.ts';

export const EMBEDDED_PROFILES = ['local', 'demo'] as const;
export type EmbeddedProfile = (typeof EMBEDDED_PROFILES)[number];

/** A saved server. Its credential is kept apart, so this can be shown and shared. */
export interface Profile {
  readonly url: string;
  readonly caFile?: string | undefined;
  readonly allowHttp?: boolean | undefined;
  readonly readOnly?: boolean | undefined;
  /** Where to sign in, if not where the server says. */
  readonly issuer?: string | undefined;
  readonly clientId?: string | undefined;
  /** What to ask the provider for, if not what the server says. */
  readonly scope?: string | undefined;
  readonly audience?: string | undefined;
  /** An Arthur engine's cap on a task's model rules, and how long it remembers a task's rules. */
  readonly modelRules?: number | undefined;
  readonly ruleCacheSeconds?: number | undefined;
}

export interface Profiles {
  readonly current: string;
  readonly saved: ReadonlyMap<string, Profile>;
}

/** A name is also that of a file. */
export const PROFILE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;

export const profilesFile = (folders: Folders): string => join(folders.config, 'profiles.json');

export function readProfiles(folders: Folders): Profiles {
  const path = profilesFile(folders);
  const { current = 'local', profiles = {} } = readSaved(path) ?? {};
  const saved = new Map<string, Profile>(Object.entries(profiles ?? {}));
  const bad = [...saved].find(([name, profile]) => !PROFILE_NAME.test(name) || typeof profile?.url !== 'string');
  if (bad) throw new DamagedError(`The profile "${bad[0]}" in ${path} needs a plain name and a url.`);
  return { current: String(current), saved };
}

export const profileNames = ({ saved }: Profiles): string[] => [...EMBEDDED_PROFILES, ...saved.keys()];

/** In any case, since some file systems do not tell them apart. */
export function isTaken(profiles: Profiles, name: string): boolean {
  return profileNames(profiles).some((taken) => taken.toLowerCase() === name.toLowerCase());
}

/** The profile that is saved for a URL, the current one first; or else the name that one would get. */
export function profileNameFor(profiles: Profiles, url: string): string {
  const saved = [profiles.current, ...profiles.saved.keys()].find((name) => profiles.saved.get(name)?.url === url);
  if (saved) return saved;
  const host = new URL(url).host
    .replace(/[^\w.]+/g, '-')
    .replace(/^[^a-z\d]+/, '')
    .slice(0, 56);
  let name = host;
  for (let number = 2; isTaken(profiles, name); number++) name = `${host}-${number}`;
  return name;
}
