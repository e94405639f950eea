import * as z from 'zod';
import { name, paging, uuid } from '../fields.ts';
import { OWN_PREFIX, operation, PROJECT_HEADER } from '../operation.ts';

export const placeName = name
  .trim()
  .min(1)
  .max(100)
  .regex(/^[^/]*$/, 'must not hold a slash');

const Place = z.object({ id: z.string(), name: z.string(), created_at: z.int(), roles: z.array(z.string()) });
export type Place = z.output<typeof Place>;

const Project = Place.extend({
  workspace_id: z.string(),
  workspace_name: z.string(),
  organisation_id: z.string(),
  organisation_name: z.string(),
});
export type Project = z.output<typeof Project>;

const AuditEntry = z.object({
  id: z.string(),
  created_at: z.int(),
  actor: z.string(),
  kind: z.string(),
  target_id: z.string(),
  target_name: z.string(),
  project_name: z.string().nullable(),
  action: z.enum(['created', 'changed', 'deleted']),
  before: z.record(z.string(), z.unknown()).nullable(),
  after: z.record(z.string(), z.unknown()).nullable(),
});
export type AuditEntry = z.output<typeof AuditEntry>;

export const AUDITED = [
  'task',
  'rule',
  'api_key',
  'role_binding',
  'alert_rule',
  'member',
  'group',
  'organisation',
  'workspace',
  'project',
  'plan_request',
  'prune',
  'gateway',
  'channel',
  'alert',
  'data_plane',
] as const;
export type Audited = (typeof AUDITED)[number];
const AuditQuery = z.object({
  kind: z.enum(AUDITED).optional(),
  actor: name.optional(),
  start_time: z.int().optional(),
  end_time: z.int().optional(),
  ...paging,
});
export type AuditQuery = z.output<typeof AuditQuery>;

// What is 'signed-in' here is checked against the place that it names, which need not be the current one.
const reading = { method: 'GET', access: 'signed-in', effect: 'read' } as const;
const body = z.object({ name: placeName });
const creating = {
  method: 'POST',
  effect: 'write',
  body,
  response: z.object({ id: z.string(), name: z.string() }),
} as const;
const one = {
  path: `${OWN_PREFIX}/places/{place_id}`,
  params: z.object({ place_id: uuid }),
  access: 'signed-in',
  effect: 'idempotent',
  status: 204,
} as const;

export const listProjects = operation({
  ...reading,
  id: 'listProjects',
  summary: 'The projects that the caller can choose, in every organisation',
  path: `${OWN_PREFIX}/projects`,
  headers: z.object({ [PROJECT_HEADER]: z.string().optional() }),
  response: z.array(Project),
});

export const listWorkspaces = operation({
  ...reading,
  id: 'listWorkspaces',
  summary: "The current organisation's workspaces in which the caller has a role",
  path: `${OWN_PREFIX}/workspaces`,
  response: z.array(Place),
});

export const createOrganisation = operation({
  ...creating,
  id: 'createOrganisation',
  summary: 'Create an organisation. Only the operator may.',
  path: `${OWN_PREFIX}/organisations`,
  access: 'organisation:write',
});

export const createWorkspace = operation({
  ...creating,
  id: 'createWorkspace',
  summary: 'Create a workspace',
  path: `${OWN_PREFIX}/workspaces`,
  access: 'organisation:write',
});

export const createProject = operation({
  ...creating,
  id: 'createProject',
  summary: 'Create a project, by default in the current workspace',
  path: `${OWN_PREFIX}/projects`,
  access: 'signed-in',
  body: body.extend({ workspace_id: uuid.optional() }),
});

export const renamePlace = operation({
  ...one,
  id: 'renamePlace',
  summary: 'Rename the current organisation, or one of its workspaces or projects',
  method: 'PATCH',
  body,
});

export const deletePlace = operation({
  ...one,
  id: 'deletePlace',
  summary: 'Delete an organisation, a workspace or a project that holds no data',
  method: 'DELETE',
});

export const listAudit = operation({
  ...reading,
  id: 'listAudit',
  summary: 'Who changed what, newest first',
  path: `${OWN_PREFIX}/audit`,
  access: 'audit:read',
  query: AuditQuery,
  response: z.object({ count: z.int(), entries: z.array(AuditEntry) }),
});

export const getPlanUsage = operation({
  ...reading,
  id: 'getPlanUsage',
  summary: "The organisation's usage, against limits that are only shown",
  path: `${OWN_PREFIX}/plan`,
  access: 'plan:read',
  response: z.array(z.object({ id: z.enum(['models', 'users', 'inferences']), used: z.int(), limit: z.int() })),
});

export const requestPlanChange = operation({
  id: 'requestPlanChange',
  summary: "Ask the organisation's admins for a change of plan",
  method: 'POST',
  path: `${OWN_PREFIX}/plan/requests`,
  access: 'plan:read',
  effect: 'write',
  body: z.object({ message: name.trim().min(1) }),
  response: z.object({ mailed: z.int() }),
});
