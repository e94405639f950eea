export interface Call {
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array<ArrayBuffer>;
  readonly signal?: AbortSignal;
}

/** The part of a fetch Response that callers read. A real Response is one. */
export interface Answer {
  readonly status: number;
  readonly statusText: string;
  readonly headers: { get(name: string): string | null };
  text(): Promise<string>;
}

/** The seam between the client and a service: the network, this process or a worker thread. */
export type Transport = (url: string, call: Call) => Promise<Answer>;

/** No answer arrived. The message says why and what to try. */
export class NetworkError extends Error {
  override readonly name = 'NetworkError';
}

/** The connection broke after it was made, so trying again may work. */
export class DroppedError extends NetworkError {}
