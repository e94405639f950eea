import { newRun } from '../bench/runs.ts';
import { newCases, newSuite } from '../bench/suites.ts';
import { THE_DOCUMENTS } from '../chat/documents.ts';
import { THE_LOG } from '../inferences/removal.ts';
import { modelData } from '../monitoring/removal.ts';
import type { Store } from '../store.ts';
import { isAbandoned } from './lease.ts';
import { type Subject, takeOver } from './long-write.ts';

/** By the first word of a subject's name. The second is an id. */
const SUBJECTS: Record<string, (id: string) => Subject> = {
  log: () => THE_LOG,
  documents: () => THE_DOCUMENTS,
  model: modelData,
  suite: newSuite,
  cases: newCases,
  run: newRun,
};

/** Cleans up after every long write whose process has died. */
export async function cleanUpAbandoned(store: Store): Promise<void> {
  const leases = await store.db
    .selectFrom('long_writes')
    .innerJoin('projects', 'projects.key', 'long_writes.project')
    .select(['subject', 'holder', 'leased_until', 'project', 'organisation_id as organisation'])
    .execute();
  for (const lease of leases.filter(isAbandoned)) {
    const [kind = '', id = ''] = lease.subject.split(' ');
    const subject = SUBJECTS[kind]?.(id);
    if (subject) await takeOver(store.within(lease), subject);
  }
}
