import type { Option } from 'commander';
import { baseUrlOf } from '../../config/address.ts';
import type { Profile } from '../../config/profiles.ts';
import { option } from '../options.ts';

export interface ProviderFlags {
  readonly issuer?: string;
  readonly clientId?: string;
  readonly scope?: string;
  readonly audience?: string;
}

export const providerOptions = (): Option[] => [
  option('--issuer <url>', 'sign-in provider, if not the one that the server names'),
  option('--client-id <id>', "the provider's client to sign in with"),
  option('--scope <scopes>', 'scopes to ask the provider for, if not those that the server names'),
  option('--audience <name>', 'audience to ask the provider for, if not the one that the server names'),
];

export function withProvider<P extends Profile>(profile: P, { issuer, clientId, scope, audience }: ProviderFlags): P {
  return {
    ...profile,
    issuer: issuer === undefined ? profile.issuer : baseUrlOf(issuer, '--issuer'),
    clientId: clientId ?? profile.clientId,
    scope: scope ?? profile.scope,
    audience: audience ?? profile.audience,
  };
}
