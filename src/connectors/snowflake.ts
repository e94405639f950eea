import * as z from 'zod';
import { name, webAddress } from '../api/fields.ts';
import { InputError } from '../errors/input-error.ts';
import { connectorKind } from './kind.ts';
import { privateKeyIn } from './secrets.ts';
import { CATALOG, ENDPOINT, requireOneWord, WAREHOUSE } from './shared-inputs.ts';

export const snowflake = connectorKind({
  settings: z.object({
    kind: z.literal('snowflake'),
    account: z.string().regex(/^\w[\w.-]{0,200}$/, 'must be the identifier of an account, such as myorg-myaccount'),
    /** Whose key pair it is. An access token names its own user. */
    user: name.optional(),
    database: name.optional(),
    warehouse: name.optional(),
    role: name.optional(),
    url: webAddress.optional(),
  }),
  inputs: {
    snowflake: { label: 'Snowflake account', hint: 'its identifier, such as myorg-myaccount' },
    user: { label: 'User', hint: 'whose private key is given' },
    catalog: CATALOG,
    warehouse: WAREHOUSE,
    role: { label: 'Role', hint: "Snowflake's, if not the user's default" },
    endpoint: ENDPOINT,
  },
  mainInput: 'snowflake',
  secret: {
    askedWith: 'snowflake',
    isFile: true,
    check({ user }, secret) {
      if (!secret?.includes('-----BEGIN')) return requireOneWord(secret, 'a private key in PEM, or an access token');
      if (!user) throw new InputError('A private key needs its user. Give --user.');
      privateKeyIn(secret);
    },
  },
  settingsFrom: (texts) => ({
    kind: 'snowflake' as const,
    account: texts.snowflake.replace(/^https:\/\/|\.snowflakecomputing\.com\/?$/g, ''),
    user: texts.user || undefined,
    database: texts.catalog || undefined,
    warehouse: texts.warehouse || undefined,
    role: texts.role || undefined,
    url: texts.endpoint || undefined,
  }),
  location: ({ account, database }) => (database ? `${account}/${database}` : account),
  source: {
    holds: 'tables',
    open: async (settings, access) => (await import('./protocols/snowflake.ts')).openSnowflake(settings, access),
  },
});
