import { allowInsecureRequests, customFetch, discovery, type ServerMetadata } from 'openid-client';
import { requireEncrypted } from '../config/address.ts';
import { NetworkError, type Transport } from './transport.ts';

/** How an OpenID provider is reached: with the same proxy, authorities and opt-in as the service. */
export interface Reach {
  readonly transport: Transport;
  readonly allowHttp: boolean | undefined;
}

interface WebRequest {
  readonly method: string;
  readonly headers: Headers | Record<string, string>;
  readonly body?: unknown;
  readonly signal?: AbortSignal | undefined;
}

const KEPT_HEADERS = ['content-type', 'retry-after'];

/** Okta words some refusals in its own way, which the library would take for no answer at all. */
function inOAuthWords(refusal: string): string {
  try {
    const { error, errorCode, errorSummary } = JSON.parse(refusal);
    return error === undefined && errorCode
      ? JSON.stringify({ error: errorCode, error_description: errorSummary })
      : refusal;
  } catch {
    return refusal;
  }
}

/** The transport as the `fetch` that OpenID libraries call. */
export function webFetch({ transport, allowHttp }: Reach): (url: string, request: WebRequest) => Promise<Response> {
  return async (url, { method, headers, body, signal }) => {
    requireEncrypted(new URL(url), allowHttp);
    const sent = Object.fromEntries(new Headers(headers));
    const answer = await transport(url, { method, headers: sent, body: body?.toString(), signal });
    const kept = KEPT_HEADERS.map((name): [string, string] => [name, answer.headers.get(name) ?? '']);
    const text = await answer.text();
    return new Response((answer.status >= 400 ? inOAuthWords(text) : text) || null, {
      status: answer.status,
      headers: kept.filter(([, value]) => value),
    });
  };
}

/** What went wrong in a call to a provider, out of the library's wrappers. */
export function causeOf(error: unknown): Error {
  const { cause, code, message, error: refusal, error_description } = error as Error & Record<string, unknown>;
  if (refusal) return new Error(`The sign-in provider refused: ${error_description ?? refusal}`);
  if (code === 'OAUTH_TIMEOUT') return new NetworkError('The sign-in provider did not answer in time.');
  if (cause instanceof Response) {
    const page = cause.headers.get('content-type')?.includes('html') ? ' with a web page' : '';
    return new NetworkError(
      `The sign-in provider answered ${cause.status}${page}. Check its address, and that it is up.`,
    );
  }
  if (cause instanceof Error && ['NetworkError', 'SettingsError'].includes(cause.name)) return cause;
  return new Error(
    `The sign-in provider's answer cannot be used: ${cause instanceof Error ? cause.message : message}.`,
  );
}

/** A provider's published description of itself. */
export async function discover(issuer: string, reach: Reach): Promise<ServerMetadata> {
  const bare = issuer.replace(/\/+$/, '');
  const address = new URL(`${bare}/.well-known/openid-configuration`);
  // Plain http is ruled on by webFetch, for every address that the provider names.
  const options = { [customFetch]: webFetch(reach), execute: [allowInsecureRequests] };
  const found = await discovery(address, 'any', undefined, undefined, options).catch((error: unknown) => {
    throw causeOf(error);
  });
  const metadata = found.serverMetadata();
  if (metadata.issuer.replace(/\/+$/, '') !== bare) {
    throw new Error(
      `The sign-in provider at ${bare} calls itself ${metadata.issuer}. If you trust that, pass it as --issuer.`,
    );
  }
  return metadata;
}
