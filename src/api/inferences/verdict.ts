export const RULE_STATUSES = [
  'Pass',
  'Fail',
  'Skipped',
  'Unavailable',
  'Partially Unavailable',
  'Model Not Available',
] as const;
export type RuleStatus = (typeof RULE_STATUSES)[number];

export const STORED_RESULTS = ['Pass', 'Fail'] as const;
type StoredResult = (typeof STORED_RESULTS)[number];

/** What a log can be filtered by. Masked inferences are among those that pass. */
export const RESULT_FILTERS = [...STORED_RESULTS, 'Masked'] as const;

/** What badges and `validate` show. */
export type Verdict = 'Pass' | 'Fail' | 'Skipped' | 'Unavailable';

type Results = readonly { readonly result: string }[];

export function verdictOf(status: string): Verdict {
  return status === 'Pass' || status === 'Fail' || status === 'Skipped' ? status : 'Unavailable';
}

/** Any Fail fails; all Pass passes; otherwise Skipped outranks Unavailable. No results at all is Skipped. */
export function aggregate(results: Results): Verdict {
  const has = (status: string) => results.some(({ result }) => result === status);
  if (has('Fail')) return 'Fail';
  if (results.length === 0 || has('Skipped')) return 'Skipped';
  return storedResult(results) === 'Pass' ? 'Pass' : 'Unavailable';
}

/** The aggregate in a stored inference, which applications rely on: anything but Pass is Fail. */
export function storedResult(results: Results): StoredResult {
  return results.every(({ result }) => result === 'Pass') ? 'Pass' : 'Fail';
}
