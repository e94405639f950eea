import { createApiKey, listApiKeys } from '../api/account/account.ts';
import { createGroup, createServiceAccount, listGroups, listMembers } from '../api/account/members.ts';
import type { Client } from '../client/client.ts';

/** Makes whatever is missing of a group, an API key and a service account. Their secrets are dropped, so they open nothing. */
export async function ensureDemoAccount(client: Client): Promise<void> {
  if ((await client.call(listGroups, {})).length === 0) await client.call(createGroup, { body: { name: 'reviewers' } });
  if ((await client.call(listApiKeys, {})).length === 0)
    await client.call(createApiKey, { body: { description: 'support-app', roles: ['VALIDATION-USER'] } });
  if ((await client.call(listMembers, {})).length === 0)
    await client.call(createServiceAccount, { body: { name: 'ci', roles: ['TASK-ADMIN'] } });
}
