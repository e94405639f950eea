import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { VerdictCounts } from './verdict-counts.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

/** What `/metrics` reports of this process. */
export class Metrics {
  readonly verdicts = new VerdictCounts();
  private readonly registry = new Registry();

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

  constructor({
    usual,
    modelCalls,
  }: Record<'usual' | 'modelCalls', { readonly requests: number; readonly bytes: number }>) {
    this.addGauge('handrail_requests_in_flight', 'Requests being answered', () => usual.requests);
    this.addGauge('handrail_body_bytes_in_flight', 'Bytes that those requests have sent', () => usual.bytes);
    this.addGauge('handrail_model_calls_in_flight', 'Gateway calls being answered', () => modelCalls.requests);
    this.addGauge('process_resident_memory_bytes', 'Resident memory', () => process.memoryUsage.rss());
    this.addGauge('process_start_time_seconds', 'When the process started', () =>
      Math.round(performance.timeOrigin / 1000),
    );
  }

  private addGauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name,
      help,
      registers: [this.registry],
      collect() {
        this.set(read());
      },
    });
  }

  countAnswer(operation: string, status: number, milliseconds: number): void {
    this.answered.inc({ operation, status });
    this.durations.observe({ operation }, milliseconds / 1000);
  }

  /** With the verdicts of one project. */
  async text(project: number): Promise<string> {
    return `${await this.registry.metrics()}\n${await this.verdicts.text(project)}`;
  }
}
