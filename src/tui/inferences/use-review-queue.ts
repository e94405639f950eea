import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { postFeedback } from '../../api/inferences/feedback.ts';
import { targetOf } from '../../api/inferences/reviews.ts';
import { t } from '../../text/translate.ts';
import type { Selection } from '../../workflows/inferences/query/fields.ts';
import { filterOf, resolveSelection } from '../../workflows/inferences/query/resolve.ts';
import { eachUnreviewed, requireReviews, type Unreviewed } from '../../workflows/inferences/reviews.ts';
import { useSession } from '../shell/session.ts';

/** So many are taken at a time. */
export const ROUND = 200;

/** A round of unreviewed failures, and the answers given to them so far: true where the rule was right. */
export function useReviewQueue(selection: Selection) {
  const { client, toasts, outbox } = useSession();
  const failure = t('Failed to load all messages');
  const query = useQuery({
    queryKey: ['review', selection],
    meta: { failure },
    gcTime: 0,
    async queryFn({ signal }) {
      await requireReviews(client);
      const found = await resolveSelection(client, selection, signal);
      const items: Unreviewed[] = [];
      for await (const item of eachUnreviewed(client, filterOf(selection, found, Date.now()), signal)) {
        if (items.push(item) === ROUND) break;
      }
      return { found, items };
    },
    structuralSharing: false,
  });
  const items = query.data?.items;
  const [answers, setAnswers] = useState<ReadonlyMap<Unreviewed, boolean>>(new Map());
  const [at, setAt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new round starts at its beginning
  useEffect(() => setAt(0), [items]);

  /** The next one shows at once. An answer that could not be sent is taken back. */
  function answer(item: Unreviewed, isRight: boolean): void {
    setAnswers((before) => new Map(before).set(item, isRight));
    setAt(at + 1);
    const body = { target: targetOf(item.stage), score: Number(isRight), reason: null, rule: item.result.id };
    // The outbox keeps their order, so the later of two answers about one result is the one that counts.
    outbox
      .add(() => client.call(postFeedback, { params: { inference_id: item.row.id }, body }))
      .catch((error: unknown) => {
        toasts.fail(t('Failed to send feedback'), error);
        setAnswers((before) => new Map([...before].filter(([other]) => other !== item)));
      });
  }
  return { items, found: query.data?.found, unloaded: { query, failure }, at, setAt, answers, answer };
}
