/** A store's location is a PostgreSQL URL, or else the path of an SQLite file. */
export const isPostgres = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** Where an SQLite store keeps the key to its stored secrets. */
export const keyFileOf = (location: string): string | undefined =>
  isPostgres(location) ? undefined : `${location}.key`;

/** A location that is safe to print: a URL loses its password and its parameters. */
export function printable(location: string): string {
  return isPostgres(location) ? location.replace(/(?<=\/\/[^:/]*):.*(?=@)/s, '').replace(/\?.*/s, '') : location;
}
