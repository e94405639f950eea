import { CompiledQuery } from 'kysely';
import type { Db } from '../database.ts';
import { sharedReads } from '../shared-reads.ts';

/** Whoever a credential belongs to. */
interface CredentialOwner {
  readonly id: string;
  readonly email: string | null;
  /** Rises with every change to a rule or a role. */
  readonly revision: number;
}

const REVISION = "(select value from counters where name = 'revision') as revision";
const key = (column: string) =>
  `select id, null as email, ${REVISION} from api_keys where ${column} = $1 and deactivated_at is null`;

// Written out, since every request asks one of them.
const QUERIES = {
  'key id': key('id'),
  'key hash': key('hash'),
  grant: `select users.id, email, ${REVISION} from users join sign_in_records held on held.user_id = users.id where held.model = 'Grant' and held.id = $1`,
  anyone: `select cast($1 as text) as id, null as email, ${REVISION}`,
};

const readers = new WeakMap<Db, ReturnType<typeof sharedReads<CredentialOwner | undefined>>>();

/** Nothing once the key or the sign-in has been revoked. */
export function findCredentialOwner(
  db: Db,
  by: keyof typeof QUERIES,
  value: string,
): Promise<CredentialOwner | undefined> {
  const shared = readers.get(db) ?? sharedReads();
  readers.set(db, shared);
  return shared(
    by + value,
    async () => (await db.executeQuery<CredentialOwner>(CompiledQuery.raw(QUERIES[by], [value]))).rows[0],
  );
}
