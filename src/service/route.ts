import type { Operation, Result, Understood } from '../api/operation.ts';
import type { Environment } from '../config/paths.ts';
import type { ScopedStore, Store } from '../store/store.ts';
import type { Engines } from './engines/engines.ts';
import type { Caller, SignIn } from './identity/caller.ts';
import type { JobRunner } from './jobs/runner.ts';
import type { Outbound } from './outbound.ts';
import type { Vault } from './vault.ts';

export interface Arrival {
  readonly request: Request;
  /** Absent in an embedded service. */
  readonly signIn: SignIn | undefined;
  /** For what has no scope, such as accounts. */
  readonly root: Store;
  readonly env: Environment;
  /** Absent in an embedded service. */
  readonly metrics: (() => Promise<string>) | undefined;
  /** Runs work that the answer does not wait for. */
  defer(work: () => Promise<void>): void;
}

export interface Context extends Arrival {
  readonly caller: Caller;
  readonly store: ScopedStore;
  engines(): Promise<Engines>;
  jobs(): Promise<JobRunner>;
  readonly outbound: Outbound;
  readonly vault: Vault;
  /** Fires when the caller no longer waits for the answer. */
  readonly signal: AbortSignal;
}

/** A handler gives its operation's result, or a whole Response where that is not enough. */
type Handler<O extends Operation> = (
  request: Understood<O> & (O['access'] extends 'public' ? Arrival : Context),
) => Promise<(O extends { response: unknown } ? Result<O> : unknown) | Response>;

export interface Route {
  readonly operation: Operation;
  readonly handle: (request: never) => Promise<unknown>;
}

export function route<O extends Operation>(operation: O, handle: Handler<O>): Route {
  return { operation, handle };
}
