import * as z from 'zod';
import { name, webAddress } from '../api/fields.ts';
import { connectorKind, token } from './kind.ts';
import { CATALOG, CLIENT_ID, requireOneWord, WAREHOUSE } from './shared-inputs.ts';

export const databricks = connectorKind({
  settings: z.object({
    kind: z.literal('databricks'),
    url: webAddress,
    warehouse: z.string().regex(/^[\w-]{1,100}$/, 'must be the id or the HTTP path of a SQL warehouse'),
    catalog: name.optional(),
    client_id: token.optional(),
  }),
  inputs: {
    databricks: { label: 'Databricks host', hint: "the workspace's host name or address" },
    warehouse: WAREHOUSE,
    catalog: CATALOG,
    clientId: CLIENT_ID,
  },
  mainInput: 'databricks',
  secret: {
    askedWith: 'databricks',
    check: ({ client_id }, secret) => requireOneWord(secret, client_id ? "the client's" : 'a personal access token'),
  },
  settingsFrom: (texts) => ({
    kind: 'databricks' as const,
    url: texts.databricks.includes('://') ? texts.databricks : `https://${texts.databricks}`,
    warehouse: texts.warehouse.replace(/^.*\//, ''),
    catalog: texts.catalog || undefined,
    client_id: texts.clientId || undefined,
  }),
  location: ({ url }) => url,
  source: {
    holds: 'tables',
    open: async (settings, access) => (await import('./protocols/databricks.ts')).openDatabricks(settings, access),
  },
});
