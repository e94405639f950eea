import {
  type Connector,
  createConnector,
  createDataset,
  type Dataset,
  deleteConnector,
  deleteDataset,
  getConnectorSecret,
  listConnectors,
  listDatasets,
  type NewConnector,
  type NewDataset,
  previewDataset,
  queueConnectorJob,
  queueDatasetJob,
  scheduleDataset,
  setConnectorSecret,
} from '../../api/connectors/connectors.ts';
import type { ConnectorJobName } from '../../api/connectors/worker.ts';
import { UUID } from '../../api/ids.ts';
import { truthOf } from '../../api/monitoring/model-schema.ts';
import { kindOf } from '../../connectors/registry.ts';
import { InputError, messageOf } from '../../errors/input-error.ts';
import { PREVIEW_ROWS } from '../../sources/findings.ts';
import { readTableName } from '../../sources/table-names.ts';
import {
  addConnector,
  changeConnector,
  findConnectors,
  queueConnectorWork,
  removeConnector,
  requireConnector,
} from '../../store/connectors/connectors.ts';
import { requireAssociated } from '../../store/connectors/data-planes.ts';
import {
  addDataset,
  findDatasets,
  removeDataset,
  requireDataset,
  setSchedule,
  takePreview,
} from '../../store/connectors/datasets.ts';
import { forgetFailures } from '../../store/connectors/pieces.ts';
import { findJobs, moveJob } from '../../store/jobs.ts';
import { requireModel } from '../../store/monitoring/models.ts';
import { atomically, type ScopedStore } from '../../store/store.ts';
import { type Context, route } from '../route.ts';
import { openReader } from './open-reader.ts';
import { permittedFor } from './permitted.ts';

const queue = async (store: ScopedStore, name: ConnectorJobName, subject: Connector | Dataset) => ({
  job_id: await queueConnectorWork(store, name, subject, 'user'),
});

async function validateConnector({ store, outbound }: Context, connector: NewConnector): Promise<void> {
  const { settings, secret, data_plane_id } = connector;
  const kind = kindOf(settings);
  kind.secret?.check(settings, secret);
  // What a worker may use is for its own operator to say.
  if (!data_plane_id) await kind.checkPermitted?.(settings, await permittedFor(store, outbound));
  else if (kind.source.holds === 'inferences')
    throw new InputError('A data plane reads files and tables. The service must reach a guardrail server itself.');
}

/** The rows come as a job's findings, since only a worker can read them. */
async function previewThroughWorker({ store, jobs, signal }: Context, dataset: Dataset) {
  const { job_id } = await atomically(store, (within) => queue(within, 'preview', dataset));
  await (await jobs()).settle({ project: store.project, subject: dataset.id, name: 'preview' }, signal);
  const rows = await atomically(store, (within) => takePreview(within, dataset.id));
  if (rows) return rows;
  const { rows: recent } = await findJobs(store, { subject: dataset.id, sort: 'desc', page: 0, page_size: 100 });
  const job = recent.find(({ id }) => id === job_id);
  if (job?.finished_at === null) await moveJob(store, job_id, 'cancelled');
  throw new InputError(job?.error ?? 'No worker of its data plane has sent the rows. See: handrail data-plane list');
}

async function validateModelDataset(store: ScopedStore, { model_id, join }: NewDataset, syncs: boolean): Promise<void> {
  if (!model_id) {
    if (syncs) throw new InputError('A dataset of files or tables needs a model to feed.');
    return;
  }
  const model = await requireModel(store, model_id);
  if (join && !truthOf(model.details.schema)) throw new InputError('The model has no ground truth column to join to.');
}

function validateInferenceDataset(_: ScopedStore, { model_id, join, location }: NewDataset): void {
  if (model_id || join)
    throw new InputError("A guardrail server's inferences go to the log. They take no model and no join.");
  if (location && !UUID.test(location))
    throw new InputError("On a guardrail server, the location is a task's id. See: handrail connector datasets");
}

