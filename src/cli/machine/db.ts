import { trusting } from '../../config/database-address.ts';
import type { Invocation } from '../invocation.ts';
import { option, yesOption } from '../options.ts';
import type { Verb } from '../verb.ts';
import { databaseFor, databaseOption } from './database-flag.ts';

type Flags = { readonly database?: string };

/** Without a flag it is the local store, which somebody who is working on a server would not expect. */
function storeFor(invocation: Invocation, database: string | undefined): string {
  const named = database ?? invocation.factory.env.HANDRAIL_DATABASE ?? invocation.flags.profile;
  if (named === undefined) invocation.note("This works on this machine's local store, whichever profile is in use.");
  return databaseFor(invocation, database);
}

const progress = (invocation: Invocation) => (rows: number) => {
  invocation.factory.signal.throwIfAborted();
  invocation.progress.show('Copying rows', rows);
};

const backup: Verb<Flags> = {
  usage: 'backup <file>',
  summary: 'Save the store to a private file, also while it is served',
  options: [databaseOption()],
  examples: ['handrail db backup handrail-backup.db'],
  async run(invocation, { database }, [file = '']) {
    const location = storeFor(invocation, database);
    const backups = await invocation.factory.host.backups();
    const { bytes, keyFile } = await backups.backUp(location, file, progress(invocation));
    invocation.note(`Saved ${file} (${(bytes / 2 ** 20).toFixed(1)} MiB).`);
    if (keyFile)
      invocation.note(`It does not hold the key to stored secrets. Keep a copy of ${keyFile} apart from it.`);
  },
};

const restore: Verb<Flags & { yes?: boolean; revokeKeys?: boolean }> = {
  usage: 'restore <file>',
  summary: 'Replace the store with a backup, keeping a copy of what was there',
  details:
    'Nothing else may have the store open. Keys that were revoked since the backup stay revoked, and everyone signs in again.',
  options: [option('--revoke-keys', 'revoke every API key of the backup'), yesOption(), databaseOption()],
  examples: ['handrail db restore handrail-backup.db --yes'],
  async run(invocation, { database, yes, revokeKeys = false }, [file = '']) {
    const { host, folders } = invocation.factory;
    const location = storeFor(invocation, database);
    await invocation.confirm(`Replace the store with ${file}?`, yes);
    const { rows, kept, revokedSince } = await (await host.backups()).restoreStore(
      location,
      file,
      { folder: folders.data, revokeKeys },
      progress(invocation),
    );
    invocation.note(`Restored ${rows} rows.${kept ? ` What was there is in ${kept}.` : ''}`);
    if (revokedSince) invocation.note(`API keys of the backup that stay revoked: ${revokedSince}`);
    if (revokedSince === undefined)
      invocation.note(
        'The store that this backup came from is not here, so which keys were revoked since is not known. Check handrail api-key list, or restore with --revoke-keys.',
      );
  },
};

const copy: Verb<Flags & { to: string }> = {
  usage: 'copy',
  summary: 'Copy the store to an empty PostgreSQL database',
  details: 'It copies one moment, so stop the service first if nothing is to be left behind.',
  options: [option('--to <url>', 'postgres:// address').makeOptionMandatory(), databaseOption()],
  examples: ['handrail db copy --to postgres://handrail@db/handrail'],
  async run(invocation, { database, to }) {
    const rows = await (await invocation.factory.host.backups()).copyStore(
      storeFor(invocation, database),
      trusting(to, invocation.flags.caFile),
      progress(invocation),
    );
    invocation.note(
      `Copied ${rows} rows. If the store has a .key file beside it, give its text to the service as HANDRAIL_SECRET_KEY.`,
    );
  },
};

export const verbs = [backup, restore, copy];
