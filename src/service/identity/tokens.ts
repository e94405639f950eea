import { errors, type JWTPayload, type JWTVerifyGetKey, type JWTVerifyOptions, jwtVerify } from 'jose';
import QuickLRU from 'quick-lru';
import { HttpError } from '../http-error.ts';

/** The audience of our own tokens, and by default the one asked of an outside provider's. */
export const AUDIENCE = 'handrail';

// Public-key algorithms only: with a shared-secret one, a provider's published key could be used to sign.
const ALGORITHMS = ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512', 'ES256', 'ES384', 'ES512'];
const CLOCK_TOLERANCE_S = 5;
const REMEMBERED_TOKENS = 10_000;
// Short, so that a key which the provider withdraws soon stops working.
const REMEMBERED_MS = 60_000;

/** The caller learns only that the credential is bad. The log says why. */
export class CredentialRefused extends HttpError {
  constructor(readonly reason: string) {
    super(401, 'Bad credentials');
  }
}

const MALFORMED = ['ERR_JWS_INVALID', 'ERR_JWT_INVALID'];

function reasonOf(error: errors.JOSEError): string {
  if (MALFORMED.includes(error.code))
    return 'The token is no signed JWT. A provider may give an opaque one when no audience or scope names this API.';
  if (error instanceof errors.JWTClaimValidationFailed && error.claim === 'iss')
    return `The token's issuer is ${shownClaim(error.payload.iss)}.`;
  return `The token does not verify: ${error.message}.`;
}

const LONGEST_CLAIM = 200;

export const shownClaim = (value: unknown): string => (JSON.stringify(value) ?? 'missing').slice(0, LONGEST_CLAIM);

/** Gives a token's claims if its signature and times are good, and refuses it otherwise. A token that was good a moment ago is not checked again. */
export function tokenVerifier(
  keys: JWTVerifyGetKey,
  expected: Pick<JWTVerifyOptions, 'issuer' | 'audience' | 'typ'>,
): (token: string) => Promise<JWTPayload> {
  const options = {
    ...expected,
    algorithms: ALGORITHMS,
    clockTolerance: CLOCK_TOLERANCE_S,
    requiredClaims: ['sub', 'exp'],
  };
  const verified = new QuickLRU<string, { claims: JWTPayload; until: number }>({ maxSize: REMEMBERED_TOKENS });
  return async (token) => {
    const known = verified.get(token);
    if (known && Date.now() < known.until) return known.claims;
    try {
      const { payload: claims } = await jwtVerify(token, keys, options);
      verified.set(token, { claims, until: Math.min(Date.now() + REMEMBERED_MS, Number(claims.exp) * 1000) });
      return claims;
    } catch (error) {
      throw error instanceof errors.JOSEError ? new CredentialRefused(reasonOf(error)) : error;
    }
  };
}