function validateFileDataset(store: ScopedStore, dataset: NewDataset, syncs: boolean): Promise<void> {
  if ([dataset.location, dataset.join?.truth_location].some((location) => location?.split('/').includes('..')))
    throw new InputError('A location is inside the connector\'s place, so it has no "..".');
  if (dataset.time_column) throw new InputError('Only a table has a time column. Files are synced as they change.');
  return validateModelDataset(store, dataset, syncs);
}

function validateTableDataset(store: ScopedStore, dataset: NewDataset, syncs: boolean): Promise<void> {
  const { location, join } = dataset;
  for (const name of join ? [location, join.truth_location] : [location]) readTableName(name, { fold: String });
  if (join?.truth_location === location) throw new InputError('The ground truth must be another table or view.');
  return validateModelDataset(store, dataset, syncs);
}

const DATASET_VALIDATORS = {
  files: validateFileDataset,
  tables: validateTableDataset,
  inferences: validateInferenceDataset,
};

async function validateDataset(store: ScopedStore, dataset: NewDataset, syncs: boolean): Promise<void> {
  const { connector } = await requireConnector(store, dataset.connector_id);
  await DATASET_VALIDATORS[kindOf(connector.settings).source.holds](store, dataset, syncs);
}

export const routes = [
  route(listConnectors, async ({ store }) => (await findConnectors(store)).map(({ connector }) => connector)),
  route(createConnector, async (request) => {
    const { store, vault, body } = request;
    await validateConnector(request, body);
    return atomically(store, async (within) => {
      if (body.data_plane_id) await requireAssociated(within, body.data_plane_id);
      return addConnector(within, body, body.secret && vault.seal(body.secret));
    });
  }),
  route(deleteConnector, ({ store, params }) =>
    atomically(store, (within) => removeConnector(within, params.connector_id)),
  ),
  route(getConnectorSecret, async ({ store, vault, params }) => {
    const { sealed } = await requireConnector(store, params.connector_id);
    return { secret: sealed && vault.open(sealed) };
  }),
  route(setConnectorSecret, ({ store, vault, params, body }) =>
    atomically(store, async (within) => {
      const { id, settings } = (await requireConnector(within, params.connector_id)).connector;
      kindOf(settings).secret?.check(settings, body.secret);
      await changeConnector(within, id, { sealed: vault.seal(body.secret), last_check: null });
    }),
  ),
  route(queueConnectorJob, ({ store, params, body }) =>
    atomically(store, async (within) =>
      queue(within, body.kind, (await requireConnector(within, params.connector_id)).connector),
    ),
  ),

  route(listDatasets, ({ store }) => findDatasets(store)),
  route(createDataset, ({ store, body }) =>
    atomically(store, async (within) => {
      await validateDataset(within, body, Boolean(body.every_minutes));
      return addDataset(within, body);
    }),
  ),
  route(scheduleDataset, ({ store, params: { dataset_id: id }, body }) =>
    atomically(store, async (within) => {
      const dataset = await requireDataset(within, id);
      if (body.every_minutes) await validateDataset(within, dataset, true);
      await setSchedule(within, id, body.every_minutes ?? null);
      return requireDataset(within, id);
    }),
  ),
  route(deleteDataset, ({ store, params }) => atomically(store, (within) => removeDataset(within, params.dataset_id))),
  route(queueDatasetJob, ({ store, params: { dataset_id: id }, body }) =>
    atomically(store, async (within) => {
      const dataset = await requireDataset(within, id);
      await validateDataset(within, dataset, body.kind === 'fetch_data');
      if (body.retry_failed) await forgetFailures(within, id);
      return queue(within, body.kind, dataset);
    }),
  ),
  route(previewDataset, async (request) => {
    const dataset = await requireDataset(request.store, request.params.dataset_id);
    const stored = await requireConnector(request.store, dataset.connector_id);
    if (stored.connector.data_plane_id) return previewThroughWorker(request, dataset);
    try {
      const reader = await openReader(stored, request);
      return await reader.preview(dataset, PREVIEW_ROWS);
    } catch (error) {
      // The fault is the connector's, not this service's.
      throw new InputError(messageOf(error));
    }
  }),
];
