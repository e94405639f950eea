import type { Answer, Call } from '../net/transport.ts';
import type { Respond } from '../service/service.ts';

// Node loads its whole HTTP client with the first Request or Response, which is an eighth of a command's time.
// Within one process, these have the little of both that the service and the client use.

const headersOf = (headers: Readonly<Record<string, string>> = {}) => ({
  get: (name: string) => headers[name] ?? null,
});

export function plainRequest(
  url: string,
  { method, headers, body = '', signal = new AbortController().signal }: Call,
): Request {
  const bytes = typeof body === 'string' ? Buffer.from(body) : body;
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  const all = { ...Object.fromEntries(named), 'content-length': String(bytes.length) };
  return {
    url: new URL(url).href,
    method,
    signal,
    headers: headersOf(all),
    arrayBuffer: async () => bytes,
  } as unknown as Request;
}

export const plainResponse: Respond = (body, { status, headers }) =>
  ({
    status,
    statusText: '',
    headers: headersOf(headers),
    text: async () => body ?? '',
  }) satisfies Answer as unknown as Response;
