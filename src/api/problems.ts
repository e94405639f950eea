import type * as z from 'zod';
import { quoted } from '../text/clean.ts';

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

export function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is required' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return issue.input === undefined ? 'is required' : `must be one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `has no setting ${issue.keys.map(quoted).join(', ')}`;
    case 'too_big':
    case 'too_small': {
      const bound = issue.code === 'too_big' ? `at most ${issue.maximum}` : `at least ${issue.minimum}`;
      if (issue.origin !== 'string' && issue.origin !== 'array') return `must be ${bound}`;
      if (issue.minimum === 1) return 'must not be empty';
      return `must have ${bound} ${issue.origin === 'string' ? 'characters' : 'entries'}`;
    }
    default:
      return undefined;
  }
}

type Checked<T> = { readonly value: T; readonly problem?: undefined } | { readonly problem: string };

/** Parses a value, or says in one sentence what is wrong with it. A message that starts with a capital stands alone. */
export function check<S extends z.ZodType>(schema: S, input: unknown, whole: string): Checked<z.output<S>> {
  const parsed = schema.safeParse(input, { error: wording });
  if (parsed.success) return { value: parsed.data };
  const { path = [], message = 'is invalid' } = parsed.error.issues[0] ?? {};
  if (/^[A-Z]/.test(message)) return { problem: message };
  const field = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
  return { problem: `${field.replace(/^\./, '') || whole} ${message}.` };
}
