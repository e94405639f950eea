/** A store's location is a PostgreSQL URL, or else the path of an SQLite file. */
export const isPostgres = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** A location that is safe to print: a URL loses its password and its parameters. */
export function printable(location: string): string {
  return isPostgres(location) ? location.replace(/(?<=\/\/[^:/]*):.*(?=@)/s, '').replace(/\?.*/s, '') : location;
}
