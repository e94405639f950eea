const STAFF = ['ORG-ADMIN', 'TASK-ADMIN'];

/** Which roles hold each permission. */
const HOLDERS = {
  'tasks:read': [...STAFF, 'ORG-AUDITOR', 'TENANT-USER'],
  'tasks:write': [...STAFF, 'TENANT-USER'],
  'inferences:read': [...STAFF, 'ORG-AUDITOR', 'TENANT-USER'],
  'inferences:import': ['ORG-ADMIN'],
  'default-rules:read': [...STAFF, 'ORG-AUDITOR', 'DEFAULT-RULE-ADMIN', 'TENANT-USER'],
  'default-rules:write': ['ORG-ADMIN', 'DEFAULT-RULE-ADMIN'],
  validate: [...STAFF, 'VALIDATION-USER', 'CHAT-USER', 'TENANT-USER'],
  'validate:taskless': STAFF,
  'feedback:write': [...STAFF, 'VALIDATION-USER', 'CHAT-USER', 'TENANT-USER'],
  'usage:read': ['ORG-ADMIN', 'ORG-AUDITOR', 'TENANT-USER'],
  chat: [...STAFF, 'CHAT-USER'],
  'documents:share': STAFF,
  'chat-task:read': ['ORG-ADMIN', 'ORG-AUDITOR'],
  'chat-task:write': ['ORG-ADMIN'],
  'bench:read': [...STAFF, 'ORG-AUDITOR'],
  'bench:write': STAFF,
  'models:read': [...STAFF, 'ORG-AUDITOR'],
  'models:write': STAFF,
  'models:ingest': [...STAFF, 'VALIDATION-USER'],
  'models:endpoint': ['ORG-ADMIN'],
  'alerts:read': [...STAFF, 'ORG-AUDITOR'],
  'alerts:resolve': STAFF,
  'alerts:write': STAFF,
  'connectors:read': [...STAFF, 'ORG-AUDITOR'],
  'connectors:write': ['ORG-ADMIN'],
  'connector-secrets:read': ['ORG-ADMIN'],
  'users:read': ['ORG-ADMIN', 'ORG-AUDITOR'],
  'users:write': ['ORG-ADMIN'],
  'keys:read': ['ADMIN-KEY', 'ORG-ADMIN', 'ORG-AUDITOR'],
  'keys:write': ['ADMIN-KEY', 'ORG-ADMIN'],
} satisfies Record<string, readonly string[]>;

export type Permission = keyof typeof HOLDERS;

/** What an operation asks of its caller. */
export type Access = Permission | 'public' | 'signed-in';

/** What a key or a user can be given. */
export const ROLES = [
  'VALIDATION-USER',
  'CHAT-USER',
  'TASK-ADMIN',
  'DEFAULT-RULE-ADMIN',
  'ORG-AUDITOR',
  'ORG-ADMIN',
] as const;

export function rolesWith(permission: Permission): readonly string[] {
  return HOLDERS[permission];
}

export function isChange(permission: Permission): boolean {
  return !permission.endsWith(':read');
}

export function allows(roles: readonly string[], permission: Permission): boolean {
  return roles.some((role) => rolesWith(permission).includes(role.toUpperCase()));
}
