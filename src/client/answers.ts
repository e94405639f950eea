import type { Operation } from '../api/operation.ts';
import { isPermission, rolesWith } from '../api/permissions.ts';
import { check } from '../api/problems.ts';
import { AnswerError, ApiError } from './errors.ts';

export interface RawAnswer {
  readonly status: number;
  readonly statusText: string;
  readonly location: string | null;
  readonly retryAfter?: string | null;
  readonly text: string;
  /** In place of the text, where the request asked for that and succeeded. */
  readonly stream?: ReadableStream<Uint8Array> | null;
  /** With a 401: what the user can do. */
  readonly advice?: string | undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isPage = (text: string): boolean => /^\s*</.test(text);

/** The body of a successful answer, checked against its schema and otherwise unchanged. */
export function readAnswer(operation: Operation, answer: RawAnswer): unknown {
  if (answer.status >= 300) throw failureOf(answer, operation);
  const body = parseJson(answer.text);
  if (isPage(answer.text)) {
    throw new AnswerError(
      `The server answered ${answer.status} with a web page, not JSON. Check the address; a gateway may want you to sign in.`,
    );
  }
  if (!operation.response) return undefined;
  if (body === undefined) throw new AnswerError(`The server answered ${answer.status}, but not with JSON.`);
  const { problem } = check(operation.response, body, 'the answer');
  if (problem) throw new AnswerError(`The server's answer is not a guardrail service's: ${problem}`);
  return body;
}

export function failureOf(
  { status, statusText, location, text, advice = '' }: RawAnswer,
  operation?: Operation,
): ApiError {
  const heading = statusText ? `${status} - ${statusText}` : String(status);
  const detail = detailOf(text);
  const fail = (message: string) => new ApiError(status, message);
  if (status < 400)
    return fail(`${heading}: the server redirects to ${location ?? 'nowhere'}. Use that address if you trust it.`);
  if (status === 401) {
    const keys = operation?.access.startsWith('keys:')
      ? 'Keys are managed with the admin key, or by a signed-in admin. '
      : '';
    return fail(`${heading}: ${detail?.replace(/\.$/, '') ?? 'not signed in'}. ${keys}${advice}`.trimEnd());
  }
  if (
    status === 403 &&
    /^(Forbidden|You do not have permission to perform this action\.)$/.test(detail ?? 'Forbidden')
  ) {
    const { access = 'public' } = operation ?? {};
    const roles = isPermission(access) ? ` It takes one of: ${rolesWith(access).join(', ')}.` : '';
    return fail(`You do not have permission to perform this action.${roles}`);
  }
  if (status === 404 && (detail ?? 'Not Found') === 'Not Found') {
    return fail(`${heading}: the server has no such route. Check the address and its path.`);
  }
  if (detail) return fail(status < 500 ? detail : `${heading}: ${detail}`);
  return fail(
    isPage(text) ? `${heading}: a gateway answered with a web page; the server behind it may be down.` : heading,
  );
}

function detailOf(text: string): string | undefined {
  const detail = (parseJson(text) as { detail?: unknown } | null | undefined)?.detail;
  if (typeof detail !== 'string') return detail === undefined ? undefined : JSON.stringify(detail).slice(0, 500);
  // An Arthur engine reports a schema failure as a Python dump, of which two parts help.
  const dump = /^\d+ validation errors?[\s\S]*?'loc': \(([^)]*)\), 'msg': (['"])(.*?)\2, 'input'/.exec(detail);
  if (!dump) return detail.slice(0, 500);
  const field = (dump[1] ?? '').replace(/['\s]/g, '').split(',').filter(Boolean).pop();
  return `${field}: ${dump[3]?.replace(/^Value error, /, '')}`;
}
