/** Where a client gets what it sends as its bearer token. */
export interface Credentials {
  /** What to send now, renewed first if it is about to expire. */
  bearer(): Promise<string | undefined>;
  /** After a 401: whether there is now another token that is worth trying. */
  replace(refused: string | undefined): Promise<boolean>;
  /** What to tell a user who was refused. */
  advice(): string;
}

export function fixedKey(key: string | undefined, advice = ''): Credentials {
  return { bearer: async () => key, replace: async () => false, advice: () => advice };
}
