import { AwsV4Signer } from 'aws4fetch';
import * as z from 'zod';
import { messageOf } from '../../errors/input-error.ts';
import type { ConnectorAccess, FileStore } from '../kind.ts';
import { type AwsKeys, awsKeysIn } from '../secrets.ts';
import { downloadText, withDownload } from './download.ts';
import { under } from './prefix.ts';
import { encodedPath, queryOf, Remote, withoutEndSlash } from './remote.ts';
import { faultIn, xmlIn } from './xml.ts';

interface Bucket {
  readonly bucket: string;
  readonly prefix?: string | undefined;
  readonly region: string;
  readonly url?: string | undefined;
  readonly access_key_id?: string | undefined;
  readonly machine_credentials?: boolean | undefined;
}

const Listing = z.object({
  ListBucketResult: z.object({
    Contents: z.array(z.object({ Key: z.string(), ETag: z.string(), Size: z.coerce.number() })).default([]),
    NextContinuationToken: z.string().optional(),
  }),
});

/** A public bucket has no keys. */
async function keysFor(bucket: Bucket, secret: string | undefined): Promise<() => Promise<AwsKeys | undefined>> {
  const { machine_credentials, access_key_id, region } = bucket;
  if (!machine_credentials) return async () => (access_key_id && secret ? awsKeysIn(access_key_id, secret) : undefined);
  const { defaultProvider } = await import('@aws-sdk/credential-provider-node');
  const provider = defaultProvider({ clientConfig: { region } });
  return () =>
    provider().catch((error: unknown) => {
      throw new Error(`The machine's own AWS credentials cannot be had: ${messageOf(error)}`);
    });
}

function explain({ region, prefix }: Bucket, body: string, response: Response): string {
  const { Code = '', Message = '', Region } = faultIn(body);
  const actual = response.headers.get('x-amz-bucket-region') ?? Region;
  if (actual && actual !== region && [301, 307, 400].includes(response.status))
    return `${Code}: it is in the region ${actual}, not ${region}. Add the connector with --region ${actual}.`;
  if (Code === 'ExpiredToken') return `${Code}: the session has ended. See: handrail connector set-secret`;
  if (Code === 'AccessDenied' && !prefix)
    return `${Code}: ${Message.replace(/\.$/, '')}. If the key may read only a prefix, give it: --s3 BUCKET/PREFIX/`;
  return `${Code}: ${Message}`;
}

export async function openBucket(settings: Bucket, access: ConnectorAccess): Promise<FileStore> {
  const { bucket, region, url = `https://s3.${region}.amazonaws.com` } = settings;
  const base = `${withoutEndSlash(url)}/${bucket}`;
  const currentKeys = await keysFor(settings, access.secret);
  const remote = new Remote(access, {
    name: `The bucket ${bucket}`,
    async sign(address) {
      const keys = await currentKeys();
      const signed = keys && (await new AwsV4Signer({ ...keys, url: address, region, service: 's3' }).sign());
      return Object.fromEntries(signed?.headers ?? []);
    },
    explain: (body, response) => explain(settings, body, response),
  });
  return under(settings.prefix ?? '', {
    async *list(prefix) {
      let next: string | undefined;
      do {
        const answer = await remote.send(`${base}?${queryOf({ 'list-type': 2, prefix, 'continuation-token': next })}`);
        const page = remote.expect(xmlIn(await downloadText(answer)), Listing).ListBucketResult;
        for (const { Key, ETag, Size } of page.Contents) yield { key: Key, version: ETag, bytes: Size };
        next = page.NextContinuationToken;
      } while (next);
    },
    withFile: async (key, use) => withDownload(await remote.send(`${base}/${encodedPath(key)}`), use),
  });
}
