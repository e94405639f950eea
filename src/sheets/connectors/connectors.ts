import {
  type Connector,
  createConnector,
  deleteConnector,
  getConnectorSecret,
  listConnectors,
  queueConnectorJob,
  setConnectorSecret,
} from '../../api/connectors/connectors.ts';
import { callOffered, requireOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { CONNECTOR_KINDS, type ConnectorSettings, kindOf } from '../../connectors/registry.ts';
import { InputError } from '../../errors/input-error.ts';
import { alternatives, t } from '../../text/translate.ts';
import { pick } from '../../workflows/naming.ts';
import { type AnyValues, type Inputs, NAME_INPUT, type Texts, textOf } from '../inputs.ts';
import { type ActionContext, column, removal, type Sheet, withInputs } from '../sheet.ts';
import { allDataPlanes } from './data-planes.ts';
import { failureOf } from './jobs.ts';

const SECRET = {
  label: 'Secret',
  hint: 'a key or a token',
  kind: 'secret',
  manyLines: true,
  environmentVariable: 'HANDRAIL_CONNECTOR_SECRET',
} as const;
const KEY_FILE = {
  label: 'Key file',
  hint: "a service account's JSON key, or a private key, on this machine",
} as const;

const chosenKinds = (texts: Texts) => CONNECTOR_KINDS.filter(({ mainInput }) => texts[mainInput]);
const takesKeyFile = (texts: Texts) => chosenKinds(texts).some(({ secret }) => secret?.isFile);
const needsSecret = (texts: Texts) =>
  !texts.keyFile && chosenKinds(texts).some(({ secret }) => secret && texts[secret.askedWith]);

/** Every kind's main input comes first. Once one is given, the others make way for that kind's own inputs. */
const KIND_INPUTS: Inputs = Object.fromEntries([
  ...CONNECTOR_KINDS.map(({ inputs, mainInput }) => {
    const when = (texts: Texts) => Boolean(texts[mainInput]) || chosenKinds(texts).length === 0;
    return [mainInput, { ...inputs[mainInput], when }];
  }),
  ...CONNECTOR_KINDS.flatMap(({ inputs, mainInput }) =>
    Object.entries(inputs)
      .filter(([id]) => id !== mainInput)
      .map(([id, input]) => [
        id,
        { ...input, when: (texts: Texts) => chosenKinds(texts).some((kind) => id in kind.inputs) },
      ]),
  ),
]);

async function secretIn({ keyFile, secret }: { keyFile?: string | undefined; secret?: string | undefined }) {
  if (!keyFile) return secret?.trim();
  const { readText } = await import('../../formats/source.ts');
  return (await readText(keyFile, { signal: new AbortController().signal })).trim();
}

export function allConnectors(client: Client, signal?: AbortSignal): Promise<Connector[]> {
  return callOffered(client, listConnectors, 'connectors', signal);
}

function settingsIn(client: Client, values: AnyValues): ConnectorSettings {
  const texts = Object.fromEntries(
    Object.entries(KIND_INPUTS).map(([id, input]) => [id, textOf(input, values[id]) ?? '']),
  );
  const [kind, another] = chosenKinds(texts);
  if (kind && !another) return kind.settingsFrom(texts, client.embedded);
  const names = alternatives(CONNECTOR_KINDS.map(({ inputs, mainInput }) => t(inputs[mainInput]?.label ?? '')));
  throw new InputError(t('Give one of: {{names}}.', { names }));
}

function unusedAmong(values: AnyValues, settings: ConnectorSettings): string[] {
  return Object.entries(KIND_INPUTS)
    .filter(([id]) => values[id] && !(id in kindOf(settings).inputs))
    .map(([, { label }]) => t('This kind of connector has no use for: {{field}}.', { field: t(label) }));
}

async function runJob(
  kind: 'connector_check' | 'list_datasets',
  { client, row: { id }, signal }: ActionContext<Connector>,
) {
  const failure = await failureOf(
    client,
    id,
    await client.call(queueConnectorJob, { params: { connector_id: id }, body: { kind } }),
    signal,
  );
  return { failure, connector: (await allConnectors(client)).find((each) => each.id === id) };
}

export const CONNECTORS: Sheet<Connector> = {
  noun: 'connector',
  summary: 'List the connectors',
  empty: 'No connectors yet',
  columns: [
    column('name', 'Name', 14),
    { name: 'kind', title: 'Type', width: 10, value: ({ settings }) => settings.kind },
    {
      name: 'place',
      title: 'Location',
      width: 20,
      grows: true,
      value: ({ settings }) => kindOf(settings).location(settings),
    },
    { name: 'check', title: 'Last check', width: 12, translated: true, value: ({ last_check }) => last_check?.outcome },
    { name: 'reason', title: 'Error', value: ({ last_check }) => last_check?.reason },
    column('data_plane_name', 'Data plane'),
  ],
  list: (client, _, signal) => allConnectors(client, signal),
  actions: [
    withInputs({
      verb: 'add',
      summary: 'Add a connector',
      example: 'drop --folder /srv/predictions',
      permission: 'connectors:write',
      key: 'add',
      needsNoRow: true,
      inputs: {
        name: { ...NAME_INPUT, hint: 'then fill in one of the kinds below' },
        ...KIND_INPUTS,
        keyFile: { ...KEY_FILE, when: takesKeyFile },
        secret: { ...SECRET, when: needsSecret },
        dataPlane: {
          label: 'Data plane',
          hint: 'whose worker reads it, if the service cannot',
          when: (texts: Texts) => chosenKinds(texts).some(({ source }) => source.holds !== 'inferences'),
        },
      },
      async choices(client) {
        const dataPlane = ['', ...(await allDataPlanes(client)).map(({ name }) => name)];
        return () => ({ dataPlane });
      },
      async run({ client, values }) {
        await requireOffered(client, listConnectors, 'connectors');
        const plane = values.dataPlane
          ? pick('data plane', values.dataPlane, await allDataPlanes(client), 'See: handrail data-plane list')
          : undefined;
        const data = await client.call(createConnector, {
          body: {
            name: values.name,
            settings: settingsIn(client, values),
            secret: (await secretIn(values)) || undefined,
            data_plane_id: plane?.id,
          },
        });
        return {
          data,
          message: t('Created {{name}}', { name: data.name }),
          warnings: unusedAmong(values, data.settings),
        };
      },
    }),
    {
      verb: 'check',
      summary: 'Check the connector',
      example: 'drop',
      permission: 'connectors:write',
      key: 'run',
      async run(context) {
        const { failure, connector } = await runJob('connector_check', context);
        return { failure, data: connector?.last_check, message: t('Reached {{name}}', { name: context.row.name }) };
      },
    },
    {
      verb: 'datasets',
      summary: 'List the datasets that it offers',
      example: 'drop',
      permission: 'connectors:write',
      key: 'open',
      async run(context) {
        const { failure, connector } = await runJob('list_datasets', context);
        return failure ? { failure } : { data: connector?.available, table: connector?.available };
      },
    },
    {
      verb: 'secret',
      summary: 'Show the secret',
      example: 'lake',
      permission: 'connector-secrets:read',
      readOnly: true,
      applies: ({ has_secret }) => has_secret,
      async run({ client, row }) {
        const data = await client.call(getConnectorSecret, { params: { connector_id: row.id } });
        return { data, secret: data.secret };
      },
    },
    withInputs({
      verb: 'set-secret',
      summary: 'Replace the secret',
      example: 'lake < secret.txt',
      permission: 'connectors:write',
      key: 'edit',
      inputs: { keyFile: KEY_FILE, secret: { ...SECRET, when: ({ keyFile }: Texts) => !keyFile } },
      applies: ({ settings }) => kindOf(settings).secret !== null,
      async run({ client, row, values }) {
        await client.call(setConnectorSecret, {
          params: { connector_id: row.id },
          body: { secret: (await secretIn(values)) ?? '' },
        });
        return { message: t('Changed {{name}}', { name: row.name }) };
      },
    }),
    removal(
      { verb: 'remove', summary: 'Remove the connector', example: 'drop --yes', permission: 'connectors:write' },
      ({ client, row }) => client.call(deleteConnector, { params: { connector_id: row.id } }),
    ),
  ],
};
