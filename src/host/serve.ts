import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Writable } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import pino from 'pino';
import { SettingsError } from '../config/settings-error.ts';
import { keyAuthenticator } from '../service/identity/keys.ts';
import { createService } from '../service/service.ts';
import { StoreError } from '../store/errors.ts';
import { openPrivateStore } from './embedded.ts';

const SHORTEST_ADMIN_KEY = 16;
const DRAIN_MS = 10_000;

export interface ServeOptions {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  readonly adminKey: string | undefined;
  readonly log: Writable;
}

export interface Serving {
  readonly url: string;
  /** Stops listening, lets running requests finish, and closes the store. */
  close(): Promise<void>;
}

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another with --port',
  EACCES: 'this user may not use that port. Choose one above 1023',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host',
  ENOTFOUND: 'that name is not known. Check --host',
};

export async function serve({ host, port, database, adminKey, log }: ServeOptions): Promise<Serving> {
  if (adminKey !== undefined && !(adminKey.length >= SHORTEST_ADMIN_KEY && /^[!-~]+$/.test(adminKey))) {
    throw new SettingsError(
      `HANDRAIL_ADMIN_KEY must have at least ${SHORTEST_ADMIN_KEY} ASCII characters and no spaces. Make one with: openssl rand -hex 32`,
    );
  }
  const logger = pino({ base: null }, log);
  const store = await openPrivateStore(database);
  const service = createService({
    store,
    authenticate: keyAuthenticator(store, adminKey),
    onFault(error) {
      logger.error({ err: error }, 'A request failed');
      return error instanceof StoreError ? 'The database is not available. Try again later.' : 'Something went wrong.';
    },
  });
  const server = createServer(getRequestListener(service));
  try {
    await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, host, resolve));
  } catch (error) {
    await store.close();
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot listen on ${host}:${port}: ${LISTEN_PROBLEMS[code] ?? message}.`);
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(idle);
      clearTimeout(deadline);
      await store.close();
    },
  };
}
