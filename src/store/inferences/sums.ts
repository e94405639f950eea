import { type RawBuilder, sql } from 'kysely';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { OUTCOMES, type ReviewSums } from '../../api/inferences/stats-sums.ts';
import type { ScopedStore } from '../store.ts';
import { rowTest } from './conditions.ts';
import { type PositionRange, slicesOf } from './position.ts';
import { PROMPT_STAGE, RESPONSE_STAGE } from './rows.ts';

// The SQL that the statistics and their breakdowns share. A row of `inferences` is called `found`, and a result `r`.

export const sum = (expression: string): RawBuilder<unknown> =>
  sql.raw(`cast(coalesce(sum(${expression}), 0) as bigint)`);

export const FAILED = "case when prompt_result = 'Pass' and response_result <> 'Fail' then 0 else 1 end";
export const WORST = sql.raw(
  `max(case result when 'Fail' then ${OUTCOMES.failed} when 'Pass' then ${OUTCOMES.passed} else ${OUTCOMES.notRun} end)`,
);

export interface Slice extends PositionRange {
  /** The test of a row. */
  readonly chosen: RawBuilder<unknown>;
  /** What follows `from` for the results of the chosen rows. A cross join fixes the order of the tables in SQLite. */
  readonly results: RawBuilder<unknown>;
}

/** The matching inferences a slice at a time, so that other requests get their turns. */
export async function* chosenSlices(
  store: ScopedStore,
  filter: InferenceFilter,
  range: PositionRange,
): AsyncGenerator<Slice> {
  const test = await rowTest(store, filter);
  for await (const { from, to } of slicesOf(store.db, store.project, range)) {
    const chosen = sql`found.position >= ${from} and found.position < ${to} and ${test}`;
    const results = sql`inferences found cross join rule_results r where r.position = found.position and ${chosen}`;
    yield { from, to, chosen, results };
  }
}

/** For each rule, its failures that have a review, and those whose latest review says that they were wrong. */
export async function reviewsIn({ db }: ScopedStore, { from, to, chosen }: Slice): Promise<ReviewSums[]> {
  const { rows } = await sql<ReviewSums>`
    select r.rule_name, count(*) as reviewed, ${sum('1 - f.positive')} as false_alarms
    from feedback f cross join inferences found cross join rule_results r
    where f.position >= ${from} and f.position < ${to} and f.rule_id is not null
      and found.position = f.position and ${chosen}
      and r.position = f.position and r.rule_id = f.rule_id and r.result || '' = 'Fail'
      and r.stage = case f.target when 'prompt_results' then ${sql.lit(PROMPT_STAGE)} else ${sql.lit(RESPONSE_STAGE)} end
      and not exists (
        select 1 from feedback later
        where later.position = f.position and later.rule_id = f.rule_id and later.target = f.target
          and (later.created_at, later.id) > (f.created_at, f.id))
    group by 1`.execute(db);
  return rows;
}

export async function taskNames({ db, project }: ScopedStore): Promise<Map<string, string>> {
  const tasks = await db.selectFrom('tasks').select(['id', 'name']).where('project', '=', project).execute();
  return new Map(tasks.map(({ id, name }) => [id, name]));
}
