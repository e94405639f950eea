import { isPositive } from '../../api/inferences/feedback.ts';
import { type Inference, type InferenceFilter, queryInferences } from '../../api/inferences/inferences.ts';
import type { Client } from '../../client/client.ts';
import { allOf } from '../../client/concurrent-calls.ts';
import { eachFeedback } from '../../client/feedback-paging.ts';
import type { Paging } from '../../client/inference-paging.ts';
import { passesCommonFilters, passesOwnFilters } from './matching.ts';

/** Each is fetched by itself. Where there are more, feedback is common, and reading the log finds a page of it sooner. */
const MOST_RATED = 500;
const AT_ONCE = 8;

/** The inferences with a thumb, through the feedback query, for a server whose log has no such filter. Nothing if they are many. */
export async function ratedInferences(
  client: Client,
  filter: InferenceFilter,
  { sort, signal }: Pick<Paging, 'sort' | 'signal'>,
): Promise<Inference[] | undefined> {
  const isUp = filter.feedback === 'up';
  const ids = new Set<string>();
  // Feedback comes after its inference, so the range's start holds for it too.
  const asked = { start_time: filter.start_time, task_id: filter.task_ids, score: isUp ? undefined : [0] };
  for await (const item of eachFeedback(client, asked, signal)) {
    if (isPositive(item) === isUp && ids.add(item.inference_id).size > MOST_RATED) return undefined;
  }
  const pages = await allOf([...ids], AT_ONCE, (inference_id) =>
    client.call(queryInferences, { query: { inference_id, include_count: false } }, signal),
  );
  return pages
    .flatMap(({ inferences }) => inferences)
    .filter((inference) => passesCommonFilters(inference, filter) && passesOwnFilters(inference, filter))
    .sort((a, b) => (sort === 'asc' ? a.created_at - b.created_at : b.created_at - a.created_at));
}
