import { newId } from './ids.ts';
import type { ScopedStore } from './store.ts';

/** Notes a change. Call it inside the write that makes it, with null for the side on which the thing does not exist. */
export async function audit(
  { db, organisation, project, actor }: Pick<ScopedStore, 'db' | 'organisation' | 'project' | 'actor'>,
  kind: string,
  { id, name }: { readonly id: string; readonly name: string },
  before: object | null,
  after: object | null,
): Promise<void> {
  const [old, now] = [JSON.stringify(before), JSON.stringify(after)];
  if (old === now) return;
  await db
    .insertInto('audit_entries')
    .values({
      id: newId(),
      organisation_id: organisation,
      project,
      created_at: Date.now(),
      actor,
      kind,
      target_id: id,
      target_name: name,
      before_change: old,
      after_change: now,
    })
    .execute();
}
