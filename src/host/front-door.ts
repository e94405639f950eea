import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { Logger } from 'pino';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { LIMITS } from '../api/limits.ts';
import type { Service, Trace } from '../service/service.ts';

const GIVEN_ID = /^[\w.:-]{1,64}$/;
const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

/** What a served request passes: it gets an id, is let in if there is room, and is counted and logged. */
export class FrontDoor {
  private readonly registry = new Registry();
  private readonly load = { requests: 0, bytes: 0 };
  /** While this is set, each answer closes its connection. */
  draining = false;

  private readonly answered = new Counter({
    name: 'handrail_requests_total',
    help: 'Requests answered',
    labelNames: ['operation', 'status'],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: 'handrail_request_duration_seconds',
    help: 'Time to an answer',
    labelNames: ['operation'],
    buckets: SECONDS,
    registers: [this.registry],
  });

  constructor(private readonly logger: Logger) {
    const gauge = (name: string, help: string, read: () => number) =>
      new Gauge({
        name,
        help,
        registers: [this.registry],
        collect() {
          this.set(read());
        },
      });
    gauge('handrail_requests_in_flight', 'Requests being answered', () => this.load.requests);
    gauge('process_resident_memory_bytes', 'Resident memory', () => process.memoryUsage.rss());
    gauge('process_start_time_seconds', 'When the process started', () => Math.round(performance.timeOrigin / 1000));
  }

  readonly metrics = (): Promise<string> => this.registry.metrics();

  async pass(
    service: Service,
    request: Request,
    { incoming: { headers, url }, outgoing }: HttpBindings,
  ): Promise<Response> {
    const [given, started] = [String(headers['x-request-id'] ?? ''), performance.now()];
    const trace: Trace = { id: GIVEN_ID.test(given) ? given : randomUUID(), operation: 'none' };
    const bytes = headers['transfer-encoding']
      ? LIMITS.bodyBytes
      : Math.min(Number(headers['content-length'] ?? 0), LIMITS.bodyBytes);
    const { load } = this;
    const full =
      load.requests >= LIMITS.requestsInFlight ||
      (bytes > LIMITS.smallBodyBytes && load.bytes + bytes > LIMITS.bytesInFlight);
    let response: Response;
    if (url === '/health' || !(full || (this.draining && url === '/ready'))) {
      load.requests++;
      load.bytes += bytes;
      try {
        response = await service(request, trace);
      } finally {
        load.requests--;
        load.bytes -= bytes;
      }
    } else
      response = Response.json(
        { detail: full ? 'The service is busy. Try again in a moment.' : 'The service is stopping.' },
        { status: 503, headers: { 'retry-after': '1' } },
      );
    const [{ operation }, { status }, ms] = [trace, response, performance.now() - started];
    outgoing.setHeader('x-request-id', trace.id);
    if (this.draining) outgoing.shouldKeepAlive = false;
    this.answered.inc({ operation, status });
    this.durations.observe({ operation }, ms / 1000);
    // Neither the path nor the query is logged: they hold users' names and search texts.
    this.logger.info({ request_id: trace.id, operation, status, ms: Math.round(ms * 10) / 10 });
    return response;
  }
}
