import { ImportedFeedback, ImportedInference } from '../../api/inferences/imported-inference.ts';
import { type InferenceFilter, queryInferences } from '../../api/inferences/inferences.ts';
import { STORED_RESULTS } from '../../api/inferences/verdict.ts';
import { check } from '../../api/problems.ts';
import type { Client } from '../../client/client.ts';
import { eachFeedback } from '../../client/feedback-paging.ts';
import { inferencePages, wireQuery } from '../../client/inference-paging.ts';
import { allTasks } from '../../client/tasks.ts';
import { addLateFeedback, addLateResponse } from '../../store/inferences/late.ts';
import { listInferences } from '../../store/inferences/query.ts';
import { DAY_MS } from '../../time/units.ts';
import type { JobContext } from '../jobs/context.ts';

/** A response is waited for this many days. Feedback comes however late it is. */
const RESPONSE_DAYS = 7;
const PAGE_SIZE = 500;

interface Copied {
  readonly filter: Pick<InferenceFilter, 'task_ids'>;
  /** The time of the last inference that earlier syncs took. */
  readonly until: number;
  /** Feedback from before this was there when its inference was copied, or an earlier sync has it. */
  readonly feedbackSince: number;
}

/** A day is read again only if the server has more responses in it than this log has. */
async function takeResponses(
  { store }: JobContext,
  client: Client,
  { filter, until }: Copied,
  problems: string[],
): Promise<number> {
  const task_ids = filter.task_ids ?? (await allTasks(client, { include_archived: true })).map(({ id }) => id);
  let added = 0;
  for (let day = 0; day < RESPONSE_DAYS; day++) {
    const end_time = until + 1 - day * DAY_MS;
    const answered = { ...filter, start_time: end_time - DAY_MS, end_time, response_statuses: [...STORED_RESULTS] };
    const there = await client.call(queryInferences, { query: { ...wireQuery(answered), page_size: 1 } });
    if (there.count === 0) continue;
    const here = await listInferences(store, {
      ...answered,
      task_ids,
      include_count: true,
      sort: 'desc',
      page: 0,
      page_size: 1,
    });
    if (there.count <= here.count) continue;
    for await (const page of inferencePages(client, answered, { sort: 'asc', pageSize: PAGE_SIZE })) {
      const checked = page.map((inference) => ({ id: inference.id, ...check(ImportedInference, inference, 'it') }));
      for (const { id, problem } of checked) if (problem !== undefined) problems.push(`Inference ${id}: ${problem}`);
      const stored = await Promise.all(
        checked.map((each) => each.problem === undefined && addLateResponse(store, each.value)),
      );
      added += stored.filter(Boolean).length;
    }
  }
  return added;
}

async function takeFeedback(
  { store }: JobContext,
  client: Client,
  copied: Copied,
  problems: string[],
): Promise<number> {
  let added = 0;
  for await (const item of eachFeedback(client, {
    task_id: copied.filter.task_ids,
    start_time: copied.feedbackSince,
  })) {
    const checked = check(ImportedFeedback, item, 'it');
    if (checked.problem !== undefined) problems.push(`Feedback ${item.id}: ${checked.problem}`);
    else if (await addLateFeedback(store, checked.value)) added++;
  }
  return added;
}

/** Takes the responses and feedback that came after their inferences were copied. Gives the problems. */
export async function takeLateAdditions(job: JobContext, client: Client, copied: Copied): Promise<string[]> {
  const problems: string[] = [];
  const responses = await takeResponses(job, client, copied, problems);
  const feedback = await takeFeedback(job, client, copied, problems);
  if (responses + feedback > 0)
    await job.log('info', `Took ${responses} late responses and ${feedback} late pieces of feedback.`);
  return problems;
}
