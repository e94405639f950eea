import type { EventOf, Failure, Operation, Parsed, Result } from '../api/operation.ts';
import type { Environment } from '../config/paths.ts';
import type { ScopedStore, Store } from '../store/store.ts';
import type { Engines } from './engines/engines.ts';
import type { Metrics } from './http/metrics.ts';
import type { Caller, SignIn } from './identity/caller.ts';
import type { JobRunner } from './jobs/runner.ts';
import type { OpenCalls } from './open-calls.ts';
import type { Outbound } from './outbound.ts';
import type { Vault } from './vault.ts';

/** What every handler gets, also on a route that asks for no credential. */
export interface PublicContext {
  readonly request: Request;
  /** Fires when the caller no longer waits for the answer. */
  readonly signal: AbortSignal;
  /** Absent in an embedded service. */
  readonly signIn: SignIn | undefined;
  /** For what has no scope, such as accounts. */
  readonly root: Store;
  readonly env: Environment;
  /** Absent in an embedded service. */
  readonly metrics: Metrics | undefined;
  /** What an error becomes for the caller, for a handler that words its own failures. A fault of ours is logged. */
  explain(error: unknown): Failure;
  /** Runs work that the answer does not wait for. */
  defer(work: () => Promise<void>): void;
}

export interface Context extends PublicContext {
  readonly caller: Caller;
  readonly store: ScopedStore;
  engines(): Promise<Engines>;
  jobs(): Promise<JobRunner>;
  readonly outbound: Outbound;
  readonly vault: Vault;
  readonly modelCalls: OpenCalls;
}

/** The part of the context that is the same for every request. */
export type Resources = Omit<Context, 'request' | 'signal' | 'caller' | 'store' | 'explain'>;

type Answer<O extends Operation> = O extends { events: unknown }
  ? AsyncIterable<EventOf<O>>
  : O extends { response: unknown }
    ? Result<O>
    : unknown;

/** A handler gives its operation's result, or a whole Response where that is not enough. */
type Handler<O extends Operation> = (
  request: Parsed<O> & (O['access'] extends 'public' ? PublicContext : Context),
) => Promise<Answer<O> | Response>;

export interface Route {
  readonly operation: Operation;
  readonly handle: (request: never) => Promise<unknown>;
  /** The part of a `reportRoute` that a helper process can do. */
  readonly compute?: (request: never) => Promise<unknown>;
}

export function route<O extends Operation>(operation: O, handle: Handler<O>): Route {
  return { operation, handle };
}

/** Routes whose code loads together, when one of them is first asked for. */
export interface RouteGroup {
  /** Its heading in the OpenAPI description. */
  readonly tag: string;
  load(): Promise<{ routes: readonly Route[] }>;
}
