import type { Insertable } from 'kysely';
import type { Store } from '../store.ts';
import type { Tables } from '../tables.ts';

// What the service's own provider keeps: its keys, and its codes, sessions, grants and refresh tokens.

type SignInRecord = Omit<Insertable<Tables['sign_in_records']>, 'consumed_at'>;

/** A secret that every replica shares. The first to ask for it makes it. */
export async function sharedSecret(store: Store, name: string, make: () => Promise<string>): Promise<string> {
  const read = () => store.db.selectFrom('secrets').select('value').where('name', '=', name).executeTakeFirst();
  const known = await read();
  if (known) return known.value;
  const value = await make();
  await store.write(({ db }) =>
    db
      .insertInto('secrets')
      .values({ name, value })
      .onConflict((row) => row.doNothing())
      .execute(),
  );
  return (await read())?.value ?? value;
}

export function saveRecord(store: Store, record: SignInRecord): Promise<void> {
  return store.write(async ({ db }) => {
    await db.deleteFrom('sign_in_records').where('expires_at', '<', Date.now()).execute();
    await db
      .insertInto('sign_in_records')
      .values(record)
      .onConflict((row) => row.columns(['model', 'id']).doUpdateSet(record))
      .execute();
  });
}

export function recordBy({ db }: Store, model: string, column: 'id' | 'alias', value: string) {
  const records = db.selectFrom('sign_in_records').select(['payload', 'consumed_at']).where('model', '=', model);
  return records.where(column, '=', value).executeTakeFirst();
}

/** Marks a record as used. False where another request got there first. */
export function consumeRecord(store: Store, model: string, id: string): Promise<boolean> {
  return store.write(async ({ db }) => {
    const record = db.updateTable('sign_in_records').where('model', '=', model).where('id', '=', id);
    const outcome = await record.where('consumed_at', 'is', null).set({ consumed_at: Date.now() }).executeTakeFirst();
    return outcome.numUpdatedRows === 1n;
  });
}

export async function removeRecords(
  store: Store,
  model: string,
  column: 'id' | 'grant_id',
  value: string,
): Promise<void> {
  await store.write(({ db }) =>
    db.deleteFrom('sign_in_records').where('model', '=', model).where(column, '=', value).execute(),
  );
}
