import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Arguments, Operation, RequestPart, Result } from '../api/operation.ts';
import { type Call, NetworkError, type Transport } from '../net/transport.ts';
import { type RawAnswer, readAnswer } from './answers.ts';
import { ReadOnlyError } from './errors.ts';

const TIMEOUT_MS = 60_000;
const RETRY_DELAYS_MS = [200, 800];
const RETRY_STATUSES = [429, 502, 503, 504];
const LONGEST_RETRY_AFTER_MS = 10_000;

export interface ClientOptions {
  readonly transport: Transport;
  readonly baseUrl: string;
  /** The service is this very program, so it offers everything that we know. */
  readonly embedded?: boolean;
  readonly apiKey?: string;
  readonly readOnly?: boolean;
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
}

export class Client {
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

  async call<O extends Operation>(operation: O, request: Arguments<O>, signal?: AbortSignal): Promise<Result<O>> {
    const { params = {}, query = {}, headers, body } = request as Partial<Record<RequestPart, Record<string, unknown>>>;
    const path = operation.path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(params[name])));
    const answer = await this.send({
      method: operation.method,
      path: path + queryString(query),
      effect: operation.effect,
      headers: headers as Call['headers'] | undefined,
      body: operation.body && JSON.stringify(body ?? {}),
      signal,
    });
    return readAnswer(operation, answer) as Result<O>;
  }

  /** One request of any kind, repeated after a passing failure where that is safe. */
  async send(request: RawRequest): Promise<RawAnswer> {
    if (this.readOnly && request.effect !== 'read') {
      throw new ReadOnlyError('This would change something, and the connection is read-only. Leave out --read-only.');
    }
    const { timeoutMs = TIMEOUT_MS } = this.options;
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
      return await this.attempt(request, request.effect === 'write' ? [] : RETRY_DELAYS_MS, stop.signal);
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      for (const signal of signals) signal?.removeEventListener('abort', cancel);
    }
  }

  private async attempt(request: RawRequest, delays: readonly number[], signal: AbortSignal): Promise<RawAnswer> {
    signal.throwIfAborted();
    const { transport, baseUrl, apiKey, log } = this.options;
    const { method, path, body } = request;
    const headers = {
      accept: 'application/json',
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(apiKey !== undefined && { authorization: `Bearer ${apiKey}` }),
      ...request.headers,
    };
    const started = performance.now();
    log?.(`> ${method} ${baseUrl}${path}${apiKey === undefined ? '' : ' (Authorization: Bearer ***)'}`);
    const answer = await transport(baseUrl + path, { method, headers, body, signal });
    const { status, statusText } = answer;
    const text = await answer.text();
    log?.(`< ${status} in ${Math.round(performance.now() - started)} ms`);

    const [delay, ...laterDelays] = delays;
    const asked = Number(answer.headers.get('retry-after')) * 1000 || 0;
    if (delay === undefined || !RETRY_STATUSES.includes(status) || asked > LONGEST_RETRY_AFTER_MS) {
      return { status, statusText, text, location: answer.headers.get('location') };
    }
    await sleep(Math.max(delay, asked), undefined, { signal });
    return this.attempt(request, laterDelays, signal);
  }
}

function queryString(query: Record<string, unknown>): string {
  const search = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) if (value !== undefined && value !== null) search.append(name, String(value));
  }
  return search.size > 0 ? `?${search}` : '';
}
