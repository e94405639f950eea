import * as z from 'zod';
import type { ConnectorAccess, FileStore } from '../kind.ts';
import { withDownload } from './download.ts';
import { under } from './prefix.ts';
import { queryOf, Remote, withoutEndSlash } from './remote.ts';
import { googleSigner } from './tokens.ts';

interface Bucket {
  readonly bucket: string;
  readonly prefix?: string | undefined;
  readonly url?: string | undefined;
}

const Listing = z.object({
  kind: z.string(),
  items: z.array(z.object({ name: z.string(), generation: z.coerce.string(), size: z.coerce.number() })).default([]),
  nextPageToken: z.string().optional(),
});

export function openBucket(settings: Bucket, access: ConnectorAccess): FileStore {
  const { bucket, url = 'https://storage.googleapis.com' } = settings;
  const objects = `${withoutEndSlash(url)}/storage/v1/b/${bucket}/o`;
  const remote = new Remote(access, {
    name: `The bucket ${bucket}`,
    sign: access.secret ? googleSigner(access, 'devstorage.read_only') : undefined,
  });
  return under(settings.prefix ?? '', {
    async *list(prefix) {
      let pageToken: string | undefined;
      do {
        const page = await remote.get(`${objects}?${queryOf({ prefix, pageToken })}`, Listing);
        for (const { name, generation, size } of page.items) yield { key: name, version: generation, bytes: size };
        pageToken = page.nextPageToken;
      } while (pageToken);
    },
    withFile: async (key, use) =>
      withDownload(await remote.send(`${objects}/${encodeURIComponent(key)}?alt=media`), use),
  });
}
