import { CompiledQuery } from 'kysely';
import type { Db } from '../database.ts';

/** Whoever a credential belongs to. */
export interface Holder {
  readonly id: string;
  readonly email: string | null;
  /** Rises with every change to who may do what. */
  readonly access: number;
}

const ACCESS = "(select value from counters where name = 'access') as access";
const key = (column: string) =>
  `select id, null as email, ${ACCESS} from api_keys where ${column} = $1 and deactivated_at is null`;

// Written out, since every request asks one of them.
const QUERIES = {
  'key id': key('id'),
  'key hash': key('hash'),
  grant: `select users.id, email, ${ACCESS} from users join sign_in_records held on held.user_id = users.id where held.model = 'Grant' and held.id = $1`,
  anyone: `select cast($1 as text) as id, null as email, ${ACCESS}`,
};

/** Nothing once the key or the sign-in has been revoked. */
export async function holderBy(db: Db, by: keyof typeof QUERIES, value: string): Promise<Holder | undefined> {
  return (await db.executeQuery<Holder>(CompiledQuery.raw(QUERIES[by], [value]))).rows[0];
}
