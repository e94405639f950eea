import { createHmac } from 'node:crypto';
import * as z from 'zod';
import type { ConnectorAccess, FileStore } from '../kind.ts';
import { azureSecretIn } from '../secrets.ts';
import { downloadText, withDownload } from './download.ts';
import { under } from './prefix.ts';
import { encodedPath, type Headers, queryOf, Remote, withoutEndSlash } from './remote.ts';
import { tokenSigner } from './tokens.ts';
import { faultIn, xmlIn } from './xml.ts';

const VERSION = '2020-10-02';
/** A signature has a line for each of these standard headers, none of which is sent. */
const UNUSED_HEADERS = 11;

interface Container {
  readonly account: string;
  readonly container: string;
  readonly prefix?: string | undefined;
  readonly url?: string | undefined;
  readonly client_id?: string | undefined;
  readonly authority?: string | undefined;
}

const Blob = z.object({
  Name: z.string(),
  Properties: z.object({
    Etag: z.string(),
    'Content-Length': z.coerce.number(),
    ResourceType: z.string().optional(),
  }),
});
const Listing = z.object({
  EnumerationResults: z.object({
    // An element with nothing in it is read as text.
    Blobs: z.union([z.string().transform(() => ({ Blob: [] })), z.object({ Blob: z.array(Blob) })]),
    NextMarker: z.string().optional(),
  }),
});

function sharedKeyHeaders(account: string, key: Buffer, address: string): Headers {
  const { pathname, searchParams } = new URL(address);
  const date = new Date().toUTCString();
  searchParams.sort();
  const lines = [
    'GET',
    ...Array<string>(UNUSED_HEADERS).fill(''),
    `x-ms-date:${date}`,
    `x-ms-version:${VERSION}`,
    `/${account}${pathname}`,
    ...[...searchParams].map(([name, value]) => `${name}:${value}`),
  ];
  const signature = createHmac('sha256', key).update(lines.join('\n')).digest('base64');
  return { 'x-ms-date': date, authorization: `SharedKey ${account}:${signature}` };
}

/** A request is signed by its headers or by its query. One for a public container has neither. */
function signingOf(
  { account, client_id, authority }: Container,
  access: ConnectorAccess,
): { sign?(address: string): Promise<Headers>; query?: string } {
  if (!access.secret) return {};
  if (client_id && authority) {
    const scope = 'https://storage.azure.com/.default';
    const form = { grant_type: 'client_credentials', client_id, client_secret: access.secret, scope };
    return { sign: tokenSigner(access, `${withoutEndSlash(authority)}/oauth2/v2.0/token`, () => ({ form })) };
  }
  const secret = azureSecretIn(access.secret);
  if ('signature' in secret) return { query: secret.signature };
  return { sign: async (address) => sharedKeyHeaders(account, secret.accountKey, address) };
}

/** Azure's own words are the same for most mistakes. */
function adviceOn(status: number, { account, url }: Container, { secret }: ConnectorAccess): string {
  if (![400, 401, 403, 404, 409].includes(status)) return '';
  if (url && new URL(url).pathname === '/' && !url.includes(account))
    return `The endpoint must be the account's own address, such as ${withoutEndSlash(url)}/${account}.`;
  if (!secret) return 'The connector has no secret, so it can read only a public container.';
  return status === 401 || status === 403
    ? `Check that the secret is for the account ${account}, has not ended, and may list and read.`
    : '';
}

export function openContainer(settings: Container, access: ConnectorAccess): FileStore {
  const { account, container, url = `https://${account}.blob.core.windows.net` } = settings;
  const { sign, query: signature } = signingOf(settings, access);
  const remote = new Remote(access, {
    name: `The container ${container}`,
    sign,
    explain(body, { status }) {
      const { Code, Message = '' } = faultIn(body);
      return `${Code ? `${Code}: ${Message.split('\n')[0]} ` : ''}${adviceOn(status, settings, access)}`.trim();
    },
  });
  function get(path: string, query?: string): Promise<Response> {
    const address = `${withoutEndSlash(url)}/${container}${path}?${[query, signature].filter(Boolean).join('&')}`;
    return remote.send(address, { method: 'GET', headers: { 'x-ms-version': VERSION } });
  }
  return under(settings.prefix ?? '', {
    async *list(prefix) {
      let marker: string | undefined;
      do {
        const answer = await get(
          '',
          queryOf({ restype: 'container', comp: 'list', prefix: prefix || undefined, marker }),
        );
        const page = remote.expect(xmlIn(await downloadText(answer)), Listing).EnumerationResults;
        for (const { Name, Properties } of page.Blobs.Blob)
          if (Properties.ResourceType !== 'directory')
            yield { key: Name, version: Properties.Etag, bytes: Properties['Content-Length'] };
        marker = page.NextMarker;
      } while (marker);
    },
    withFile: async (key, use) => withDownload(await get(`/${encodedPath(key)}`), use),
  });
}
