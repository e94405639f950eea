import { type ApiKey, createApiKey, deactivateApiKey, listApiKeys, renameApiKey } from '../../api/account/account.ts';
import { getPlanUsage, requestPlanChange } from '../../api/account/organisations.ts';
import {
  changePassword,
  deleteAccount,
  editProfile,
  getProfile,
  type Profile,
  setSubscription,
} from '../../api/account/self-service.ts';
import { listChannels } from '../../api/alerts/channels.ts';
import { readZonelessTime } from '../../api/fields.ts';
import { ROLES } from '../../api/permissions.ts';
import { callOffered, requireOffered } from '../../client/capabilities.ts';
import { InputError } from '../../errors/input-error.ts';
import { t } from '../../text/translate.ts';
import { NAME_INPUT } from '../inputs.ts';
import { type Action, column, type Sheet, withInputs } from '../sheet.ts';
import { ROLES_INPUT } from './members.ts';
import { CURRENT_PASSWORD, currentPasswordIn, NEW_PASSWORD, newPasswordIn } from './password-inputs.ts';
import { TOKEN_USAGE } from './token-usage.ts';

const hasPassword = ({ kind }: Profile) => kind === 'user';

export const ACCOUNT: Sheet<Profile> = {
  noun: 'account',
  summary: 'Show your account',
  empty: 'No Rows',
  singleRow: true,
  columns: [
    column('email', 'E-mail', 22),
    column('first_name', 'First name', 12),
    column('last_name', 'Last name', 12),
    column('username', 'Username', 12),
    column('kind', 'Type', 8, { translated: true }),
  ],
  async list(client, _, signal) {
    await requireOffered(client, getProfile, 'accounts of its own');
    return [await client.call(getProfile, {}, signal)];
  },
  actions: [
    withInputs({
      verb: 'edit',
      summary: 'Change your names',
      example: '--username NAME',
      key: 'edit',
      applies: hasPassword,
      inputs: {
        firstName: { label: 'First name' },
        lastName: { label: 'Last name' },
        username: { label: 'Username' },
      },
      initial: (_, row) => ({
        firstName: row.first_name ?? '',
        lastName: row.last_name ?? '',
        username: row.username ?? '',
      }),
      async run({ client, values: { firstName, lastName, username } }) {
        await client.call(editProfile, {
          body: { first_name: firstName, last_name: lastName, username: username === '' ? null : username },
        });
        return { message: t('Changed your account') };
      },
    }),
    withInputs({
      verb: 'password',
      summary: 'Change your password, which signs you out everywhere',
      example: '',
      applies: hasPassword,
      inputs: { current: CURRENT_PASSWORD, ...NEW_PASSWORD },
      async run({ client, values }) {
        await client.call(changePassword, {
          body: { current_password: currentPasswordIn(values.current), password: newPasswordIn(values) },
        });
        return { message: t('Changed the password') };
      },
    }),
    withInputs({
      verb: 'delete',
      summary: 'Delete your account for good',
      example: '--yes',
      key: 'remove',
      applies: hasPassword,
      question: 'Delete your account?',
      inputs: { current: CURRENT_PASSWORD },
      async run({ client, values }) {
        await client.call(deleteAccount, { body: { current_password: currentPasswordIn(values.current) } });
        return { message: t('Deleted your account') };
      },
    }),
  ],
};

type Key = ApiKey & { readonly name: string };

const DEFAULT_KEY_ROLES: (typeof ROLES)[number][] = ['VALIDATION-USER'];

