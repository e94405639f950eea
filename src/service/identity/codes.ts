import { randomBytes } from 'node:crypto';
import type { Environment } from '../../config/paths.ts';
import { InputError } from '../../errors/input-error.ts';
import { saveCode, spendCode, subjectOfCode } from '../../store/account/codes.ts';
import type { Db } from '../../store/database.ts';
import type { Writable } from '../../store/store.ts';
import { cleanLine } from '../../text/clean.ts';
import { sendMail } from '../mail.ts';
import { hashOf } from './keys.ts';
import { REALM_PATH } from './provider/names.ts';

const PURPOSES = {
  verify: { hours: 24, subject: 'Verify your e-mail address', command: 'verify' },
  reset: { hours: 1, subject: 'Reset your password', command: 'reset-password --code' },
  accept: { hours: 7 * 24, subject: 'You are invited to Handrail', command: 'accept' },
};
type Purpose = keyof typeof PURPOSES;

interface Post {
  readonly env: Environment;
  readonly publicUrl: string | undefined;
}

export async function mailCode(
  store: Writable,
  { env, publicUrl }: Post,
  purpose: Purpose,
  { id, to, lead = '' }: { id: string; to: string; lead?: string },
): Promise<void> {
  const { hours, subject, command } = PURPOSES[purpose];
  const code = randomBytes(16).toString('hex');
  await saveCode(store, { hash: hashOf(code), purpose, subject: id, expires_at: Date.now() + hours * 3_600_000 });
  const paragraphs = [
    cleanLine(lead) || `${subject}.`,
    publicUrl && `Open ${publicUrl}${REALM_PATH}/account/${purpose}?code=${code}`,
    `In a terminal: handrail auth ${command} ${code} --url ${publicUrl ?? 'ADDRESS'}`,
    `The code works once, within ${hours} h. If you did not expect it, do nothing.`,
  ];
  await sendMail(env, { to, subject, text: paragraphs.filter(Boolean).join('\n\n') });
}

export const badCode = (): InputError =>
  new InputError('The link or code is invalid or has expired. Ask for a new one.');

export async function holderOfCode(db: Db, purpose: Purpose, code: string): Promise<string> {
  const subject = await subjectOfCode(db, purpose, hashOf(code));
  if (!subject) throw badCode();
  return subject;
}

/** Call this inside the write that the code permits. */
export async function spend(db: Db, code: string): Promise<void> {
  if (!(await spendCode(db, hashOf(code)))) throw badCode();
}
