import { resolve } from 'node:path';
import { baseUrlOf, requireEncrypted } from './address.ts';
import { type Environment, foldersOf } from './paths.ts';
import {
  EMBEDDED_PROFILES,
  type EmbeddedProfile,
  type Profile,
  profileNameFor,
  profileNames,
  readProfiles,
} from './profiles.ts';
import { savedProject } from './projects.ts';
import { SettingsError } from './settings-error.ts';

interface ConnectionFlags {
  readonly url?: string | undefined;
  readonly profile?: string | undefined;
  readonly project?: string | undefined;
  readonly caFile?: string | undefined;
  readonly allowHttp?: boolean | undefined;
}

export interface EmbeddedTarget {
  readonly kind: 'embedded';
  readonly name: EmbeddedProfile;
  /** A store to open in place of the profile's own. */
  readonly database?: string;
}

/** A credential from the environment. It wins over a stored one, and goes only to a URL given with it. */
export type GivenCredential =
  | { readonly kind: 'api-key'; readonly key: string }
  | { readonly kind: 'client'; readonly clientId: string; readonly secret: string };

export interface RemoteTarget extends Profile {
  readonly kind: 'remote';
  /** As the user named it: the profile, or the URL. */
  readonly name: string;
  /** The profile that holds its credential, or that signing in would make. */
  readonly profile: string;
  readonly given?: GivenCredential | undefined;
}

/** The service that a command or the console talks to. */
export type Target = (EmbeddedTarget | RemoteTarget) & { readonly project?: string | undefined };

/** A target in a message. A profile is followed by its server. */
export function titleOf(target: Target): string {
  if (target.kind === 'embedded') return target.database === undefined ? target.name : 'the given database';
  return target.name === target.url ? target.url : `${target.name} (${target.url})`;
}

/** Flags, then the environment, then the current profile. A half-set environment is an error, so CI never falls through. */
export function chooseTarget(flags: ConnectionFlags, env: Environment): Target {
  const target = chooseServer(flags, env);
  const project = flags.project ?? env.HANDRAIL_PROJECT ?? savedProject(foldersOf(env), target);
  if (project?.trim() === '') throw new SettingsError('The project must not be empty.');
  return project === undefined ? target : { ...target, project };
}

function chooseServer(flags: ConnectionFlags, env: Environment): Target {
  if (flags.url !== undefined && flags.profile !== undefined) {
    throw new SettingsError('--url and --profile both name a server. Give only one.');
  }
  if (flags.url !== undefined) return byUrl(baseUrlOf(flags.url, '--url'), flags, env);
  if (flags.profile !== undefined) return byProfile(flags.profile, flags, env);
  if (env.HANDRAIL_URL !== undefined) return byUrl(baseUrlOf(env.HANDRAIL_URL, 'HANDRAIL_URL'), flags, env);
  const secret = ['HANDRAIL_API_KEY', 'HANDRAIL_CLIENT_ID', 'HANDRAIL_CLIENT_SECRET'].find((name) => name in env);
  if (secret) throw new SettingsError(`${secret} is set but HANDRAIL_URL is not. Set the URL, or pass --profile.`);
  return byProfile(env.HANDRAIL_PROFILE ?? readProfiles(foldersOf(env)).current, flags, env);
}

function byProfile(name: string, flags: ConnectionFlags, env: Environment): Target {
  const embedded = EMBEDDED_PROFILES.find((known) => known === name);
  if (embedded) return { kind: 'embedded', name: embedded };
  const profiles = readProfiles(foldersOf(env));
  const saved = profiles.saved.get(name);
  if (!saved)
    throw new SettingsError(`There is no profile "${name}". Choose from: ${profileNames(profiles).join(', ')}.`);
  return remote(name, { ...saved, url: baseUrlOf(saved.url, `The url of "${name}"`) }, flags);
}

function byUrl(url: string, flags: ConnectionFlags, env: Environment): RemoteTarget {
  const profiles = readProfiles(foldersOf(env));
  const profile = profileNameFor(profiles, url);
  const given = givenCredential(env);
  // A script that brings its own credential does not depend on what is saved here.
  const saved = (!given && profiles.saved.get(profile)) || {};
  const issuer = env.HANDRAIL_ISSUER ? { issuer: baseUrlOf(env.HANDRAIL_ISSUER, 'HANDRAIL_ISSUER') } : {};
  const asking = {
    ...(env.HANDRAIL_SCOPE && { scope: env.HANDRAIL_SCOPE }),
    ...(env.HANDRAIL_AUDIENCE && { audience: env.HANDRAIL_AUDIENCE }),
  };
  return { ...remote(profile, { ...saved, ...issuer, ...asking, ...givenLimits(env), url }, flags), name: url, given };
}

/** A script that names its server by URL has no profile to keep an Arthur engine's settings in. */
function givenLimits(env: Environment): Partial<Profile> {
  const variables = { modelRules: 'HANDRAIL_MODEL_RULES', ruleCacheSeconds: 'HANDRAIL_RULE_CACHE_SECONDS' };
  const given = Object.entries(variables).filter(([, variable]) => env[variable]);
  const bad = given.find(([, variable]) => !/^\d{1,4}$/.test(env[variable] ?? ''));
  if (bad) throw new SettingsError(`${bad[1]} must be a whole number, below 10000.`);
  return Object.fromEntries(given.map(([key, variable]) => [key, Number(env[variable])]));
}

/** A profile, saved or not, under this run's flags. */
export function remote(name: string, profile: Profile, flags: ConnectionFlags): RemoteTarget {
  const allowHttp = flags.allowHttp || profile.allowHttp;
  requireEncrypted(new URL(profile.url), allowHttp);
  const caFile = flags.caFile === undefined ? profile.caFile : resolve(flags.caFile);
  return { ...profile, kind: 'remote', name, profile: name, allowHttp, caFile };
}

/** A secret as it can be sent in a header. */
export function secretIn(text: string | undefined, source: string): string {
  const secret = text?.trim() ?? '';
  if (/^[\x20-\x7e]+$/.test(secret)) return secret;
  throw new SettingsError(
    `${source} ${secret ? 'holds characters that no key has' : text === undefined ? 'is not set' : 'is empty'}.`,
  );
}

function givenCredential(env: Environment): GivenCredential | undefined {
  const read = (name: string) => secretIn(env[name], name);
  if (env.HANDRAIL_API_KEY !== undefined) return { kind: 'api-key', key: read('HANDRAIL_API_KEY') };
  if (env.HANDRAIL_CLIENT_ID === undefined && env.HANDRAIL_CLIENT_SECRET === undefined) return undefined;
  return { kind: 'client', clientId: read('HANDRAIL_CLIENT_ID'), secret: read('HANDRAIL_CLIENT_SECRET') };
}
