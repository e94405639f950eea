import type { Folders } from '../config/paths.ts';
import type { RemoteTarget } from '../config/target.ts';
import type { Transport } from '../net/transport.ts';
import type { Provider } from './provider.ts';
import type { Method } from './sign-in.ts';
import { StoredCredentials } from './stored-credentials.ts';

/** The user's standing with one remote server. The code that talks to a provider loads only when it is needed. */
export interface Account {
  readonly credentials: StoredCredentials;
  findProvider(): Promise<Provider>;
  signIn(method: Method, signal: AbortSignal): Promise<void>;
  /** Gives a warning where the provider could not be told. */
  signOut(): Promise<string | undefined>;
}

export function accountOn(folders: Folders, target: RemoteTarget, transport: Transport): Account {
  const reach = { transport, allowHttp: target.allowHttp };
  return {
    credentials: new StoredCredentials(folders, target, transport),
    findProvider: async () => (await import('./provider.ts')).findProvider(target, reach),
    signIn: async (method, signal) => (await import('./sign-in.ts')).signIn(folders, target, reach, method, signal),
    signOut: async () => (await import('./sign-in.ts')).signOut(folders, target, reach),
  };
}
