/** Signing in was refused, or cannot be done this way. It counts as a 401. */
export class SignInError extends Error {
  override readonly name = 'SignInError';
  readonly status = 401;
}
