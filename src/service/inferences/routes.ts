import { postFeedback, queryFeedback } from '../../api/feedback.ts';
import { queryInferences } from '../../api/inferences.ts';
import { getTokenUsage } from '../../api/usage.ts';
import { addFeedback, findFeedback } from '../../store/inferences/feedback.ts';
import { findInferences } from '../../store/inferences/query.ts';
import { tokenUsage } from '../../store/inferences/usage.ts';
import { route } from '../route.ts';

export const routes = [
  route(queryInferences, ({ store, query, signal }) => findInferences(store, query, signal)),
  route(postFeedback, ({ store, params, body }) => addFeedback(store, params.inference_id, body)),
  route(queryFeedback, async ({ store, query }) => {
    const { page, page_size } = query;
    const { count, rows } = await findFeedback(store, query);
    return { feedback: rows, page, page_size, total_pages: Math.ceil(count / page_size), total_count: count };
  }),
  route(getTokenUsage, ({ store, query, signal }) => tokenUsage(store, query, signal)),
];
