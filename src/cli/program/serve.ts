import { once } from 'node:events';
import { databaseOf } from '../../config/paths.ts';
import { isLoopback } from '../../config/target.ts';
import { InputError } from '../../text/input-error.ts';
import { option, wholeNumber } from '../options.ts';
import type { Verb } from '../verb.ts';

export const command: Verb<{ host: string; port: number; database?: string }> = {
  usage: '',
  summary: 'Serve the API over HTTP',
  details:
    'Every route that gives data needs a credential. HANDRAIL_ADMIN_KEY, if set, is the admin key: it manages the other keys.',
  options: [
    option('--host <address>', 'address to listen on').default('127.0.0.1'),
    option('--port <port>', 'port to listen on; 0 picks a free one').default(7411).argParser(wholeNumber(0, 65_535)),
    option('--database <file>', "SQLite file to serve (default: the local profile's)"),
  ],
  examples: [
    'HANDRAIL_ADMIN_KEY=$(openssl rand -hex 32) handrail serve',
    'handrail serve --host 0.0.0.0 --database /var/lib/handrail/team.db',
  ],
  async run(invocation, { host, port, database }) {
    const { factory, flags } = invocation;
    if (flags.url !== undefined || flags.readOnly) throw new InputError('serve takes neither --url nor --read-only.');
    // An empty host would mean every address, and an empty file a store that vanishes.
    if (host.trim() === '' || database?.trim() === '') throw new InputError('--host and --database must not be empty.');
    const location =
      database ?? databaseOf(factory.folders, flags.profile === undefined ? 'local' : invocation.target.name);
    const serving = await factory.host.serve({ host, port, database: location });
    invocation.note(`Serving ${location} at ${serving.url}`);
    if (!isLoopback(host)) invocation.note('This is plain HTTP beyond this machine: put a TLS proxy in front of it.');
    if (factory.env.HANDRAIL_ADMIN_KEY === undefined)
      invocation.note('HANDRAIL_ADMIN_KEY is not set, so only keys already in the store are accepted.');
    if (!factory.signal.aborted) await once(factory.signal, 'abort');
    await serving.close();
  },
};
