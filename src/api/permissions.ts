const ORG = ['ORG-ADMIN'];
const ADMINS = [...ORG, 'WORKSPACE-ADMIN', 'PROJECT-ADMIN'];
const STAFF = [...ADMINS, 'TASK-ADMIN'];

/** Which roles hold each permission. */
const HOLDERS = {
  'tasks:read': [...STAFF, 'ORG-AUDITOR', 'POLICY-REVIEWER', 'TENANT-USER'],
  'tasks:write': [...STAFF, 'TENANT-USER'],
  'gateways:write': ADMINS,
  'inferences:read': [...STAFF, 'ORG-AUDITOR', 'POLICY-REVIEWER', 'TENANT-USER'],
  'inferences:import': ADMINS,
  'inferences:prune': ADMINS,
  'default-rules:read': [...STAFF, 'ORG-AUDITOR', 'POLICY-REVIEWER', 'DEFAULT-RULE-ADMIN', 'TENANT-USER'],
  'default-rules:write': [...ADMINS, 'DEFAULT-RULE-ADMIN'],
  validate: [...STAFF, 'VALIDATION-USER', 'CHAT-USER', 'TENANT-USER'],
  /** Checking text against unsaved rules, which stores nothing. */
  'rules:try': [...STAFF, 'VALIDATION-USER', 'CHAT-USER', 'TENANT-USER', 'POLICY-REVIEWER'],
  'validate:taskless': STAFF,
  'feedback:write': [...STAFF, 'VALIDATION-USER', 'CHAT-USER', 'TENANT-USER'],
  'usage:read': [...ADMINS, 'ORG-AUDITOR', 'TENANT-USER'],
  chat: [...STAFF, 'CHAT-USER'],
  'documents:share': STAFF,
  'chat-task:read': [...ADMINS, 'ORG-AUDITOR'],
  'chat-task:write': ADMINS,
  'bench:read': [...STAFF, 'ORG-AUDITOR'],
  'bench:write': STAFF,
  'models:read': [...STAFF, 'ORG-AUDITOR'],
  'models:write': STAFF,
  'models:ingest': [...STAFF, 'VALIDATION-USER'],
  'models:endpoint': ADMINS,
  'alerts:read': [...STAFF, 'ORG-AUDITOR', 'POLICY-REVIEWER'],
  'alerts:resolve': STAFF,
  'alerts:write': STAFF,
  'connectors:read': [...STAFF, 'ORG-AUDITOR'],
  'connectors:write': ADMINS,
  'connector-secrets:read': ADMINS,
  'data-planes:read': [...STAFF, 'ORG-AUDITOR'],
  'data-planes:write': [...ORG, 'WORKSPACE-ADMIN'],
  'keys:read': ['ADMIN-KEY', ...ADMINS, 'ORG-AUDITOR'],
  'keys:write': ['ADMIN-KEY', ...ADMINS],
  'plan:read': [...STAFF, 'ORG-AUDITOR'],
  'audit:read': [...ADMINS, 'ORG-AUDITOR'],
  'bindings:read': [...ADMINS, 'ORG-AUDITOR'],
  'bindings:write': ADMINS,
  'project:write': ADMINS,
  'workspace:write': [...ORG, 'WORKSPACE-ADMIN'],
  'users:read': [...ORG, 'ORG-AUDITOR'],
  'users:write': ORG,
  'organisation:write': ORG,
} satisfies Record<string, readonly string[]>;

export type Permission = keyof typeof HOLDERS;
export const PERMISSIONS = Object.keys(HOLDERS) as Permission[];

/** What an operation asks of its caller. No role gives `data-plane`: it takes a worker's credential, which gives nothing else. */
export type Access = Permission | 'public' | 'signed-in' | 'data-plane';

export const isPermission = (access: Access): access is Permission => access in HOLDERS;

/** What a key or a user can be given. */
export const ROLES = [
  'VALIDATION-USER',
  'CHAT-USER',
  'TASK-ADMIN',
  'DEFAULT-RULE-ADMIN',
  'ORG-AUDITOR',
  'ORG-ADMIN',
  'POLICY-REVIEWER',
] as const;
export const BINDABLE_ROLES = [...ROLES, 'WORKSPACE-ADMIN', 'PROJECT-ADMIN'] as const;

/** From the top down. A role that is bound at one holds in those below it. */
export const LEVELS = ['organization', 'workspace', 'project'] as const;
export type Level = (typeof LEVELS)[number];

/** The lowest level at which a role must be bound to give this. */
function levelOf(permission: Permission): Level {
  if (/^(users|organisation):/.test(permission)) return 'organization';
  return permission === 'workspace:write' || permission === 'data-planes:write' ? 'workspace' : 'project';
}

export function rolesWith(permission: Permission): readonly string[] {
  return HOLDERS[permission];
}

export function isChange(permission: Permission): boolean {
  return !/:(read|try)$/.test(permission);
}

export function allows(roles: readonly string[], permission: Permission): boolean {
  return roles.some((role) => rolesWith(permission).includes(role.toUpperCase()));
}

/** `roles` are those that hold in the current project. */
export function mayDo(
  {
    roles,
    organisationRoles = roles,
  }: { readonly roles: readonly string[]; readonly organisationRoles?: readonly string[] | undefined },
  permission: Permission,
): boolean {
  return allows(levelOf(permission) === 'organization' ? organisationRoles : roles, permission);
}

/** Whether these roles give all that another would, if it were bound at this level. */
export function covers(held: readonly string[], role: string, level: Level): boolean {
  return PERMISSIONS.every(
    (each) => LEVELS.indexOf(levelOf(each)) < LEVELS.indexOf(level) || !allows([role], each) || allows(held, each),
  );
}
