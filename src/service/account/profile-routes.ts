import {
  changePassword,
  deleteAccount,
  editProfile,
  getProfile,
  setSubscription,
} from '../../api/account/self-service.ts';
import { InputError } from '../../errors/input-error.ts';
import { dropMember } from '../../store/account/members.ts';
import { changingAccess } from '../../store/account/project-access.ts';
import {
  type Account,
  accountBy,
  changeAccount,
  membershipsOf,
  removeIfUnused,
  replacePassword,
} from '../../store/account/users.ts';
import { requireChannel, saveChannel } from '../../store/alerts/channels.ts';
import { atomically } from '../../store/store.ts';
import { hashPassword } from '../identity/passwords.ts';
import { requirePassword } from '../identity/redeem.ts';
import { type Context, route } from '../route.ts';
import { requireOwnUsers } from './own-users.ts';

const accountOf = async ({ store, caller: { who } }: Context) =>
  who.kind === 'user' ? accountBy(store.db, 'id', who.id) : undefined;

async function ownAccount(request: Context, password?: string): Promise<Account> {
  requireOwnUsers(request.signIn);
  const account = await accountOf(request);
  if (!account) throw new InputError('Only a user who has signed in with a password has an account to change.');
  if (password === '') throw new InputError('Please enter your current password');
  if (password) await requirePassword(request.root, account, password, 'The current password is wrong.');
  return account;
}

export const routes = [
  route(getProfile, async (request) => {
    const { id, email = null, kind, who } = request.caller;
    const { first_name = null, last_name = null, username = null } = (await accountOf(request)) ?? {};
    return {
      id,
      email,
      first_name,
      last_name,
      username,
      kind: kind === 'local' ? kind : who.kind === 'user' || who.kind === 'sso' ? who.kind : ('key' as const),
    };
  }),
  route(editProfile, async (request) => {
    const { id } = await ownAccount(request);
    await request.store.write(({ db }) => changeAccount(db, id, request.body));
  }),
  route(changePassword, async (request) => {
    const { id } = await ownAccount(request, request.body.current_password);
    await replacePassword(request.store, id, await hashPassword(request.body.password));
  }),
  route(deleteAccount, async (request) => {
    const { id } = await ownAccount(request, request.body.current_password);
    await atomically(request.store, async (all) => {
      for (const member of await membershipsOf(all.db, id))
        await changingAccess({ ...all, organisation: member.organisation_id }, (within) => dropMember(within, member));
      await removeIfUnused(all.db, id);
    });
  }),
  route(setSubscription, ({ store, caller: { email }, params, body }) =>
    atomically(store, async (within) => {
      const channel = await requireChannel(within, params.channel_id);
      if (!email || channel.kind !== 'email')
        throw new InputError('That takes an account with an e-mail address, and an e-mail channel.');
      const others = channel.subscribers.filter((address) => address !== email.toLowerCase());
      await saveChannel(within, {
        ...channel,
        subscribers: body.subscribed ? [...others, email.toLowerCase()] : others,
      });
    }),
  ),
];
