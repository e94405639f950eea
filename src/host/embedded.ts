import { userInfo } from 'node:os';
import type { Environment } from '../config/paths.ts';
import { makePrivateFile } from '../config/private-file.ts';
import { SettingsError } from '../config/settings-error.ts';
import { messageOf } from '../errors/input-error.ts';
import type { Transport } from '../net/transport.ts';
import { projectChooser } from '../service/identity/choose-project.ts';
import { createService, type ServiceOptions } from '../service/service.ts';
import type { OpenOptions } from '../store/database.ts';
import { StoreError } from '../store/errors.ts';
import { isPostgres, keyFileOf } from '../store/location.ts';
import { Store } from '../store/store.ts';
import { directTransport } from './direct.ts';

export interface Embedded {
  readonly transport: Transport;
  close(): Promise<void>;
}

export function openPrivateStore(path: string, options?: OpenOptions): Promise<Store> {
  if (isPostgres(path)) return Store.open(path, options);
  // Any other URL would quietly become the name of a file.
  if (/^[a-z][\w+]+:\/\//i.test(path))
    throw new SettingsError('A database is an SQLite file or a postgres:// address.');
  try {
    makePrivateFile(path);
  } catch (error) {
    throw new StoreError(
      `Cannot create the store ${path} (${(error as NodeJS.ErrnoException).code}). Check the folder, or set HANDRAIL_HOME.`,
    );
  }
  return Store.open(path, options);
}

function operatingSystemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return 'local';
  }
}

/** The service in this thread. Whoever can open its file is its admin; nothing on the wire selects that identity. */
export async function embed(path: string, env?: Environment, routes?: ServiceOptions['routes']): Promise<Embedded> {
  const store = await openPrivateStore(path);
  const caller = { id: operatingSystemUser(), kind: 'local', who: { kind: 'operator' } } as const;
  const place = projectChooser(store);
  const service = createService({
    store,
    env,
    routes,
    keyFile: keyFileOf(path),
    authenticate: (request) => place(caller, request),
    onFault: messageOf,
  });
  const running = new Set<Promise<unknown>>();
  return {
    transport: directTransport(service, running),
    async close() {
      await service.close();
      await Promise.all(running);
      await store.close();
    },
  };
}
