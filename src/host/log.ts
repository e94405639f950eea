import type { Writable } from 'node:stream';
import pino, { type Logger } from 'pino';
import { SettingsError } from '../config/settings-error.ts';
import { StoreError } from '../store/errors.ts';

const LEVELS = ['info', 'warn', 'error'];
const FLUSH_MS = 50;
const MOST_UNREAD_BYTES = 2 ** 24;

/** Where it happened, and of what kind. Any other error's message may quote a prompt or a row. */
function withoutData(error: unknown) {
  const { name, message, code, stack = '' } = error as NodeJS.ErrnoException;
  return {
    type: name,
    code,
    message: error instanceof StoreError ? message : undefined,
    at: stack
      .slice(stack.indexOf(message) + message?.length)
      .trim()
      .split(/\n\s*/),
  };
}

/** JSON lines, written a few at a time. When nobody reads them they are dropped, not kept. */
export function openLog(stream: Writable, level = 'info'): { logger: Logger; flush(): void } {
  if (!LEVELS.includes(level)) throw new SettingsError(`HANDRAIL_LOG_LEVEL is one of ${LEVELS.join(', ')}.`);
  let pending = '';
  const flush = () => {
    if (pending && stream.writableLength < MOST_UNREAD_BYTES) stream.write(pending);
    pending = '';
  };
  const write = (line: string) => {
    if (!pending) setTimeout(flush, FLUSH_MS).unref();
    pending += line;
  };
  stream.on('error', () => undefined);
  return {
    flush,
    logger: pino(
      { base: null, level, serializers: { err: withoutData }, formatters: { level: (name) => ({ level: name }) } },
      { write },
    ),
  };
}
