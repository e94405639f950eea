// Laid out as an Arthur engine's Keycloak is, so that a client which reads /auth/config finds either the same way.

export const REALM = 'handrail';
export const REALM_PATH = `/realms/${REALM}`;
export const CLIENT_ID = 'handrail';
export const CLIENT_NAMES = [`${CLIENT_ID}-api`, `${CLIENT_ID}-ui`, CLIENT_ID];