/** Its commands are older than sheets, and have flags of their own. */
export const API_KEYS: Sheet<Key> = {
  noun: 'api-key',
  summary: 'API Keys',
  empty: 'No API keys yet',
  columns: [
    column('name', 'Name', 20, { grows: true }),
    column('roles', 'Roles', 20),
    { name: 'created_at', title: 'Created', width: 13, kind: 'time', value: (key) => readZonelessTime(key.created_at) },
  ],
  list: async (client, _, signal) =>
    (await client.call(listApiKeys, {}, signal)).map((key) => ({ ...key, name: key.description ?? key.id })),
  actions: [
    withInputs({
      verb: 'create',
      summary: 'Create a key',
      example: '',
      permission: 'keys:write',
      key: 'add',
      needsNoRow: true,
      inputs: { name: NAME_INPUT, role: { ...ROLES_INPUT, options: ROLES, required: true } },
      initial: () => ({ role: DEFAULT_KEY_ROLES }),
      async run({ client, values: { name, role } }) {
        if ((await client.call(listApiKeys, {})).some(({ description }) => description === name))
          throw new InputError(t('That name is taken.'));
        return {
          secret: (await client.call(createApiKey, { body: { description: name, roles: role } })).key,
          message: t('Created {{name}}', { name }),
        };
      },
    }),
    withInputs({
      verb: 'rename',
      summary: 'Rename it',
      example: 'gateway edge',
      permission: 'keys:write',
      key: 'edit',
      inputs: { name: NAME_INPUT },
      initial: (_, { name }) => ({ name }),
      async run({ client, row, values: { name } }) {
        await requireOffered(client, renameApiKey, 'way to rename a key');
        await client.call(renameApiKey, { params: { api_key_id: row.id }, body: { description: name } });
        return { message: t('Changed {{name}}', { name }) };
      },
    }),
    {
      verb: 'revoke',
      summary: 'Revoke the key',
      example: '',
      permission: 'keys:write',
      key: 'remove',
      question: 'Revoke {{name}}?',
      run: ({ client, row }) =>
        client
          .call(deactivateApiKey, { params: { api_key_id: row.id } })
          .then(() => ({ message: t('Deleted {{name}}', { name: row.name }) })),
    },
  ],
};

export type Subscription = { readonly id: string; readonly name: string; readonly subscribed: boolean };

const subscribing = (verb: string, summary: string, subscribed: boolean): Action<Subscription> => ({
  verb,
  summary,
  example: 'oncall',
  key: 'toggle',
  applies: (row) => row.subscribed !== subscribed,
  run: ({ client, row }) =>
    client
      .call(setSubscription, { params: { channel_id: row.id }, body: { subscribed } })
      .then(() => ({ message: t('Changed {{name}}', { name: row.name }) })),
});

export const NOTIFICATIONS: Sheet<Subscription> = {
  noun: 'account notification',
  summary: 'List the e-mail channels, and whether you get their alerts',
  empty: 'No e-mail channels yet',
  columns: [column('name', 'Channel', 20, { grows: true }), column('subscribed', 'Subscribed', 12)],
  async list(client, _, signal) {
    const [profile] = await ACCOUNT.list(client, {}, signal);
    const channels = (await client.call(listChannels, {}, signal)).filter(({ kind }) => kind === 'email');
    return channels.map(({ id, name, subscribers }) => ({
      id,
      name,
      subscribed: subscribers.includes(profile?.email?.toLowerCase() ?? ''),
    }));
  },
  actions: [subscribing('subscribe', 'Subscribe', true), subscribing('unsubscribe', 'Unsubscribe', false)],
};

const USED = {
  models: { label: 'Active models' },
  users: { label: 'Users' },
  inferences: { label: 'Inferences this month' },
};

export const USAGE: Sheet<{ id: keyof typeof USED; used: number; limit: number }> = {
  noun: 'usage',
  summary: "Show the organisation's usage against its plan",
  empty: 'No Rows',
  columns: [
    { name: 'what', title: 'Usage', width: 24, translated: true, value: ({ id }) => USED[id].label },
    column('used', 'Used', 10),
    column('limit', 'Limit', 10),
    {
      name: 'percent',
      title: '%',
      width: 4,
      value: ({ used, limit }) => Math.min(100, Math.round((100 * used) / limit)),
    },
  ],
  list: (client, _, signal) => callOffered(client, getPlanUsage, 'plan', signal),
  actions: [
    withInputs({
      verb: 'request',
      summary: 'Ask the admins for a change of plan',
      example: '"We need ten models"',
      key: 'edit',
      needsNoRow: true,
      inputs: { message: { label: 'Message', argument: true, required: true } },
      async run({ client, values: { message } }) {
        const data = await client.call(requestPlanChange, { body: { message } });
        return {
          data,
          message:
            data.mailed > 0
              ? t('Mailed your request to the admins')
              : t('No admin could be mailed. Left your request in the audit log'),
        };
      },
    }),
    TOKEN_USAGE,
  ],
};
