import type { Option } from 'commander';
import { baseUrlOf } from '../../config/address.ts';
import type { Profile } from '../../config/profiles.ts';
import { option } from '../options.ts';

export interface ProviderFlags {
  readonly issuer?: string;
  readonly clientId?: string;
}

export const providerOptions = (): Option[] => [
  option('--issuer <url>', 'sign-in provider, if not the one that the server names'),
  option('--client-id <id>', "the provider's client to sign in with"),
];

export function withProvider<P extends Profile>(profile: P, { issuer, clientId }: ProviderFlags): P {
  return {
    ...profile,
    issuer: issuer === undefined ? profile.issuer : baseUrlOf(issuer, '--issuer'),
    clientId: clientId ?? profile.clientId,
  };
}
