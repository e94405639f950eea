import { listProjects } from '../../api/account/organisations.ts';
import {
  associateDataPlane,
  createDataPlane,
  type DataPlane,
  deleteDataPlane,
  dissociateDataPlane,
  listDataPlanes,
  regenerateDataPlane,
} from '../../api/connectors/data-planes.ts';
import { callOffered, requireOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { t } from '../../text/translate.ts';
import { pick } from '../../workflows/naming.ts';
import { NAME_INPUT } from '../inputs.ts';
import { column, removal, type Sheet, withInputs } from '../sheet.ts';

const permission = 'data-planes:write';
const PROJECT_INPUTS = { projectName: { label: 'Project', argument: true, required: true } } as const;

export function allDataPlanes(client: Client, signal?: AbortSignal): Promise<DataPlane[]> {
  return callOffered(client, listDataPlanes, 'data planes', signal);
}

async function projectsBeside(client: Client, plane: DataPlane) {
  return (await client.call(listProjects, {})).filter(({ workspace_id }) => workspace_id === plane.workspace_id);
}

const namesOf = (projects: readonly { name: string }[]) => projects.map(({ name }) => name);

export const DATA_PLANES: Sheet<DataPlane> = {
  noun: 'data-plane',
  summary: 'List the data planes',
  empty: 'No data planes yet. One reads data that the service cannot reach',
  everyMs: 5000,
  columns: [
    column('name', 'Name', 16),
    {
      name: 'worker',
      title: 'Worker',
      width: 12,
      translated: true,
      value: ({ online }) => (online ? 'online' : 'offline'),
    },
    {
      name: 'projects',
      title: 'Projects',
      width: 16,
      grows: true,
      value: ({ projects }) => namesOf(projects).join(', '),
    },
    column('seen_at', 'Last seen', 13, { kind: 'time' }),
  ],
  list: (client, _, signal) => allDataPlanes(client, signal),
  actions: [
    withInputs({
      verb: 'create',
      summary: "Create a data plane, and show its worker's secret",
      example: 'on-premises > secret.txt',
      permission,
      key: 'add',
      needsNoRow: true,
      inputs: { name: NAME_INPUT },
      async run({ client, values: { name } }) {
        await requireOffered(client, listDataPlanes, 'data planes');
        const data = await client.call(createDataPlane, { body: { name } });
        return { data, secret: data.secret, message: t('Created {{name}}', { name: data.name }) };
      },
    }),
    {
      verb: 'regenerate',
      summary: 'Replace the secret',
      example: 'on-premises --yes',
      permission,
      question: 'Replace the secret of {{name}}? Its workers stop until they have the new one.',
      async run({ client, row }) {
        const data = await client.call(regenerateDataPlane, { params: { data_plane_id: row.id } });
        return { data, secret: data.secret, message: t('Changed {{name}}', { name: row.name }) };
      },
    },
    withInputs({
      verb: 'associate',
      summary: 'Let a project use it',
      example: 'on-premises fraud',
      permission,
      key: 'edit',
      inputs: PROJECT_INPUTS,
      async choices(client, row) {
        const projectName = namesOf(await projectsBeside(client, row));
        return () => ({ projectName });
      },
      async run({ client, row, values }) {
        const project = pick(
          'project',
          values.projectName,
          await projectsBeside(client, row),
          'See: handrail project list',
        );
        const params = { data_plane_id: row.id, project_id: project.id };
        return {
          data: await client.call(associateDataPlane, { params }),
          message: t('Changed {{name}}', { name: row.name }),
        };
      },
    }),
    withInputs({
      verb: 'dissociate',
      summary: 'Take it from a project',
      example: 'on-premises fraud',
      permission,
      inputs: PROJECT_INPUTS,
      applies: ({ projects }) => projects.length > 0,
      choices: async (_, row) => () => ({ projectName: namesOf(row.projects) }),
      async run({ client, row, values }) {
        const project = pick('project', values.projectName, row.projects, 'See: handrail data-plane list');
        const params = { data_plane_id: row.id, project_id: project.id };
        return {
          data: await client.call(dissociateDataPlane, { params }),
          message: t('Changed {{name}}', { name: row.name }),
        };
      },
    }),
    removal(
      { verb: 'delete', summary: 'Delete the data plane', example: 'on-premises --yes', permission },
      ({ client, row }) => client.call(deleteDataPlane, { params: { data_plane_id: row.id } }),
    ),
  ],
};
