import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { CredentialRefused } from '../identity/tokens.ts';
import type { ServedMiddleware } from './exchange.ts';
import type { Metrics } from './metrics.ts';

const GIVEN_ID = /^[\w.:-]{1,64}$/;

/** Gives each request an id, and counts and logs its answer. */
export function accessLog(logger: Logger, metrics: Metrics): ServedMiddleware {
  return async (exchange, next) => {
    const started = performance.now();
    const { outgoing } = exchange.env;
    const given = exchange.req.header('x-request-id') ?? '';
    const requestId = GIVEN_ID.test(given) ? given : randomUUID();
    exchange.set('requestId', requestId);
    outgoing.setHeader('x-request-id', requestId);

    await next();

    const operation = exchange.get('route')?.operation.id ?? 'none';
    const status = outgoing.headersSent ? outgoing.statusCode : exchange.res.status;
    const ms = performance.now() - started;
    metrics.countAnswer(operation, status, ms);
    // Neither the path nor the query is logged: they hold users' names and search texts.
    const refused = exchange.error instanceof CredentialRefused ? exchange.error.reason : undefined;
    logger.info({ request_id: requestId, operation, status, ms: Math.round(ms * 10) / 10, refused });
  };
}
