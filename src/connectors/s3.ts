import * as z from 'zod';
import { webAddress } from '../api/fields.ts';
import { InputError } from '../errors/input-error.ts';
import { connectorKind, filePath, type Permitted, token } from './kind.ts';
import { awsKeysIn } from './secrets.ts';
import { bucketAndPrefix, ENDPOINT, REGION } from './shared-inputs.ts';

const DEFAULT_REGION = 'us-east-1';

const Settings = z.object({
  kind: z.literal('s3'),
  bucket: z.string().regex(/^\w[\w.-]{1,221}$/, 'must be the name of a bucket'),
  prefix: filePath.optional(),
  /** Amazon's, unless this names another. */
  url: webAddress.optional(),
  region: z
    .string()
    .regex(/^[a-z\d-]{1,40}$/, 'must be the name of a region')
    .default(DEFAULT_REGION),
  access_key_id: token.optional(),
  machine_credentials: z.boolean().optional(),
});

function checkPermitted(
  { bucket, url, machine_credentials }: z.output<typeof Settings>,
  { awsBuckets, command }: Permitted,
): void {
  // With its address, since a signed request that went elsewhere would give away the machine's session token.
  const named = url ? `${url.replace(/\/+$/, '')}/${bucket}` : bucket;
  if (machine_credentials && awsBuckets && !awsBuckets.includes(named))
    throw new InputError(
      `The machine's own credentials may not be used for that bucket. The operator can allow it with ${command} --allow-aws-credentials ${named}.`,
    );
}

export const s3 = connectorKind({
  settings: Settings,
  inputs: {
    s3: { label: 'S3 bucket', hint: 'BUCKET or BUCKET/PREFIX' },
    endpoint: ENDPOINT,
    region: REGION,
    accessKeyId: { label: 'Access key id' },
    machineCredentials: {
      label: 'Machine credentials',
      hint: "use the AWS credentials of the service's machine",
      kind: 'switch',
    },
  },
  mainInput: 's3',
  secret: {
    askedWith: 'accessKeyId',
    check({ access_key_id, machine_credentials }, secret) {
      if (Boolean(secret) !== Boolean(access_key_id))
        throw new InputError('An access key id and its secret go together.');
      if (secret && machine_credentials) throw new InputError("Give a key or use the machine's credentials, not both.");
      if (access_key_id && secret) awsKeysIn(access_key_id, secret);
    },
  },
  settingsFrom: (texts) => ({
    kind: 's3' as const,
    ...bucketAndPrefix(texts.s3),
    url: texts.endpoint || undefined,
    region: texts.region || DEFAULT_REGION,
    access_key_id: texts.accessKeyId || undefined,
    machine_credentials: texts.machineCredentials === 'yes' || undefined,
  }),
  location: ({ url, bucket, prefix }) => `${url ?? 's3:/'}/${bucket}${prefix ? `/${prefix}` : ''}`,
  checkPermitted,
  source: {
    holds: 'files',
    async open(settings, access) {
      checkPermitted(settings, access.permitted);
      return (await import('./protocols/s3.ts')).openBucket(settings, access);
    },
  },
});
