import { type Selectable, sql } from 'kysely';
import type { Db } from '../database.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { type PageRequest, pageOf } from '../paging.ts';
import type { ScopedStore, Store } from '../store.ts';
import type { Tables } from '../tables.ts';
import { type Holder, holderIn } from './holder.ts';

/** A user of the service's own provider. */
export interface Account {
  readonly id: string;
  /** In lower case. */
  readonly email: string;
  readonly first_name: string;
  readonly last_name: string;
  readonly roles: readonly string[];
  /** As `identity/passwords.ts` hashed it. */
  readonly password: string;
  /** Whether the password must be replaced at the next sign-in. */
  readonly temporary: boolean;
}

function toAccount({ roles, temporary, ...row }: Selectable<Tables['users']>): Account {
  return { ...row, roles: JSON.parse(roles), temporary: temporary === 1 };
}

export async function accountBy(db: Db, column: 'id' | 'email', value: string): Promise<Account | undefined> {
  const row = await db.selectFrom('users').selectAll().where(column, '=', value).executeTakeFirst();
  return row && toAccount(row);
}

/** The user behind a sign-in, for as long as it has not been revoked. */
export function holderOfGrant({ db }: Store, grantId: string): Promise<Holder | undefined> {
  return holderIn(
    db,
    'users',
    sql`join sign_in_records held on held.user_id = holder.id where held.model = 'Grant' and held.id = ${grantId}`,
  );
}

export async function findAccounts(
  store: ScopedStore,
  text: string | undefined,
  page: PageRequest,
): Promise<Account[]> {
  let query = store.db.selectFrom('users').selectAll().where('organisation_id', '=', store.organisation);
  if (text)
    query = query.where((row) =>
      row.or(['email', 'first_name', 'last_name'].map((column) => store.contains(column, text))),
    );
  return (await pageOf(query, 'users', page)).rows.map(toAccount);
}

export function addAccount({ write, organisation }: ScopedStore, account: Omit<Account, 'id'>): Promise<Account> {
  return write(async ({ db }) => {
    if (await accountBy(db, 'email', account.email))
      throw conflict(`A user with the address ${account.email} already exists.`);
    const now = Date.now();
    const row = {
      ...account,
      id: newId(now),
      organisation_id: organisation,
      roles: JSON.stringify(account.roles),
      temporary: Number(account.temporary),
      created_at: now,
    };
    await db.insertInto('users').values(row).execute();
    return toAccount(row);
  });
}

/** Ends the user's sign-ins with it. */
export function removeAccount({ write, organisation }: ScopedStore, id: string): Promise<void> {
  return write(async ({ db }) => {
    const user = db.deleteFrom('users').where('id', '=', id).where('organisation_id', '=', organisation);
    if ((await user.executeTakeFirstOrThrow()).numDeletedRows === 0n) throw missing('User', id);
  });
}

/** Ends the user's sign-ins too: whoever knew the old password is out. */
export function replacePassword(
  { write, organisation }: ScopedStore,
  id: string,
  { password, temporary }: Pick<Account, 'password' | 'temporary'>,
): Promise<void> {
  return write(async ({ db }) => {
    const user = db.updateTable('users').where('id', '=', id).where('organisation_id', '=', organisation);
    const { numUpdatedRows } = await user.set({ password, temporary: Number(temporary) }).executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw missing('User', id);
    await db.deleteFrom('sign_in_records').where('user_id', '=', id).execute();
  });
}
