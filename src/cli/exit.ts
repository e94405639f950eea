export const EXIT = {
  done: 0,
  failed: 1,
  usage: 2,
  checkFailed: 3,
  denied: 4,
  notChecked: 5,
  interrupted: 130,
} as const;

/** Whoever read our output has gone, as `head` does. */
export class OutputClosed extends Error {
  override readonly name = 'OutputClosed';
}

/** Ctrl+C was read as a key, at a prompt that had turned the signal off. */
export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** The user answered no to a question. */
export class Declined extends Error {
  override readonly name = 'Declined';
}

// By name, so that telling errors apart loads none of the layers that throw them.
const USAGE_ERRORS = ['InputError', 'SettingsError', 'ReadOnlyError'];

export function exitCodeOf(error: unknown): number {
  const { name = '', status = 0 } = error as { name?: string; status?: number };
  if (USAGE_ERRORS.includes(name) || [400, 413, 422].includes(status)) return EXIT.usage;
  return status === 401 || status === 403 ? EXIT.denied : EXIT.failed;
}

/** The worst of some verdicts decides: a Fail, then a check that did not run. */
export function exitCodeOfVerdicts(verdicts: Iterable<string>): number {
  const seen = new Set(verdicts);
  if (seen.has('Fail')) return EXIT.checkFailed;
  return seen.size === 1 && seen.has('Pass') ? EXIT.done : EXIT.notChecked;
}

/** A reader that leaves early must not turn a verdict into exit 0. */
export function unlessClosed(error: unknown): void {
  if (!(error instanceof OutputClosed)) throw error;
}
