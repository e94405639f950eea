import { InputError } from '../../errors/input-error.ts';
import type { AllowRequest } from '../../factory/factory.ts';
import type { Verb } from '../verb.ts';
import { allowOptions } from './allow-options.ts';

export const command: Verb<AllowRequest> = {
  usage: '',
  summary: "Run a data plane's jobs, beside data that the service cannot reach",
  details:
    "It only calls out, to the service at --url. The data plane's secret is HANDRAIL_WORKER_SECRET, " +
    'or is asked for, or is read from standard input.',
  options: allowOptions('connectors'),
  examples: [
    'handrail worker --url https://guardrails.example.com --allow-folder /srv/predictions < secret.txt',
    'handrail worker --url https://guardrails.example.com --allow minio.internal',
  ],
  async run(invocation, { allow, allowFolder, allowAwsCredentials }) {
    const { target, factory, flags } = invocation;
    if (target.kind !== 'remote')
      throw new InputError('A worker serves a service elsewhere. Give its address with --url.');
    if (flags.readOnly) throw new InputError('A worker stores what it reads, so it cannot be read-only.');
    const secret = (factory.env.HANDRAIL_WORKER_SECRET ?? (await invocation.secret('Secret'))).trim();
    if (!/^[!-~]+$/.test(secret))
      throw new InputError("Give the data plane's secret in HANDRAIL_WORKER_SECRET or on standard input.");
    const note = (line: string) => invocation.note(`${new Date().toISOString()} ${line}`);
    const { url, caFile } = target;
    await factory.host.work({ url, caFile, secret, allow, allowFolder, allowAwsCredentials, note });
  },
};
