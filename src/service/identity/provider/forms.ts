import { LIMITS } from '../../../api/limits.ts';
import type { Context } from './guards.ts';

const FORM_BYTES = 32_768;

export async function readForm({ req, request }: Context): Promise<URLSearchParams> {
  const withinLimit = request.length <= FORM_BYTES;
  return new URLSearchParams(withinLimit ? Buffer.concat(await req.toArray()).toString() : '');
}

export function newPasswordProblem(form: URLSearchParams): string | undefined {
  const { length } = form.get('password') ?? '';
  if (length < LIMITS.shortestPassword) return `Must be at least ${LIMITS.shortestPassword} characters`;
  if (length > LIMITS.nameCharacters) return `Must be at most ${LIMITS.nameCharacters} characters`;
  return form.get('password') === form.get('repeat') ? undefined : 'Passwords must match';
}
