import type { Failure, Operation } from '../../api/operation.ts';
import { InputError } from '../../errors/input-error.ts';
import { Refusal, StoreError } from '../../store/errors.ts';
import { HttpError } from '../http-error.ts';
import type { Exchange } from './exchange.ts';

/** Told of faults that are ours, not the caller's. What it returns is sent as the detail. */
export type OnFault = (error: unknown, requestId?: string) => string;

interface HttpFailure extends Failure {
  /** When it is worth trying again. */
  readonly waitMs?: number | undefined;
}

const REFUSALS = { missing: 404, conflict: 400, foreign: 403 };

/** The status and the sentence that an error becomes. */
export function failureOf(error: unknown, exchange: Exchange, onFault: OnFault): HttpFailure {
  if (error instanceof HttpError) return { status: error.status, detail: error.message, waitMs: error.waitMs };
  if (error instanceof Refusal) return { status: REFUSALS[error.reason], detail: error.message };
  if (error instanceof InputError) return { status: 400, detail: error.message };
  if (exchange.req.raw.signal.aborted) return { status: 400, detail: 'The request was cancelled.' };
  const detail = onFault(error, exchange.get('requestId'));
  return error instanceof StoreError ? { status: 503, detail, waitMs: 1000 } : { status: 500, detail };
}

/** A failure in the form that the operation's callers expect. */
export function failureBody(failure: Failure, operation?: Operation): unknown {
  return operation?.errorBody?.(failure) ?? { detail: failure.detail };
}

export function failureResponse(failure: HttpFailure, operation?: Operation): Response {
  const { status, waitMs } = failure;
  const headers = {
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(waitMs && { 'retry-after': String(Math.ceil(waitMs / 1000)) }),
  };
  return Response.json(failureBody(failure, operation), { status, headers });
}
