import {
  associateDataPlane,
  createDataPlane,
  deleteDataPlane,
  dissociateDataPlane,
  listDataPlanes,
  regenerateDataPlane,
} from '../../api/connectors/data-planes.ts';
import { allows } from '../../api/permissions.ts';
import { requirePlace, type StoredPlace } from '../../store/account/places.ts';
import {
  addDataPlane,
  findDataPlanes,
  removeDataPlane,
  replaceCredential,
  requireDataPlane,
  setAssociation,
} from '../../store/connectors/data-planes.ts';
import { missing } from '../../store/errors.ts';
import { atomically, type ScopedStore } from '../../store/store.ts';
import { type Caller, requireAt, rolesIn } from '../identity/caller.ts';
import { hashOf, newSecret } from '../identity/keys.ts';
import { type Context, route } from '../route.ts';

const workspaceOf = (store: ScopedStore, { projectAccess }: Caller) =>
  requirePlace(store, projectAccess?.project.workspace_id ?? '');

/** A data plane belongs to a workspace, so a role in one of its projects is not enough to change it. */
function changing<T>({ store, caller }: Context, change: (within: ScopedStore, workspace: StoredPlace) => Promise<T>) {
  return atomically(store, async (within) => {
    const workspace = await workspaceOf(within, caller);
    requireAt(caller, workspace, 'data-planes:write');
    return change(within, workspace);
  });
}

function associating(request: Context & { params: { data_plane_id: string; project_id: string } }, wanted: boolean) {
  const { data_plane_id, project_id } = request.params;
  return changing(request, async (within, workspace) => {
    const plane = await requireDataPlane(within, workspace.id, data_plane_id);
    const { key, chain } = await requirePlace(within, project_id);
    if (key === undefined || chain[1] !== workspace.id) throw missing("The workspace's project", project_id);
    return setAssociation(within, plane, key, wanted);
  });
}

export const routes = [
  route(listDataPlanes, async ({ store, caller }) => {
    const workspace = await workspaceOf(store, caller);
    const planes = await findDataPlanes(store, workspace.id);
    if (allows(rolesIn(caller, workspace), 'data-planes:read')) return planes;
    return planes
      .map((plane) => ({
        ...plane,
        projects: plane.projects.filter(({ id }) => id === caller.projectAccess?.project.id),
      }))
      .filter(({ projects }) => projects.length > 0);
  }),
  route(createDataPlane, (request) =>
    changing(request, async (within, workspace) => {
      const secret = newSecret();
      return { ...(await addDataPlane(within, workspace.id, request.body.name, hashOf(secret))), secret };
    }),
  ),
  route(regenerateDataPlane, (request) =>
    changing(request, async (within, workspace) => {
      const plane = await requireDataPlane(within, workspace.id, request.params.data_plane_id);
      const secret = newSecret();
      await replaceCredential(within, plane, hashOf(secret));
      return { ...plane, online: false, secret };
    }),
  ),
  route(deleteDataPlane, (request) =>
    changing(request, async (within, workspace) =>
      removeDataPlane(within, await requireDataPlane(within, workspace.id, request.params.data_plane_id)),
    ),
  ),
  route(associateDataPlane, (request) => associating(request, true)),
  route(dissociateDataPlane, (request) => associating(request, false)),
];
