import * as z from 'zod';
import { webAddress } from '../api/fields.ts';
import { connectorKind, token } from './kind.ts';
import { serviceAccountIn } from './secrets.ts';
import { ENDPOINT, REGION } from './shared-inputs.ts';

export const bigquery = connectorKind({
  settings: z.object({
    kind: z.literal('bigquery'),
    project: z.string().regex(/^[a-z\d][a-z\d.:-]{0,99}$/, 'must be the id of a Google Cloud project'),
    region: token.optional(),
    url: webAddress.optional(),
  }),
  inputs: {
    bigquery: { label: 'BigQuery project', hint: 'id of the Google Cloud project that runs the queries' },
    endpoint: ENDPOINT,
    region: REGION,
  },
  mainInput: 'bigquery',
  secret: { askedWith: 'bigquery', isFile: true, check: (_, secret) => serviceAccountIn(secret) },
  settingsFrom: (texts) => ({
    kind: 'bigquery' as const,
    project: texts.bigquery,
    region: texts.region || undefined,
    url: texts.endpoint || undefined,
  }),
  location: ({ project }) => project,
  source: {
    holds: 'tables',
    open: async (settings, access) => (await import('./protocols/bigquery.ts')).openBigQuery(settings, access),
  },
});
