import { Client } from '../client/client.ts';
import { fixedKey } from '../client/credentials.ts';
import type { Environment } from '../config/paths.ts';
import { AddressPolicy } from '../net/address-policy.ts';
import { openNetwork } from '../net/network.ts';
import { type AllowFlags, readAllowed } from '../sources/allowed.ts';
import { takeJobs } from '../worker/take-jobs.ts';

interface WorkOptions extends AllowFlags {
  readonly url: string;
  readonly secret: string;
  readonly allow?: readonly string[] | undefined;
  readonly caFile?: string | undefined;
  note(line: string): void;
}

/** Runs a data plane's worker on this machine. It listens on no port. */
export async function work(options: WorkOptions, env: Environment, signal: AbortSignal): Promise<void> {
  const { url, secret, allow = [], caFile, note } = options;
  const allowed = readAllowed(options);
  const toData = openNetwork(env, caFile, new AddressPolicy(allow, undefined, 'worker'));
  const toService = openNetwork(env, caFile);
  const credentials = fixedKey(secret, 'A worker needs the secret that data-plane create or regenerate printed.');
  const client = new Client({ transport: toService.transport, baseUrl: url, credentials });
  try {
    await takeJobs({ client, transport: toData.transport, allowed, signal, note });
  } finally {
    await Promise.all([toData.close(), toService.close()]);
  }
}
