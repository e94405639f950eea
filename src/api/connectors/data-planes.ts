import * as z from 'zod';
import { name, uuid } from '../fields.ts';
import { OWN_PREFIX, operation } from '../operation.ts';

const DataPlane = z.object({
  id: z.string(),
  name: z.string(),
  workspace_id: z.string(),
  /** The projects whose connectors may use it. */
  projects: z.array(z.object({ id: z.string(), name: z.string() })),
  /** Whether a worker is asking for its jobs. */
  online: z.boolean(),
  seen_at: z.int().nullable(),
  created_at: z.int(),
});
export type DataPlane = z.output<typeof DataPlane>;

const WithSecret = DataPlane.extend({ secret: z.string() });

const PLANES = `${OWN_PREFIX}/data-planes`;
const changing = { access: 'data-planes:write', params: z.object({ data_plane_id: uuid }) } as const;
const association = {
  ...changing,
  path: `${PLANES}/{data_plane_id}/projects/{project_id}`,
  params: changing.params.extend({ project_id: uuid }),
  effect: 'idempotent',
  response: DataPlane,
} as const;

export const listDataPlanes = operation({
  id: 'listDataPlanes',
  summary: "List the workspace's data planes, or for a role in the project alone those that it may use",
  method: 'GET',
  path: PLANES,
  access: 'data-planes:read',
  effect: 'read',
  response: z.array(DataPlane),
});

export const createDataPlane = operation({
  id: 'createDataPlane',
  summary: 'Create a data plane in the workspace, associated with the current project',
  method: 'POST',
  path: PLANES,
  access: 'data-planes:write',
  effect: 'write',
  body: z.object({ name: name.trim().min(1) }),
  response: WithSecret,
});

export const regenerateDataPlane = operation({
  ...changing,
  id: 'regenerateDataPlane',
  summary: "Replace a data plane's credential. The old one ends at once.",
  method: 'POST',
  path: `${PLANES}/{data_plane_id}/credential`,
  effect: 'write',
  response: WithSecret,
});

export const deleteDataPlane = operation({
  ...changing,
  id: 'deleteDataPlane',
  summary: 'Delete a data plane that no connector uses',
  method: 'DELETE',
  path: `${PLANES}/{data_plane_id}`,
  effect: 'idempotent',
  status: 204,
});

export const associateDataPlane = operation({
  ...association,
  id: 'associateDataPlane',
  summary: 'Let a project of the workspace use a data plane',
  method: 'PUT',
});

export const dissociateDataPlane = operation({
  ...association,
  id: 'dissociateDataPlane',
  summary: 'Take a data plane from a project that has no connector on it',
  method: 'DELETE',
});
