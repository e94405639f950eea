import { setMaxListeners } from 'node:events';
import { type Arguments, type EventOf, type Operation, PROJECT_HEADER, type Result } from '../api/operation.ts';
import { Cancellation } from '../net/cancellation.ts';
import { NetworkError, type Transport } from '../net/transport.ts';
import { failureOf, type RawAnswer, readAnswer } from './answers.ts';
import type { Credentials } from './credentials.ts';
import { ReadOnlyError } from './errors.ts';
import { encode, type RawRequest } from './requests.ts';
import { withRetries } from './retries.ts';

const TIMEOUT_MS = 60_000;

/** What the user says of an Arthur engine's settings. */
export interface EngineLimits {
  readonly modelRules?: number | undefined;
  readonly ruleCacheSeconds?: number | undefined;
}

export interface ClientOptions {
  readonly transport: Transport;
  readonly baseUrl: string;
  /** The service is this very program, so it offers everything that we know. */
  readonly embedded?: boolean;
  readonly credentials?: Credentials | undefined;
  readonly readOnly?: boolean;
  readonly project?: string | undefined;
  readonly engineLimits?: EngineLimits;
  readonly timeoutMs?: number;
  /** Stops every call. */
  readonly signal?: AbortSignal;
  /** Told of each request. It never sees a credential or a body. */
  readonly log?: (line: string) => void;
}

export class Client {
  private readonly refusalWatchers = new Set<() => void>();

  constructor(private readonly options: ClientOptions) {
    // Each call in flight listens to it.
    if (options.signal) setMaxListeners(0, options.signal);
  }

  get embedded(): boolean {
    return this.options.embedded ?? false;
  }

  get engineLimits(): EngineLimits {
    return this.options.engineLimits ?? {};
  }

  get readOnly(): boolean {
    return this.options.readOnly ?? false;
  }

  /** Tells the watcher whenever the server says that the user is not signed in. */
  onSignedOut(watcher: () => void): () => void {
    this.refusalWatchers.add(watcher);
    return () => this.refusalWatchers.delete(watcher);
  }

  async call<O extends Operation>(operation: O, request: Arguments<O>, signal?: AbortSignal): Promise<Result<O>> {
    const answer = await this.send({ ...(await encode(operation, request)), signal });
    return readAnswer(operation, answer) as Result<O>;
  }

  /** The events of an operation that streams. Leaving the loop, or the signal, cancels the call. */
  async *events<O extends Operation>(
    operation: O,
    request: Arguments<O>,
    signal?: AbortSignal,
  ): AsyncGenerator<EventOf<O>> {
    const { eventsIn } = await import('./events.ts');
    const encoded = { ...(await encode(operation, request)), streamed: true };
    const cancellation = new Cancellation([this.options.signal, signal]);
    try {
      const answer = await this.sendUntil(encoded, cancellation);
      if (!answer.stream) throw failureOf(answer, operation);
      yield* eventsIn(operation, answer.stream) as AsyncGenerator<EventOf<O>>;
    } finally {
      cancellation.release();
    }
  }

  /** One request of any kind, repeated after a passing failure where that is safe. */
  async send(request: RawRequest): Promise<RawAnswer> {
    const cancellation = new Cancellation([this.options.signal, request.signal]);
    try {
      return await this.sendUntil(request, cancellation);
    } finally {
      cancellation.release();
    }
  }

  private async sendUntil(request: RawRequest, cancellation: AbortController): Promise<RawAnswer> {
    if (this.readOnly && request.effect !== 'read') {
      throw new ReadOnlyError(
        'This would change something, and the connection is read-only. Leave out --read-only, or use a profile that is not.',
      );
    }
    const { signal } = cancellation;
    const timeoutMs = this.options.timeoutMs ?? request.timeoutMs ?? TIMEOUT_MS;
    const tooLate = () => new NetworkError(`The server did not answer within ${timeoutMs / 1000} s. Try again later.`);
    const timer = setTimeout(() => cancellation.abort(tooLate()), timeoutMs);
    try {
      return await this.authorised(request, signal);
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A 401 means that nothing was done, so any request may be sent again with a renewed token. */
  private async authorised(request: RawRequest, signal: AbortSignal): Promise<RawAnswer> {
    const credentials = request.anonymous ? undefined : this.options.credentials;
    const sendWith = (bearer: string | undefined) =>
      withRetries(() => this.exchange(request, bearer, signal), request.effect !== 'write', signal);
    const bearer = await credentials?.bearer();
    let answer = await sendWith(bearer);
    if (answer.status === 401 && (await credentials?.replace(bearer)))
      answer = await sendWith(await credentials?.bearer());
    if (answer.status !== 401) return answer;
    for (const watcher of this.refusalWatchers) watcher();
    return { ...answer, advice: credentials?.advice() };
  }

  private async exchange(request: RawRequest, bearer: string | undefined, signal: AbortSignal): Promise<RawAnswer> {
    signal.throwIfAborted();
    const { transport, baseUrl, log, project } = this.options;
    const { method, path, body } = request;
    const headers = {
      accept: 'application/json',
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(bearer !== undefined && { authorization: `Bearer ${bearer}` }),
      ...(project && { [PROJECT_HEADER]: encodeURIComponent(project) }),
      ...request.headers,
    };
    const started = performance.now();
    log?.(`> ${method} ${baseUrl}${path}${bearer === undefined ? '' : ' (Authorization: Bearer ***)'}`);
    const answer = await transport(baseUrl + path, { method, headers, body, signal });
    const { status, statusText } = answer;
    const stream = request.streamed && answer.ok ? answer.body : null;
    const text = stream ? '' : await answer.text();
    log?.(`< ${status} in ${Math.round(performance.now() - started)} ms`);
    return {
      status,
      statusText,
      text,
      stream,
      location: answer.headers.get('location'),
      retryAfter: answer.headers.get('retry-after'),
    };
  }
}
