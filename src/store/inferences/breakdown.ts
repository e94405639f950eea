import { type RawBuilder, sql } from 'kysely';
import type { Breakdown, BreakdownQuery } from '../../api/inferences/breakdown.ts';
import { BreakdownSums, type CallSums, type GroupSums, QUARTER_HOUR_MS } from '../../api/inferences/breakdown-sums.ts';
import { OUTCOMES } from '../../api/inferences/stats-sums.ts';
import { groupBy } from '../paging.ts';
import { type ScopedStore, scanning } from '../store.ts';
import { rangeOf } from './position.ts';
import { chosenSlices, FAILED, reviewsIn, type Slice, sum, taskNames, WORST } from './sums.ts';

const MODEL = 'coalesce(found.model_name, found.response_model_name)';

const KEYS = {
  task: 'found.task_id',
  user: 'found.user_id',
  model: MODEL,
  day: `found.created_at / ${QUARTER_HOUR_MS}`,
};

/** One of the provider's counts. PostgreSQL cannot read all JSON that a user may send, but the usage stands first in the notes. */
function usage({ kind }: ScopedStore, field: string): string {
  if (kind === 'sqlite') return `json_extract(found.call_notes, '$.usage.${field}')`;
  return `substring(found.call_notes from '^[{]"usage":[{][^}]*"${field}":([0-9]+)')::bigint`;
}

/** The columns of `CallSums`, for one inference. */
function callColumns(store: ScopedStore): RawBuilder<unknown> {
  const sent = usage(store, 'prompt_tokens');
  return sql.raw(`${MODEL} as model,
    case when found.response_id is not null or ${sent} is not null then 1 else 0 end as reached,
    case when ${sent} is not null then 1 else 0 end as reported,
    coalesce(${sent}, found.prompt_tokens, 0) as prompt,
    coalesce(${usage(store, 'completion_tokens')}, found.response_tokens, 0) as response`);
}

/** `each` has a row for every inference of every group. */
async function sumsOf({ db }: ScopedStore, each: RawBuilder<unknown>): Promise<GroupSums[]> {
  const { rows } = await sql<GroupSums>`
    select key, model, reached, reported, count(*) as count, ${sum('failed')} as failed,
      ${sum('prompt')} as prompt, ${sum('response')} as response
    from (${each}) each_inference group by 1, 2, 3, 4`.execute(db);
  return rows;
}

const inferencesBy = (store: ScopedStore, key: string, { chosen }: Slice) =>
  sql`select ${sql.raw(key)} as key, ${sql.raw(FAILED)} as failed, ${callColumns(store)} from inferences found where ${chosen}`;

/** A rule that ran on both stages of an inference counts once. */
const inferencesByRule = (store: ScopedStore, { results }: Slice) => sql`
  select rule_name as key, case when ${WORST} = ${sql.lit(OUTCOMES.failed)} then 1 else 0 end as failed, ${callColumns(store)}
  from ${results} group by found.position, rule_name`;

async function addMatches(store: ScopedStore, { results }: Slice, sums: BreakdownSums): Promise<void> {
  const { rows } = await sql<CallSums & { position: bigint | number; name: string; details: string }>`
    select found.position, rule_name as name, details, ${callColumns(store)}
    from ${results} and r.result || '' = 'Fail' and details is not null`.execute(store.db);
  for (const failures of groupBy(rows, ({ position }) => position).values()) {
    const parsed = failures.map(({ name, details }) => ({ name, details: JSON.parse(details) }));
    if (failures[0]) sums.addMatches(parsed, failures[0]);
  }
}

export async function breakdownOf(scoped: ScopedStore, query: BreakdownQuery): Promise<Breakdown> {
  const store = scanning(scoped);
  const { by } = query;
  const sums = new BreakdownSums(query);
  for await (const slice of chosenSlices(store, query, rangeOf(query))) {
    if (by === 'match') {
      await addMatches(store, slice, sums);
      continue;
    }
    const each = by === 'rule' ? inferencesByRule(store, slice) : inferencesBy(store, KEYS[by], slice);
    for (const row of await sumsOf(store, each)) sums.add(row);
    if (by === 'rule') for (const row of await reviewsIn(store, slice)) sums.addReviews(row);
  }
  return sums.breakdown(await taskNames(store));
}
