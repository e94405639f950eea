import type { Environment } from '../config/paths.ts';
import type { Store } from '../store/store.ts';
import type { Lane } from './background.ts';
import type { Engines } from './engines/engines.ts';
import { type App, type AppOptions, createApp } from './http/app.ts';
import type { Metrics } from './http/metrics.ts';
import type { SignIn } from './identity/caller.ts';
import type { JobRunner } from './jobs/runner.ts';
import { lanesOf } from './lanes.ts';
import { OpenCalls } from './open-calls.ts';
import { type Bounds, Outbound } from './outbound.ts';
import { Vault } from './vault.ts';

export interface ServiceOptions extends AppOptions {
  readonly store: Store;
  readonly signIn?: SignIn;
  /** Where the models and the judge are set up. Without it there are only the built-in engines. */
  readonly env?: Environment | undefined;
  /** Whether it has many callers, so that its thread must stay free for them. */
  readonly served?: boolean;
  readonly bounds?: Bounds;
  /** Where the key to stored secrets is kept, if not in the environment. */
  readonly keyFile?: string | undefined;
  readonly metrics?: Metrics;
}

export interface Service {
  readonly fetch: App['fetch'];
  /** What a server keeps doing between requests. */
  readonly lanes: readonly Lane[];
  /** Answers the requests that wait for a check, a judge or a model with 503. */
  stopChecks(): Promise<void>;
  /** Ends its helper processes, and gives back the jobs that it holds. */
  close(): Promise<void>;
}

export function createService(options: ServiceOptions): Service {
  const { store, signIn, env = {}, bounds, keyFile, metrics, onFault, served } = options;
  const outbound = new Outbound(env, bounds);
  const services = { outbound, vault: new Vault(env, keyFile) };

  let startedEngines: Promise<Engines> | undefined;
  function engines(): Promise<Engines> {
    startedEngines ??= import('./engines/engines.ts').then(({ Engines }) => new Engines(options.env, { served }));
    return startedEngines;
  }

  const modelCalls = new OpenCalls();
  async function stopChecks(): Promise<void> {
    // These come first, since each still has its reply checked for the log.
    await modelCalls.stop();
    (await startedEngines)?.close();
  }

  let runner: Promise<JobRunner> | undefined;
  function jobs(): Promise<JobRunner> {
    runner ??= import('./jobs/runner.ts').then(({ JobRunner }) => new JobRunner(store, services));
    return runner;
  }

  const deferred = new Set<Promise<unknown>>();
  function defer(work: () => Promise<void>): void {
    const running = new Promise(setImmediate)
      .then(work)
      .catch(onFault)
      .finally(() => deferred.delete(running));
    deferred.add(running);
  }

  const app = createApp({ ...services, engines, jobs, signIn, root: store, env, metrics, defer, modelCalls }, options);
  return {
    fetch: app.fetch,
    lanes: lanesOf(store, services, jobs),
    stopChecks,
    async close() {
      await Promise.all(deferred);
      await stopChecks();
      await (await runner)?.close();
      await outbound.close();
    },
  };
}
