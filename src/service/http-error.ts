/** A failure to answer with: its status, and `detail` as one plain sentence. */
export class HttpError extends Error {
  override readonly name = 'HttpError';

  constructor(
    readonly status: 400 | 401 | 403 | 404 | 405 | 413 | 429 | 503,
    detail: string,
    /** When it is worth trying again. */
    readonly waitMs?: number,
  ) {
    super(detail);
  }
}
