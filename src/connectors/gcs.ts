import * as z from 'zod';
import { webAddress } from '../api/fields.ts';
import { connectorKind, filePath } from './kind.ts';
import { serviceAccountIn } from './secrets.ts';
import { bucketAndPrefix, ENDPOINT } from './shared-inputs.ts';

export const gcs = connectorKind({
  settings: z.object({
    kind: z.literal('gcs'),
    bucket: z.string().regex(/^\w[\w.-]{1,221}$/, 'must be the name of a bucket'),
    prefix: filePath.optional(),
    url: webAddress.optional(),
  }),
  inputs: { gcs: { label: 'GCS bucket', hint: 'BUCKET or BUCKET/PREFIX' }, endpoint: ENDPOINT },
  mainInput: 'gcs',
  // A public bucket needs none.
  secret: { askedWith: 'gcs', isFile: true, check: (_, secret) => secret && serviceAccountIn(secret) },
  settingsFrom: (texts) => ({ kind: 'gcs' as const, ...bucketAndPrefix(texts.gcs), url: texts.endpoint || undefined }),
  location: ({ url = 'gs:/', bucket, prefix = '' }) => `${url}/${bucket}/${prefix}`,
  source: {
    holds: 'files',
    open: async (settings, access) => (await import('./protocols/gcs.ts')).openBucket(settings, access),
  },
});
