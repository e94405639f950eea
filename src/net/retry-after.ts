/** Retry-After is a number of seconds, or a date. Without one, no wait is asked for. */
export function askedWaitMs(retryAfter: string | null | undefined): number {
  const text = retryAfter?.trim() ?? '';
  return (/^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()) || 0;
}
