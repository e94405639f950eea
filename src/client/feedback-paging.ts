import { type Feedback, queryFeedback } from '../api/inferences/feedback.ts';
import { optionalIsoTime } from '../time/iso-time.ts';
import type { Client } from './client.ts';

const PAGE_SIZE = 500;

interface FeedbackFilter {
  readonly start_time?: number | undefined;
  readonly task_id?: string[] | undefined;
  readonly score?: number[] | undefined;
}

/** Oldest first, so that feedback which comes meanwhile does not shift the pages. */
export async function* eachFeedback(
  client: Client,
  filter: FeedbackFilter,
  signal?: AbortSignal,
): AsyncGenerator<Feedback> {
  const query = {
    ...filter,
    start_time: optionalIsoTime(filter.start_time),
    sort: 'asc',
    page_size: PAGE_SIZE,
  } as const;
  for (let page = 0, pages = 1; page < pages; page++) {
    const answer = await client.call(queryFeedback, { query: { ...query, page } }, signal);
    yield* answer.feedback;
    pages = answer.total_pages;
  }
}
