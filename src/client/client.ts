import { setMaxListeners } from 'node:events';
import { type Arguments, type Operation, PROJECT_HEADER, type RequestPart, type Result } from '../api/operation.ts';
import { type Call, NetworkError, type Transport } from '../net/transport.ts';
import { type RawAnswer, readAnswer } from './answers.ts';
import type { Credentials } from './credentials.ts';
import { ReadOnlyError } from './errors.ts';
import { withRetries } from './retries.ts';

const TIMEOUT_MS = 60_000;

export interface ClientOptions {
  readonly transport: Transport;
  readonly baseUrl: string;
  /** The service is this very program, so it offers everything that we know. */
  readonly embedded?: boolean;
  readonly credentials?: Credentials | undefined;
  readonly readOnly?: boolean;
  readonly project?: string | undefined;
  readonly timeoutMs?: number;
  /** Stops every call. */
  readonly signal?: AbortSignal;
  /** Told of each request. It never sees a credential or a body. */
  readonly log?: (line: string) => void;
}

export interface RawRequest extends Partial<Call> {
  readonly method: string;
  readonly path: string;
  readonly effect: Operation['effect'];
  readonly anonymous?: boolean | undefined;
  readonly timeoutMs?: number | undefined;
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

  get readOnly(): boolean {
    return this.options.readOnly ?? false;
  }

  /** Tells the watcher whenever the server says that the user is not signed in. */
  onSignedOut(watcher: () => void): () => void {
    this.refusalWatchers.add(watcher);
    return () => this.refusalWatchers.delete(watcher);
  }

  async call<O extends Operation>(operation: O, request: Arguments<O>, signal?: AbortSignal): Promise<Result<O>> {
    const { params = {}, query = {}, headers, body } = request as Partial<Record<RequestPart, Record<string, unknown>>>;
    const { file } = request as { file?: File };
    const path = operation.path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(params[name])));
    const answer = await this.send({
      method: operation.method,
      path: path + queryString(query),
      effect: operation.effect,
      anonymous: operation.anonymous,
      timeoutMs: operation.timeoutMs,
      headers: headers as Call['headers'] | undefined,
      body: operation.body && JSON.stringify(body ?? {}),
      ...(file && (await multipart(file))),
      signal,
    });
    return readAnswer(operation, answer) as Result<O>;
  }

  /** One request of any kind, repeated after a passing failure where that is safe. */
  async send(request: RawRequest): Promise<RawAnswer> {
    if (this.readOnly && request.effect !== 'read') {
      throw new ReadOnlyError(
        'This would change something, and the connection is read-only. Leave out --read-only, or use a profile that is not.',
      );
    }
    const timeoutMs = this.options.timeoutMs ?? request.timeoutMs ?? TIMEOUT_MS;
    const stop = new AbortController();
    const timer = setTimeout(
      () => stop.abort(new NetworkError(`The server did not answer within ${timeoutMs / 1000} s. Try again later.`)),
      timeoutMs,
    );
    const signals = [this.options.signal, request.signal];
    const cancel = () => stop.abort(signals.find((signal) => signal?.aborted)?.reason);
    for (const signal of signals) signal?.addEventListener('abort', cancel);
    if (signals.some((signal) => signal?.aborted)) cancel();
    try {
      return await this.authorised(request, stop.signal);
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      for (const signal of signals) signal?.removeEventListener('abort', cancel);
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
    const text = await answer.text();
    log?.(`< ${status} in ${Math.round(performance.now() - started)} ms`);
    return {
      status,
      statusText,
      text,
      location: answer.headers.get('location'),
      retryAfter: answer.headers.get('retry-after'),
    };
  }
}

/** Encoded here, because a form does not survive every transport. */
async function multipart(file: File): Promise<Pick<Call, 'headers' | 'body'>> {
  const form = new FormData();
  form.set('file', file);
  const encoded = new Response(form);
  const headers = { 'content-type': encoded.headers.get('content-type') ?? '' };
  return { headers, body: new Uint8Array(await encoded.arrayBuffer()) };
}

function queryString(query: Record<string, unknown>): string {
  const search = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) if (value !== undefined && value !== null) search.append(name, String(value));
  }
  return search.size > 0 ? `?${search}` : '';
}
