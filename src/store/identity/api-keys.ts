import { type Selectable, sql } from 'kysely';
import type { ApiKey } from '../../api/account.ts';
import { zonelessTime } from '../../api/fields.ts';
import { LIMITS } from '../../api/limits.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import type { ScopedStore, Store } from '../store.ts';
import type { Tables } from '../tables.ts';
import { type Holder, holderIn } from './holder.ts';

function toApiKey(row: Selectable<Tables['api_keys']>): ApiKey {
  return {
    id: row.id,
    description: row.description ?? undefined,
    is_active: row.deactivated_at === null,
    created_at: zonelessTime(row.created_at),
    deactivated_at: row.deactivated_at === null ? undefined : zonelessTime(row.deactivated_at),
    message: '',
    roles: JSON.parse(row.roles),
  };
}

const keysOf = ({ db, organisation }: Pick<ScopedStore, 'db' | 'organisation'>) =>
  db.selectFrom('api_keys').selectAll().where('organisation_id', '=', organisation);

export async function activeKeys(store: Pick<ScopedStore, 'db' | 'organisation'>): Promise<ApiKey[]> {
  return (await keysOf(store).where('deactivated_at', 'is', null).orderBy('id').execute()).map(toApiKey);
}

export async function keyById(store: ScopedStore, id: string): Promise<ApiKey> {
  const row = await keysOf(store).where('id', '=', id).executeTakeFirst();
  if (!row) throw missing('API key', id);
  return toApiKey(row);
}

export function activeKeyBy({ db }: Store, column: 'id' | 'hash', value: string): Promise<Holder | undefined> {
  return holderIn(db, 'api_keys', sql`where holder.${sql.ref(column)} = ${value} and deactivated_at is null`);
}

export function addKey(
  { write, organisation }: ScopedStore,
  key: { hash: string; description: string | null; roles: readonly string[] },
): Promise<ApiKey> {
  return write(async ({ db }) => {
    if ((await activeKeys({ db, organisation })).length >= LIMITS.activeKeys) {
      throw conflict(`At most ${LIMITS.activeKeys} API keys can be active. Deactivate one first.`);
    }
    const now = Date.now();
    const row = {
      ...key,
      id: newId(now),
      organisation_id: organisation,
      roles: JSON.stringify(key.roles),
      created_at: now,
      deactivated_at: null,
    };
    await db.insertInto('api_keys').values(row).execute();
    return toApiKey(row);
  });
}

export async function deactivateKey(store: ScopedStore, id: string): Promise<void> {
  await keyById(store, id);
  await store.write(({ db }) =>
    db
      .updateTable('api_keys')
      .set({ deactivated_at: Date.now() })
      .where('id', '=', id)
      .where('deactivated_at', 'is', null)
      .execute(),
  );
}
