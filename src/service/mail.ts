import type { Environment } from '../config/paths.ts';
import { InputError } from '../errors/input-error.ts';
import { cleanLine } from '../text/clean.ts';

/** Exchange Online refuses a fourth connection from one mailbox. */
export const MOST_CONNECTIONS = 3;
/** How long a mail that is under way may still take once the service stops. */
const GRACE_MS = 10_000;
/** In milliseconds. The query of HANDRAIL_SMTP_URL overrides them. */
const TIMEOUTS = {
  dnsTimeout: 10_000,
  connectionTimeout: 30_000,
  greetingTimeout: 30_000,
  // As RFC 5321 asks in 4.5.3.2.6: a server that is slow to confirm a mail has it already, and a retry would repeat it.
  socketTimeout: 600_000,
};

interface Mail {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
  /** The same for every attempt, so that a reader can drop a repeat. */
  readonly id?: string;
}

export function requireMail(env: Environment): { url: string; from: string } {
  const { HANDRAIL_SMTP_URL: url, HANDRAIL_SMTP_FROM: from } = env;
  if (url && from && /^smtps?:\/\//.test(url)) return { url, from };
  throw new InputError(
    'This service cannot send mail. Give it HANDRAIL_SMTP_URL (smtp:// or smtps://) and HANDRAIL_SMTP_FROM.',
  );
}

let connections = 0;
const waitingForConnection: (() => void)[] = [];

/** The limit is the mailbox's, so it holds for the whole process. */
async function withConnection<T>(send: () => Promise<T>): Promise<T> {
  if (connections < MOST_CONNECTIONS) connections++;
  else await new Promise<void>((resolve) => waitingForConnection.push(resolve));
  try {
    return await send();
  } finally {
    const next = waitingForConnection.shift();
    if (next) next();
    else connections--;
  }
}

/** Sends plain text through the operator's SMTP server, and gives its answer. */
export async function sendMail(
  env: Environment,
  { to, subject, text, id }: Mail,
  stopping?: AbortSignal,
): Promise<string> {
  const { url, from } = requireMail(env);
  const { createTransport } = await import('nodemailer');
  const givingUp = new AbortController();
  const giveUpSoon = () => setTimeout(() => givingUp.abort(), GRACE_MS).unref();
  const mail = {
    from,
    to: { name: '', address: to },
    // A reader would decode `=?` in a header as the start of an encoded word.
    subject: cleanLine(subject).replaceAll('=?', '= ?').slice(0, 200),
    text,
    messageId: id && `<${id}@handrail.invalid>`,
    signal: givingUp.signal,
  };
  stopping?.addEventListener('abort', giveUpSoon);
  try {
    const sent = await withConnection(() => {
      stopping?.throwIfAborted();
      return createTransport({ url, ...TIMEOUTS }).sendMail(mail);
    });
    return sent.response ?? 'Sent.';
  } finally {
    stopping?.removeEventListener('abort', giveUpSoon);
  }
}
