import { type RawBuilder, sql } from 'kysely';
import type { Db } from '../database.ts';
import type { Scope } from '../store.ts';

/** Whoever a credential belongs to. */
export interface Holder {
  readonly id: string;
  readonly email: string | null;
  readonly roles: readonly string[];
  readonly scope: Scope;
}

/** One query, since every request asks it. In `rest` the table is called `holder`. */
export async function holderIn(
  db: Db,
  table: 'users' | 'api_keys',
  rest: RawBuilder<unknown>,
): Promise<Holder | undefined> {
  const { rows } = await sql<{ id: string; email: string | null; roles: string } & Scope>`
    select holder.id, ${sql.raw(table === 'users' ? 'holder.email' : 'null')} as email, holder.roles, holder.organisation_id as organisation,
      (select min(key) from projects where projects.organisation_id = holder.organisation_id) as project
    from ${sql.table(table)} holder ${rest}`.execute(db);
  return rows.map(({ id, email, roles, ...scope }) => ({ id, email, roles: JSON.parse(roles), scope }))[0];
}
