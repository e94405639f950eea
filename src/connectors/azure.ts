import * as z from 'zod';
import { webAddress } from '../api/fields.ts';
import { InputError } from '../errors/input-error.ts';
import { connectorKind, filePath, token } from './kind.ts';
import { azureSecretIn } from './secrets.ts';
import { bucketAndPrefix, CLIENT_ID, ENDPOINT } from './shared-inputs.ts';

const Settings = z.object({
  kind: z.literal('azure'),
  account: z.string().regex(/^[a-z\d]{3,24}$/, 'must be the name of a storage account'),
  container: z.string().regex(/^[$a-z\d][a-z\d-]{2,62}$/, 'must be the name of a container, as in ACCOUNT/CONTAINER'),
  prefix: filePath.optional(),
  /** The account's own address, where it is not in Azure's public cloud. */
  url: webAddress.optional(),
  client_id: token.optional(),
  /** The tenant's address at Entra ID. */
  authority: webAddress.optional(),
});

const authorityOf = (tenant: string) =>
  tenant.includes('://') ? tenant : `https://login.microsoftonline.com/${encodeURIComponent(tenant)}`;

export const azure = connectorKind({
  settings: Settings,
  inputs: {
    azure: { label: 'Azure container', hint: 'ACCOUNT/CONTAINER or ACCOUNT/CONTAINER/PREFIX' },
    endpoint: ENDPOINT,
    clientId: CLIENT_ID,
    tenant: { label: 'Tenant', hint: "the service principal's: an id, or its address in another cloud" },
  },
  mainInput: 'azure',
  secret: {
    askedWith: 'azure',
    check({ client_id, authority }, secret) {
      if (Boolean(client_id) !== Boolean(authority) || (client_id && !secret))
        throw new InputError('A client id, its tenant and its secret go together.');
      if (secret && !client_id) azureSecretIn(secret);
    },
  },
  settingsFrom(texts) {
    const { bucket: account, prefix: rest = '' } = bucketAndPrefix(texts.azure);
    const { bucket: container, prefix } = bucketAndPrefix(rest);
    return {
      kind: 'azure' as const,
      account: account.replace(/\.(blob|dfs)\.core\.windows\.net$/, ''),
      container,
      prefix,
      url: texts.endpoint || undefined,
      client_id: texts.clientId || undefined,
      authority: texts.tenant ? authorityOf(texts.tenant) : undefined,
    };
  },
  location: ({ account, url = account, container, prefix = '' }) => `${url}/${container}/${prefix}`,
  source: {
    holds: 'files',
    open: async (settings, access) => (await import('./protocols/azure.ts')).openContainer(settings, access),
  },
});
