import type { Kysely, RawBuilder } from 'kysely';
import type { Tables } from './tables.ts';

export type Db = Kysely<Tables>;

/** An open database, with the few things that differ between kinds. */
export interface Database {
  readonly kind: 'sqlite';
  readonly db: Db;
  /** True where a column holds the text, in any case. No character is a wildcard. */
  contains(column: string, text: string): RawBuilder<boolean>;
  hasTable(name: string): Promise<boolean>;
}
