import type { Environment } from './paths.ts';
import { SettingsError } from './settings-error.ts';

export const EMBEDDED_PROFILES = ['local', 'demo'] as const;
export type EmbeddedProfile = (typeof EMBEDDED_PROFILES)[number];

export interface ConnectionFlags {
  readonly url?: string;
  readonly profile?: string;
  readonly caFile?: string;
  readonly allowHttp?: boolean;
}

export interface EmbeddedTarget {
  readonly kind: 'embedded';
  readonly name: EmbeddedProfile;
}

export interface RemoteTarget {
  readonly kind: 'remote';
  /** The base URL, without a trailing slash. */
  readonly name: string;
  readonly apiKey?: string;
  readonly caFile?: string;
}

/** The service that a command or the console talks to. */
export type Target = EmbeddedTarget | RemoteTarget;

/** Flags, then the environment, then `local`. A half-set environment is an error, so CI never falls through. */
export function chooseTarget(flags: ConnectionFlags, env: Environment): Target {
  if (flags.url !== undefined && flags.profile !== undefined) {
    throw new SettingsError('--url and --profile both name a server. Give only one.');
  }
  if (flags.url !== undefined) return remote(flags.url, '--url', flags, env);
  if (flags.profile !== undefined) return embedded(flags.profile);
  if (env.HANDRAIL_URL !== undefined) return remote(env.HANDRAIL_URL, 'HANDRAIL_URL', flags, env);
  const secret = ['HANDRAIL_API_KEY', 'HANDRAIL_CLIENT_ID', 'HANDRAIL_CLIENT_SECRET'].find((name) => name in env);
  if (secret) {
    throw new SettingsError(`${secret} is set but HANDRAIL_URL is not. Set the URL, or pass --profile local.`);
  }
  return embedded(env.HANDRAIL_PROFILE ?? 'local');
}

function embedded(profile: string): EmbeddedTarget {
  const name = EMBEDDED_PROFILES.find((known) => known === profile);
  if (name) return { kind: 'embedded', name };
  throw new SettingsError(`There is no profile "${profile}". Use ${EMBEDDED_PROFILES.join(' or ')}, or pass --url.`);
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/.test(host);
}

function remote(address: string, source: string, flags: ConnectionFlags, env: Environment): RemoteTarget {
  if (address.trim() === '') {
    throw new SettingsError(`${source} is empty. Give the server's address, or pass --profile local.`);
  }
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new SettingsError(`${source} must be an address such as https://guardrails.example.com.`);
  }
  if (url.username || url.password) {
    throw new SettingsError(`${source} must not hold a user or password. Put the key in HANDRAIL_API_KEY.`);
  }
  if (url.protocol === 'http:' && !isLoopback(url.hostname) && !flags.allowHttp) {
    throw new SettingsError(`${url.origin} is not encrypted. Use https, or pass --allow-http to accept that.`);
  }
  const apiKey = env.HANDRAIL_API_KEY?.trim();
  if (apiKey !== undefined && !/^[\x20-\x7e]+$/.test(apiKey)) {
    throw new SettingsError(`HANDRAIL_API_KEY ${apiKey ? 'holds characters that no key has' : 'is empty'}.`);
  }
  return { kind: 'remote', name: url.origin + url.pathname.replace(/\/+$/, ''), apiKey, caFile: flags.caFile };
}
