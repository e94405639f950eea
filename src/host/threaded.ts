import type { Environment } from '../config/paths.ts';
import { startWorker } from '../config/workers.ts';
import type { Embedded } from './embedded.ts';
import type { FromThread, ToThread } from './thread-messages.ts';

/** The embedded service in a worker thread: SQLite is synchronous, and the screen must keep drawing. */
export function embedInThread(path: string, env: Environment): Embedded {
  const worker = startWorker('service-thread', import.meta.url, { path, env: { ...env } });
  const waiting = new Map<number, (message: FromThread) => void>();
  const send = (message: ToThread) => worker.postMessage(message);
  let nextId = 0;
  let ended: string | undefined;

  const end = (reason: string) => {
    ended ??= reason;
    for (const [id, settle] of waiting) settle({ id, failure: ended });
  };
  worker.on('message', (message: FromThread) => waiting.get(message.id)?.(message));
  worker.on('error', (error) => end(`The embedded service stopped: ${error.message}`));
  const exited = new Promise<void>((resolve) =>
    worker.once('exit', () => resolve(end('The embedded service has stopped.'))),
  );

  return {
    transport: (url, { signal, ...call }) =>
      new Promise((resolve, reject) => {
        if (ended) throw new Error(ended);
        const id = nextId++;
        waiting.set(id, (message) => {
          waiting.delete(id);
          if ('failure' in message) reject(new Error(message.failure));
          else
            resolve({
              status: message.status,
              statusText: '',
              headers: { get: () => null },
              text: async () => message.text,
            });
        });
        signal?.addEventListener('abort', () => {
          send({ type: 'cancel', id });
          reject(signal.reason);
        });
        send({ type: 'call', id, url, call });
      }),
    // Never terminate(): ending a worker inside a query aborts the whole process.
    close() {
      send({ type: 'stop' });
      return exited;
    },
  };
}
