import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Writable } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import type { Environment } from '../config/paths.ts';
import { daysIn, readSettings } from '../config/settings.ts';
import { SettingsError } from '../config/settings-error.ts';
import { AddressPolicy } from '../net/address-policy.ts';
import { keepRunning } from '../service/background.ts';
import { accessLog } from '../service/http/access-log.ts';
import { Admission } from '../service/http/admission.ts';
import { Metrics } from '../service/http/metrics.ts';
import { authenticator } from '../service/identity/authenticator.ts';
import { createService, type ServiceOptions } from '../service/service.ts';
import { type AllowFlags, readAllowed } from '../sources/allowed.ts';
import { isOver } from '../store/clock.ts';
import { StoreError } from '../store/errors.ts';
import { applyRetention } from '../store/inferences/prune.ts';
import { keyFileOf, printable } from '../store/location.ts';
import { cleanUpAbandoned } from '../store/long-writes/abandoned.ts';
import { keepReserve } from '../store/sqlite/room.ts';
import { DAY_MS, HOUR_MS } from '../time/units.ts';
import { openPrivateStore } from './embedded.ts';
import { openLog } from './log.ts';
import { openSignIn, type SignInOptions } from './sign-in.ts';

const SHORTEST_ADMIN_KEY = 16;
const MOST_CONNECTIONS = 10_000;
const DRAIN_CHECKS_MS = 5000;
const DRAIN_MS = 10_000;

interface ServeOptions extends SignInOptions, AllowFlags {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  readonly adminKey: string | undefined;
  readonly allow?: readonly string[] | undefined;
  readonly env?: Environment;
  readonly log: Writable;
  /** False keeps SQLite on the event loop. From source, each thread takes long to start. */
  readonly storeThreads?: boolean;
  readonly routes?: ServiceOptions['routes'];
}

interface Serving {
  readonly url: string;
  /** The store's location, without any password. */
  readonly database: string;
  /** Stops listening, lets running requests finish, and closes the store. */
  close(): Promise<void>;
}

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another with --port',
  EACCES: 'this user may not use that port. Choose one above 1023',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host',
  ENOTFOUND: 'that name is not known. Check --host',
};

export async function serve(options: ServeOptions): Promise<Serving> {
  const { host, port, database, adminKey, env = {}, log } = options;
  if (adminKey !== undefined && !(adminKey.length >= SHORTEST_ADMIN_KEY && /^[!-~]+$/.test(adminKey))) {
    throw new SettingsError(
      `HANDRAIL_ADMIN_KEY must have at least ${SHORTEST_ADMIN_KEY} ASCII characters and no spaces. Make one with: openssl rand -hex 32`,
    );
  }
  const bounds = {
    addresses: new AddressPolicy(options.allow ?? []),
    ...readAllowed(options),
  };
  const { retention } = options.env ? readSettings(env) : {};
  const keptMs = retention && daysIn('retention', retention) * DAY_MS;
  const { logger, flush } = openLog(log, env.HANDRAIL_LOG_LEVEL);
  const admission = new Admission();
  const metrics = new Metrics(admission);
  const store = await openPrivateStore(database, { threads: options.storeThreads ?? true });
  const provider = await openSignIn(store, options, env, logger).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const release = async () => {
    await provider.close();
    await store.close();
  };
  const service = createService({
    store,
    env: options.env,
    served: true,
    bounds,
    keyFile: keyFileOf(database),
    signIn: provider.signIn,
    authenticate: authenticator(store, adminKey, provider.signIn),
    routes: options.routes,
    middleware: [accessLog(logger, metrics), admission.middleware, ...provider.middleware],
    metrics,
    onFault(error, requestId) {
      logger.error({ request_id: requestId, err: error }, 'A request failed');
      return error instanceof StoreError ? 'The database is not available. Try again later.' : 'Something went wrong.';
    },
  });
  const server = createServer(getRequestListener(service.fetch));
  server.maxConnections = MOST_CONNECTIONS;
  try {
    await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, host, resolve));
  } catch (error) {
    await release();
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot listen on ${host}:${port}: ${LISTEN_PROBLEMS[code] ?? message}.`);
  }
  store.resumeIndexing();
  await keepReserve(store.within(store.defaultScope));
  let prunedAt = 0;
  async function retain(): Promise<void> {
    if (!keptMs || !isOver(prunedAt + HOUR_MS, HOUR_MS, Date.now())) return;
    prunedAt = Date.now();
    await applyRetention(store, prunedAt - keptMs);
  }
  const stopLanes = keepRunning([...service.lanes, retain, () => cleanUpAbandoned(store)], (error) =>
    logger.error({ err: error }, 'Background work failed'),
  );

  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    database: printable(database),
    async close() {
      admission.draining = true;
      const stopped = stopLanes();
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const checksDeadline = setTimeout(service.stopChecks, DRAIN_CHECKS_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(idle);
      clearTimeout(checksDeadline);
      clearTimeout(deadline);
      await service.close();
      await stopped;
      await release();
      flush();
    },
  };
}
