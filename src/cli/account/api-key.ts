import { type ApiKey, createApiKey, deactivateApiKey, getApiKey, listApiKeys } from '../../api/account/account.ts';
import { readZonelessTime } from '../../api/fields.ts';
import { UUID } from '../../api/ids.ts';
import { ROLES } from '../../api/permissions.ts';
import type { Client } from '../../client/client.ts';
import { hasStatus } from '../../client/errors.ts';
import { InputError } from '../../errors/input-error.ts';
import { API_KEYS } from '../../sheets/account/settings.ts';
import { cleanField, quoted } from '../../text/clean.ts';
import { pick } from '../../workflows/naming.ts';
import { choice, type LimitFlags, limitOptions, option, repeatable, yesOption } from '../options.ts';
import type { Column } from '../output/columns.ts';
import { verbOf } from '../sheet-verbs.ts';
import type { Verb } from '../verb.ts';

const COLUMNS: Column<ApiKey>[] = [
  { name: 'id', kind: 'id', value: (key) => key.id },
  { name: 'name', value: (key) => key.description },
  { name: 'roles', value: (key) => key.roles?.join(',') },
  { name: 'state', value: (key) => (key.is_active ? 'active' : 'revoked') },
  { name: 'created_at', kind: 'time', value: (key) => readZonelessTime(key.created_at) },
];

async function findKey(client: Client, reference: string): Promise<ApiKey> {
  if (UUID.test(reference)) return client.call(getApiKey, { params: { api_key_id: reference } });
  const named = (await client.call(listApiKeys, {})).map((key) => ({ id: key.id, name: key.description, key }));
  return pick('active API key', reference, named, 'See: handrail api-key list').key;
}

const list: Verb<LimitFlags> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List the active keys',
  options: limitOptions(),
  prints: true,
  examples: ['handrail api-key list'],
  async run(invocation, flags) {
    const keys = await (await invocation.client()).call(listApiKeys, {});
    await invocation.printer.list(keys, {
      columns: COLUMNS,
      limit: flags,
      empty: 'No API keys. Add one with: handrail api-key create NAME',
    });
  },
};

const create: Verb<{ description?: string; role?: (typeof ROLES)[number][]; ifNotExists?: boolean }> = {
  usage: 'create [name]',
  summary: 'Create a key and print its secret, this once',
  options: [
    choice(repeatable('--role <role>', 'role to give it; by default VALIDATION-USER'), ROLES),
    option('--description <name>', 'the name, under its wire name'),
    option('--if-not-exists', 'if a key has this name, print it without its secret and succeed'),
  ],
  prints: true,
  examples: ['handrail api-key create gateway', 'handrail api-key create ci --role TASK-ADMIN --jq .key'],
  async run(invocation, flags, [description = flags.description]) {
    const client = await invocation.client();
    // Whoever may not list keys may not create one, and should hear which roles that takes.
    const keys = () =>
      client.call(listApiKeys, {}).catch((error) => (hasStatus(error, 403) ? [] : Promise.reject(error)));
    const existing = description && (await keys()).find((key) => key.description === description);
    if (existing) {
      if (!flags.ifNotExists)
        throw new InputError(
          `A key named ${quoted(description)} already exists. Choose another name, or pass --if-not-exists.`,
        );
      invocation.changed(`API key ${quoted(description)} already exists`);
      return invocation.printer.one(existing, COLUMNS);
    }
    const key = await client.call(createApiKey, { body: { description, roles: flags.role } });
    invocation.changed(`Created API key ${key.id} (${key.roles?.join(', ')})`);
    invocation.note('Store the secret now: it cannot be shown again.');
    if (invocation.printer.format === 'table') return invocation.printer.write(`${cleanField(key.key ?? '')}\n`);
    return invocation.printer.one(key, [...COLUMNS, { name: 'key', value: (created) => created.key }]);
  },
};

const view: Verb<object> = {
  usage: 'view <key>',
  summary: 'Show a key, without its secret',
  prints: true,
  examples: ['handrail api-key view gateway'],
  run: async (invocation, _, [reference = '']) =>
    invocation.printer.one(await findKey(await invocation.client(), reference), COLUMNS),
};

const revoke: Verb<{ yes?: boolean }> = {
  usage: 'revoke <key>',
  aliases: ['delete', 'deactivate'],
  summary: 'Deactivate a key for good',
  options: [yesOption()],
  prints: true,
  examples: ['handrail api-key revoke gateway --yes'],
  async run(invocation, { yes }, [reference = '']) {
    invocation.requireConsent(yes);
    const client = await invocation.client();
    const { id, description } = await findKey(client, reference);
    await invocation.confirm(`Revoke API key ${quoted(description ?? id)} on ${invocation.place}?`, yes);
    await client.call(deactivateApiKey, { params: { api_key_id: id } });
    invocation.changed(`Revoked API key ${quoted(description ?? id)}`);
    if (invocation.printer.format !== 'table') await invocation.printer.one(await findKey(client, id), COLUMNS);
  },
};

export const verbs = [
  list,
  create,
  view,
  ...API_KEYS.actions.filter(({ verb }) => verb === 'rename').map((action) => verbOf('api-key', action, API_KEYS)),
  revoke,
];
