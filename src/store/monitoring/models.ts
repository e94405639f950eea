import { sql } from 'kysely';
import type { Health, Model, NewModel } from '../../api/monitoring/models.ts';
import { quoted } from '../../text/clean.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { HIDDEN_NAME, refuseNamesake } from '../names.ts';
import type { ScopedStore } from '../store.ts';

/** What is worked out from a model's data. */
export interface Derived {
  readonly enrichments: Model['enrichments'];
  readonly health?: Health;
  /** Changes with the reference, so that a job can tell when its work is stale. */
  readonly reference?: string;
  /** By attribute: the reference's bin edges and their counts, or its categories and theirs. */
  readonly bins?: readonly { name: string; edges?: number[]; categories?: string[]; counts: number[] }[];
  /** False or absent where the bins were made before a repeated decile got a bin of its own. */
  readonly tiesHaveBins?: boolean;
  readonly referenceAnomaly?: number | undefined;
  readonly importance?: { explained: number; importance: Record<string, number> } | undefined;
}

export interface StoredModel {
  readonly id: string;
  readonly created_at: number;
  readonly details: NewModel;
  readonly derived: Derived;
  readonly endpoint: string | null;
}

type Row = Omit<StoredModel, 'details' | 'derived'> & { details: string; derived: string };
function withoutSecrets(endpoint: string): string {
  const { host, origin, pathname } = new URL(endpoint);
  return host === '' ? endpoint : origin + pathname;
}

const parsed = ({ id, created_at, endpoint, details, derived }: Row): StoredModel => ({
  id,
  created_at,
  endpoint,
  details: JSON.parse(details),
  derived: JSON.parse(derived),
});

export async function requireModel({ db, project }: ScopedStore, id: string): Promise<StoredModel> {
  const row = await db
    .selectFrom('models')
    .selectAll()
    .where('project', '=', project)
    .where('id', '=', id)
    .where('name', '<>', HIDDEN_NAME)
    .executeTakeFirst();
  if (!row) throw missing('Model', id);
  return parsed(row);
}

export async function findModels({ db, project }: ScopedStore): Promise<Model[]> {
  const total = (reference: number) =>
    sql<number>`(select cast(coalesce(sum(length), 0) as bigint) from model_segments where model_id = models.id and reference = ${reference})`;
  const latest = sql<
    number | null
  >`(select max(last_at) from model_segments where model_id = models.id and reference = 0)`;
  const found = db
    .selectFrom('models')
    .selectAll()
    .select([total(1).as('reference_rows'), total(0).as('inference_count'), latest.as('last_inference_at')]);
  const models = (
    await found.where('project', '=', project).where('name', '<>', HIDDEN_NAME).orderBy('id', 'desc').execute()
  ).map((row) => ({
    ...row,
    ...parsed(row),
  }));
  return models.map(
    ({ id, created_at, details, derived, endpoint, reference_rows, inference_count, last_inference_at }) => ({
      id,
      ...details,
      tags: details.tags ?? [],
      created_at,
      status: reference_rows > 0 ? 'ready' : 'pending',
      reference_rows,
      inference_count,
      last_inference_at,
      models_in_group: details.group ? models.filter((other) => other.details.group === details.group).length : 1,
      health: derived.health ?? { accuracy: null, ingestion: null, drift: null },
      enrichments: derived.enrichments,
      endpoint: endpoint && withoutSecrets(endpoint),
    }),
  );
}

// These change a model, and are called inside a write.

/** It stays hidden until it is saved. */
export async function addHiddenModel(
  store: ScopedStore,
  id: string,
  details: NewModel,
  derived: Derived,
): Promise<StoredModel> {
  const model = { id, created_at: Date.now(), details, derived, endpoint: null };
  await refuseNamesake(store, 'models', details.name, model.id);
  await store.db
    .insertInto('models')
    .values({
      ...model,
      project: store.project,
      name: HIDDEN_NAME,
      details: JSON.stringify(details),
      derived: JSON.stringify(derived),
    })
    .execute();
  return model;
}

export async function addModel(store: ScopedStore, details: NewModel, derived: Derived): Promise<StoredModel> {
  const model = await addHiddenModel(store, newId(), details, derived);
  await saveModel(store, model);
  return model;
}

export async function saveModel(store: ScopedStore, { id, details, derived, endpoint }: StoredModel): Promise<void> {
  await refuseNamesake(store, 'models', details.name, id);
  await store.db
    .updateTable('models')
    .set({ name: details.name, details: JSON.stringify(details), derived: JSON.stringify(derived), endpoint })
    .where('id', '=', id)
    .execute();
}

export async function hideModel(store: ScopedStore, id: string): Promise<void> {
  await requireModel(store, id);
  const feeding = await store.db
    .selectFrom('datasets')
    .select('name')
    .where('definition', 'like', `%"model_id":"${id}"%`)
    .executeTakeFirst();
  if (feeding) throw conflict(`The dataset ${quoted(feeding.name)} feeds it. Remove that first.`);
  await store.db.updateTable('models').set({ name: HIDDEN_NAME }).where('id', '=', id).execute();
  await store.db.deleteFrom('insights').where('model_id', '=', id).execute();
  for (const table of ['jobs', 'alert_rules', 'alerts'] as const)
    await store.db.deleteFrom(table).where('subject', '=', id).execute();
}
