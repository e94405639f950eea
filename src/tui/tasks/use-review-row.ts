import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { RuleDraft } from '../../api/tasks/new-rule.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import { theme } from '../../drawing/theme.ts';
import { asksLanguageModel } from '../../rule-types/registry.ts';
import { t } from '../../text/translate.ts';
import { labelsOf, REVIEWS_CAME_WITH } from '../../workflows/inferences/reviews.ts';
import type { RuleOwner } from '../../workflows/tasks/rules.ts';
import { useSession } from '../shell/session.ts';
import { useOffers } from '../shell/use-offers.ts';
import type { FormRow } from '../widgets/form-rows.ts';
import { paragraph } from '../widgets/lines.tsx';
import { useDebounced } from '../widgets/use-debounced.ts';
import { TYPING_PAUSE_MS } from './use-try-it.ts';

/** A saved rule's reviews, and how the rule as it stands in the form does on them. A judge is not asked, since that may cost. */
export function useReviewRow(owner: RuleOwner, saved: Rule | undefined, draft: RuleDraft | undefined): FormRow | false {
  const { client, may } = useSession();
  const hasReviews = useOffers(REVIEWS_CAME_WITH) && may('inferences:read');
  const { data: labels = [] } = useQuery({
    queryKey: ['review-labels', owner, saved?.id],
    enabled: hasReviews && saved !== undefined,
    meta: { background: true },
    queryFn: async ({ signal }) =>
      saved ? (await labelsOf(client, saved, owner ? { task_ids: [owner] } : {}, signal)).rows : [],
  });
  const wanted = draft && !asksLanguageModel(draft.type) ? JSON.stringify(draft) : '';
  const asked = useDebounced(wanted, TYPING_PAUSE_MS);
  const { data: score, isPlaceholderData } = useQuery({
    queryKey: ['review-score', owner, saved?.id, labels.length, asked],
    enabled: labels.length > 0 && asked !== '',
    meta: { background: true },
    placeholderData: keepPreviousData,
    queryFn: async ({ signal }) =>
      (await import('../../workflows/tasks/score-rule.ts')).scoreRule(client, JSON.parse(asked), labels, { signal }),
  });
  if (labels.length === 0) return false;

  const failing = labels.filter(({ expected }) => expected === 'Fail').length;
  const counts = t('{{failing}} should fail and {{passing}} pass.', { failing, passing: labels.length - failing });
  const outcome =
    score && asked === wanted && wanted !== '' && !isPlaceholderData
      ? t('As set here: {{alarms}} false alarms, {{missed}} missed, {{unavailable}} unavailable.', {
          alarms: score.false_positives,
          missed: score.false_negatives,
          unavailable: score.unavailable,
        })
      : theme.muted(wanted && t('Checking...'));
  return {
    id: 'reviews',
    kind: 'note',
    label: t('Reviewed'),
    lines: (width) => [...paragraph(counts, width), ...paragraph(outcome, width)],
  };
}
