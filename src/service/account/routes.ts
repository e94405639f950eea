import { checkPermission, createApiKey, deactivateApiKey, getApiKey, getMe, listApiKeys } from '../../api/account.ts';
import { allows, type Permission } from '../../api/permissions.ts';
import { activeKeys, addKey, deactivateKey, keyById } from '../../store/identity/api-keys.ts';
import { hashOf, newSecret } from '../identity/keys.ts';
import { route } from '../route.ts';

const ON_INFERENCES = { create: 'validate', read: 'inferences:read' } as const;
const ON_TASKS = { create: 'tasks:write', read: 'tasks:read' } as const;

const PERMISSION_FOR = {
  prompts: ON_INFERENCES,
  responses: ON_INFERENCES,
  rules: ON_TASKS,
  tasks: ON_TASKS,
} satisfies Record<string, Record<string, Permission>>;

export const routes = [
  route(getMe, async ({ caller }) => ({ user_id: caller.id, roles: [...caller.roles], org_scope: null, org: null })),
  route(checkPermission, async ({ caller, query }) => {
    const allowed = allows(caller.roles, PERMISSION_FOR[query.resource][query.action]);
    return new Response(null, { status: allowed ? 200 : 403 });
  }),
  route(createApiKey, async ({ store, body }) => {
    const key = newSecret();
    const roles = [...new Set(body.roles ?? ['VALIDATION-USER'])];
    const created = await addKey(store, { hash: hashOf(key), description: body.description ?? null, roles });
    return { ...created, key, message: 'This is the only time that the key is shown. Store it safely.' };
  }),
  route(listApiKeys, ({ store }) => activeKeys(store)),
  route(getApiKey, ({ store, params }) => keyById(store, params.api_key_id)),
  route(deactivateApiKey, ({ store, params }) => deactivateKey(store, params.api_key_id)),
];
