import { setTimeout as sleep } from 'node:timers/promises';
import { JSONParser } from '@streamparser/json';
import * as z from 'zod';
import { askedWaitMs } from '../../net/retry-after.ts';
import { DroppedError } from '../../net/transport.ts';
import type { ConnectorAccess, Request } from '../kind.ts';
import { downloadText, unpacked } from './download.ts';

const TIMEOUT_MS = 600_000;
const RETRY_DELAYS_MS = [200, 1000, 4000];
const LONGEST_RETRY_MS = 60_000;
const PASSING_STATUSES = [429, 500, 502, 503, 504];
const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 5000;
const CANCEL_MS = 5000;

export type Headers = Record<string, string>;

interface RemoteOptions {
  /** How a sentence starts with it, such as "The bucket lake". */
  readonly name: string;
  /** The headers that sign a request. */
  sign?(url: string): Promise<Headers>;
  /** Why it refused, from its answer. */
  explain?(body: string, response: Response): string | undefined;
}

export const Rows = z.array(z.array(z.unknown()));

export const withoutEndSlash = (url: string): string => url.replace(/\/+$/, '');
export const encodedPath = (key: string): string => key.split('/').map(encodeURIComponent).join('/');

/** A query string of the values that there are. */
export const queryOf = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encodeURIComponent(value)}`))
    .join('&');

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The reason in an error of Google's, Snowflake's, Databricks's or an OAuth server's. */
function reasonInJson(body: string): string | undefined {
  type Fault = { message?: unknown; error_description?: unknown; error?: { message?: unknown } };
  const fault = parsed(body) as Fault | null | undefined;
  const reasons = [fault?.error?.message, fault?.error_description, fault?.message, fault?.error];
  return reasons.find((reason) => typeof reason === 'string');
}

/** Another company's service. All that is asked of it only reads, so any request may be sent again. */
export class Remote {
  constructor(
    private readonly access: ConnectorAccess,
    private readonly options: RemoteOptions,
  ) {}

  /** Gives an answer of success, or throws what the service said. */
  async send(url: string, request: Request = { method: 'GET', headers: {} }): Promise<Response> {
    const response = await this.sendWithRetries(url, request);
    if (response.ok) return response;
    const { name, explain = reasonInJson } = this.options;
    const reason = explain(await downloadText(response).catch(() => ''), response);
    throw new Error(`${name} answered ${response.status}${reason ? ` ${reason.slice(0, 500)}` : '.'}`);
  }

  async get<T>(url: string, schema: z.ZodType<T>, headers: Headers = {}): Promise<T> {
    return this.read(await this.send(url, { method: 'GET', headers }), schema);
  }

  /** The rows at a JSON path, as they arrive. One part of a result can have many megabytes. */
  async *rowsAt(url: string, path: string, headers: Headers = {}): AsyncGenerator<unknown[][]> {
    const parser = new JSONParser({ paths: [path], keepStack: false });
    const arrived: unknown[] = [];
    parser.onValue = ({ value }) => arrived.push(value);
    for await (const chunk of unpacked(await this.send(url, { method: 'GET', headers }))) {
      parser.write(chunk);
      yield this.expect(arrived.splice(0), Rows);
    }
    if (!parser.isEnded) throw new Error(`${this.options.name} gave only a part of the rows.`);
  }

  async post<T>(url: string, body: object, schema: z.ZodType<T>): Promise<T> {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return this.read(await this.send(url, request), schema);
  }

  async read<T>(response: Response, schema: z.ZodType<T>): Promise<T> {
    return this.expect(parsed(await downloadText(response)), schema);
  }

  expect<T>(answer: unknown, schema: z.ZodType<T>): T {
    const { success, data } = schema.safeParse(answer);
    if (!success) throw new Error(`${this.options.name} gave an answer of another form. Check the address.`);
    return data;
  }

  /** Asks again, less and less often, until a query has ended. If the job stops first, the query is cancelled. */
  async poll<T>(first: T, isRunning: (state: T) => boolean, ask: () => Promise<T>, cancelUrl: string): Promise<T> {
    const { signal } = this.access;
    let state = first;
    try {
      for (let wait = FIRST_POLL_MS; isRunning(state); wait = Math.min(2 * wait, LONGEST_POLL_MS)) {
        await sleep(wait, undefined, { signal });
        state = await ask();
      }
      return state;
    } catch (error) {
      const lastWord = new Remote({ ...this.access, signal: AbortSignal.timeout(CANCEL_MS) }, this.options);
      await lastWord.send(cancelUrl, { method: 'POST', headers: {} }).then(downloadText, () => undefined);
      throw error;
    }
  }

  private async sendOnce(url: string, request: Request): Promise<Response> {
    return this.access.request(url, {
      ...request,
      headers: { ...request.headers, ...(await this.options.sign?.(url)) },
      signal: AbortSignal.any([this.access.signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
  }

  private async sendWithRetries(url: string, request: Request): Promise<Response> {
    for (const delay of RETRY_DELAYS_MS) {
      const response = await this.sendOnce(url, request).catch((error: unknown) => {
        if (!(error instanceof DroppedError)) throw error;
      });
      const asked = askedWaitMs(response?.headers.get('retry-after'));
      if (response && (!PASSING_STATUSES.includes(response.status) || asked > LONGEST_RETRY_MS)) return response;
      await response?.body?.cancel();
      await sleep(Math.max(delay, asked), undefined, { signal: this.access.signal });
    }
    return this.sendOnce(url, request);
  }
}
