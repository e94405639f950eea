import { InputError } from '../errors/input-error.ts';
import { token } from './kind.ts';

// What several kinds ask for. Each is one flag, so it has one wording.

export const ENDPOINT = { label: 'Endpoint', hint: "the service's address, if not its maker's own" };
export const REGION = { label: 'Region' };
export const CLIENT_ID = { label: 'Client id', hint: 'of a service principal, whose secret is then asked for' };
export const WAREHOUSE = { label: 'Warehouse', hint: 'the one that runs the queries' };
export const CATALOG = { label: 'Catalog', hint: "Snowflake's database, or Databricks's catalog" };

/** `s3://lake/in/` is the bucket `lake` and the prefix `in/`. A prefix is a folder, so it ends with a slash. */
export function bucketAndPrefix(text: string): { bucket: string; prefix: string | undefined } {
  const [bucket = '', ...folders] = text.replace(/^\w+:\/\/|\/+$/g, '').split('/');
  return { bucket, prefix: folders.length > 0 ? `${folders.join('/')}/` : undefined };
}

/** For a secret that is sent in a header. */
export function requireOneWord(secret: string | undefined, what: string): void {
  if (!token.safeParse(secret).success)
    throw new InputError(`The secret must be ${what}: one word of printable ASCII.`);
}
