import type { BatchOutcome } from '../../api/batches.ts';
import type { CaseResult, NewRun, Run, Summary } from '../../api/bench/bench.ts';
import { quoted } from '../../text/clean.ts';
import { conflict, missing } from '../errors.ts';
import { insertRows } from '../insert-rows.ts';
import type { Publish, Subject } from '../long-writes/long-write.ts';
import { type Slices, sliceByTime } from '../long-writes/slices.ts';
import { HIDDEN_NAME } from '../names.ts';
import { packed, unpacked } from '../packed.ts';
import type { ScopedStore } from '../store.ts';

// The caller has found the suite in its scope, and a run is reached only through its suite.

export async function runsOf({ db }: ScopedStore, suiteId: string): Promise<Run[]> {
  const runs = db
    .selectFrom('runs')
    .select(['id', 'suite_id', 'name', 'model_name', 'prompt_template', 'system_prompt', 'created_at', 'summary']);
  const rows = await runs
    .where('suite_id', '=', suiteId)
    .where('name', '<>', HIDDEN_NAME)
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
  return rows.map(({ summary, ...run }) => ({ ...run, ...JSON.parse(summary) }));
}

/** Every score of a run in one piece, so that comparing reads no rows. NaN is an invalid case, or one that came after the run. */
export async function scoresOf({ db }: ScopedStore, runId: string, cases: number): Promise<Float64Array> {
  const run = await db.selectFrom('runs').select('scores').where('id', '=', runId).executeTakeFirst();
  if (!run) throw missing('Run', runId);
  const scores = new Float64Array(cases).fill(Number.NaN);
  scores.set(unpacked(run.scores).subarray(0, cases));
  return scores;
}

/** A run while it is being stored. */
export const newRun = (id: string): Subject => ({
  name: `run ${id}`,
  async cleanUp(slices, published) {
    if (!published) await slices.write(({ db }) => db.deleteFrom('runs').where('id', '=', id).execute());
  },
});

async function refuseRunNamesake({ db }: ScopedStore, { suite_id, name }: NewRun): Promise<void> {
  const namesakes = db.selectFrom('runs').select('id').where('suite_id', '=', suite_id).where('name', '=', name);
  if (await namesakes.executeTakeFirst()) throw conflict(`The suite already has a run named ${quoted(name)}.`);
}

/** Gives the write that publishes the run. `finish` is asked once every result has gone by. */
export async function stageRun(
  slices: Slices,
  id: string,
  run: NewRun,
  chunks: AsyncIterable<readonly CaseResult[]>,
  finish: () => { summary: Summary; scores: Float64Array },
): Promise<Publish<BatchOutcome>> {
  const {
    suite_id,
    name,
    model_name = null,
    prompt_template = null,
    system_prompt = null,
    created_at = Date.now(),
  } = run;
  await refuseRunNamesake(slices.store, run);
  const hidden = { id, suite_id, name: HIDDEN_NAME, model_name, prompt_template, system_prompt, created_at };
  await slices.write(({ db }) =>
    db
      .insertInto('runs')
      .values({ ...hidden, summary: '', scores: Buffer.alloc(1) })
      .execute(),
  );
  let added = 0;
  const store = sliceByTime<CaseResult>(slices, ({ db }, results) => {
    const rows = results.map(({ output, score, label = null, reason = null }) => ({
      run_id: id,
      number: added++,
      output,
      score,
      label,
      reason,
    }));
    return insertRows(db, 'run_results', rows);
  });
  for await (const results of chunks) await store(results);
  const { summary, scores } = finish();
  return async (within) => {
    await refuseRunNamesake(within, run);
    await within.db
      .updateTable('runs')
      .set({ name, summary: JSON.stringify(summary), scores: packed(scores) })
      .where('id', '=', id)
      .execute();
    return { added, skipped: 0, id };
  };
}

export function removeRun({ write }: ScopedStore, suiteId: string, id: string): Promise<void> {
  return write(async ({ db }) => {
    const { numDeletedRows } = await db
      .deleteFrom('runs')
      .where('id', '=', id)
      .where('suite_id', '=', suiteId)
      .executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw missing('Run', id);
  });
}
