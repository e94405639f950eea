import type { BatchOutcome } from '../../api/batches.ts';
import type { CaseRow, NewSuite, Suite, TestCase } from '../../api/bench/bench.ts';
import { INVALID, INVALID_SCORE } from '../../api/bench/scorers.ts';
import { quoted } from '../../text/clean.ts';
import { conflict, missing } from '../errors.ts';
import { newId } from '../ids.ts';
import { insertRows } from '../insert-rows.ts';
import type { LongWrite, Publish, Subject } from '../long-writes/long-write.ts';
import { type Slices, sliceByTime } from '../long-writes/slices.ts';
import { HIDDEN_NAME, refuseNamesake } from '../names.ts';
import { groupBy } from '../paging.ts';
import type { ScopedStore } from '../store.ts';

export async function findSuites({ db, project }: ScopedStore, id?: string): Promise<Suite[]> {
  const rows = await db
    .selectFrom('suites')
    .selectAll()
    .select((suite) => {
      const runs = suite
        .selectFrom('runs')
        .whereRef('suite_id', '=', 'suites.id')
        .where('runs.name', '<>', HIDDEN_NAME);
      return [
        runs.select((run) => run.fn.countAll<number>().as('n')).as('runs'),
        runs.select((run) => run.fn.max('runs.created_at').as('n')).as('last'),
      ];
    })
    .where('project', '=', project)
    .where('name', '<>', HIDDEN_NAME)
    .$if(id !== undefined, (query) => query.where('id', '=', id ?? ''))
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    description: row.description,
    scoring_method: JSON.parse(row.scoring_method),
    created_at: row.created_at,
    num_test_cases: row.cases,
    num_runs: row.runs ?? 0,
    last_run_time: row.last,
  }));
}

export async function requireSuite(store: ScopedStore, id: string): Promise<Suite> {
  const [suite] = await findSuites(store, id);
  if (!suite) throw missing('Suite', id);
  return suite;
}

/** A suite while it is being stored. */
export const newSuite = (id: string): Subject => ({
  name: `suite ${id}`,
  async cleanUp(slices, published) {
    if (!published) await slices.write(({ db }) => db.deleteFrom('suites').where('id', '=', id).execute());
  },
});

/** Stores cases from a number on, and gives their count. They show once the suite counts them. */
async function stageCases(
  slices: Slices,
  suite_id: string,
  first: number,
  chunks: AsyncIterable<readonly TestCase[]>,
): Promise<number> {
  let added = 0;
  const store = sliceByTime<TestCase>(slices, ({ db }, cases) => {
    const rows = cases.map(({ id = null, input, reference_output = null, context = null, unit_test = null }) => ({
      suite_id,
      number: first + added++,
      case_id: id,
      input,
      reference_output,
      context,
      unit_test,
    }));
    return insertRows(db, 'suite_cases', rows);
  });
  for await (const cases of chunks) await store(cases);
  return added;
}

/** A suite while cases are being added to it. */
export const newCases = (id: string): Subject => ({
  name: `cases ${id}`,
  async cleanUp(slices) {
    await slices.write(({ db, project }) => {
      const counted = db.selectFrom('suites').select('cases').where('id', '=', id).where('project', '=', project);
      return db.deleteFrom('suite_cases').where('suite_id', '=', id).where('number', '>=', counted).execute();
    });
  },
});

/** Adds cases after a suite's last. */
export async function stageMoreCases(
  slices: Slices,
  suite: Suite,
  chunks: AsyncIterable<readonly TestCase[]>,
): Promise<Publish<BatchOutcome>> {
  const { id, num_test_cases } = suite;
  const added = await stageCases(slices, id, num_test_cases, chunks);
  const repeated = await slices.store.scans
    .selectFrom('suite_cases')
    .select('case_id')
    .where('suite_id', '=', id)
    .where('case_id', 'is not', null)
    .groupBy('case_id')
    .having((group) => group(group.fn.countAll(), '>', 1))
    .limit(1)
    .executeTakeFirst();
  if (repeated)
    throw conflict(`The suite already has a case with the id ${quoted(repeated.case_id ?? '')}. Nothing was added.`);
  return async ({ db }) => {
    await db
      .updateTable('suites')
      .set({ cases: num_test_cases + added })
      .where('id', '=', id)
      .execute();
    return { added, skipped: 0, id };
  };
}

export function addSuite(suite: NewSuite, chunks: AsyncIterable<readonly TestCase[]>): LongWrite<BatchOutcome> {
  const { name, description = null, scoring_method, created_at = Date.now() } = suite;
  const id = newId();

  async function stage(slices: Slices): Promise<Publish<BatchOutcome>> {
    await refuseNamesake(slices.store, 'suites', name);
    const hidden = {
      id,
      name: HIDDEN_NAME,
      description,
      scoring_method: JSON.stringify(scoring_method),
      cases: 0,
      created_at,
    };
    await slices.write(({ db, project }) =>
      db
        .insertInto('suites')
        .values({ ...hidden, project })
        .execute(),
    );
    const added = await stageCases(slices, id, 0, chunks);
    if (added === 0) throw conflict('A suite needs at least one case.');
    return async (within) => {
      await refuseNamesake(within, 'suites', name);
      await within.db.updateTable('suites').set({ name, cases: added }).where('id', '=', id).execute();
      return { added, skipped: 0, id };
    };
  }

  return { subject: newSuite(id), stage };
}

export function removeSuite({ write, project }: ScopedStore, id: string): Promise<void> {
  return write(async ({ db }) => {
    const { numDeletedRows } = await db
      .deleteFrom('suites')
      .where('id', '=', id)
      .where('project', '=', project)
      .executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw missing('Suite', id);
  });
}

const NOT_IN_RUN = { output: '', score: INVALID_SCORE, label: INVALID, reason: 'The case was added after this run.' };

/** Some cases of a suite, in the order given, each with a result from each run. */
export async function casesNumbered(
  { db }: ScopedStore,
  suiteId: string,
  runIds: readonly string[],
  numbers: readonly number[],
): Promise<CaseRow[]> {
  if (numbers.length === 0) return [];
  const cases = db
    .selectFrom('suite_cases')
    .select(['number', 'case_id as id', 'input', 'reference_output', 'context', 'unit_test'])
    .where('suite_id', '=', suiteId);
  const byNumber = groupBy(await cases.where('number', 'in', numbers).execute(), ({ number }) => number);
  const results =
    runIds.length > 0
      ? await db
          .selectFrom('run_results')
          .selectAll()
          .where('run_id', 'in', runIds)
          .where('number', 'in', numbers)
          .execute()
      : [];
  const resultsOf = groupBy(results, ({ number }) => number);
  return numbers.flatMap((number) =>
    (byNumber.get(number) ?? []).map((row) => ({
      ...row,
      results: runIds
        .map((id) => resultsOf.get(number)?.find(({ run_id }) => run_id === id) ?? NOT_IN_RUN)
        .map(({ output, score, label, reason }) => ({ output, score, label, reason })),
    })),
  );
}
