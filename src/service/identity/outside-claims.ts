import { decodeProtectedHeader, type JWTPayload } from 'jose';
import { AUDIENCE, CredentialRefused, shownClaim } from './tokens.ts';

// What the claims of an outside provider's token mean, once its signature is known to be good.

export interface ClaimRules {
  readonly audience?: string | undefined;
  readonly clientId?: string | undefined;
  /** A claim's whole name, or a path with dots. */
  readonly rolesClaim?: string | undefined;
  readonly groupsClaim?: string | undefined;
  readonly groupRoles?: readonly { readonly group: string; readonly role: string }[] | undefined;
}

const ID_TOKEN_CLAIMS = ['at_hash', 'c_hash', 'nonce'];
/** Of RFC 9068, Okta and Entra ID. */
const ACCESS_TOKEN_CLAIMS = ['scope', 'client_id', 'scp', 'cid', 'azpacr', 'appidacr'];

/** An Arthur engine's Keycloak has the two longer names. */
const clientIdsOf = ({ clientId = AUDIENCE }: ClaimRules): unknown[] =>
  ['', '-api', '-ui'].map((suffix) => clientId + suffix);

function isAccessToken(token: string, claims: JWTPayload, rules: ClaimRules): boolean {
  // Keycloak and Cognito say which kind it is.
  if (typeof claims.typ === 'string') return claims.typ.toLowerCase() === 'bearer';
  if (claims.token_use !== undefined) return claims.token_use === 'access';
  if (ID_TOKEN_CLAIMS.some((name) => name in claims)) return false;
  // An ID token is always addressed to the client, and after a sign-in by code it may have no other mark.
  if (![claims.aud].flat().some((audience) => clientIdsOf(rules).includes(audience))) return true;
  return ACCESS_TOKEN_CLAIMS.some((name) => name in claims) || /at\+jwt$/i.test(decodeProtectedHeader(token).typ ?? '');
}

function isForUs({ aud = [], azp, typ }: JWTPayload, rules: ClaimRules): boolean {
  const audiences = [aud].flat();
  if (audiences.includes(rules.audience ?? AUDIENCE)) return true;
  // Until it is given a mapper, Keycloak names only the other clients in which the user has a role, and ours in `azp`.
  const isUnaddressed = typ !== undefined || audiences.every((name) => name === 'account');
  return rules.audience === undefined && isUnaddressed && clientIdsOf(rules).includes(azp);
}

export function requireOurAccessToken(token: string, claims: JWTPayload, rules: ClaimRules): void {
  if (!isAccessToken(token, claims, rules))
    throw new CredentialRefused('It is an ID token, or has no scope to show that it is not.');
  if (!isForUs(claims, rules))
    throw new CredentialRefused(
      `The token's audience is ${shownClaim(claims.aud)}, not "${rules.audience ?? AUDIENCE}".`,
    );
}

/** Auth0 names its claims by an address, which has dots of its own, so the whole name is tried first. */
function namesIn(claims: JWTPayload, claim: string): string[] {
  const nested = claim
    .split('.')
    .reduce<unknown>((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], claims);
  return [claims[claim] ?? nested].flat().filter((name) => typeof name === 'string');
}

/** A group gives only the role that the operator has mapped it to, whatever its name. */
export function rolesIn(claims: JWTPayload, rules: ClaimRules): string[] {
  const { rolesClaim = 'realm_access.roles', groupsClaim = 'groups', groupRoles = [] } = rules;
  const groups = namesIn(claims, groupsClaim);
  const mapped = groupRoles.filter(({ group }) => groups.includes(group)).map(({ role }) => role);
  const roles = new Set([...namesIn(claims, rolesClaim), ...mapped].map((role) => role.toUpperCase()));
  // The admin key's role is no one else's to claim.
  roles.delete('ADMIN-KEY');
  return [...roles];
}
