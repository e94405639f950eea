import { postFeedback } from '../../api/inferences/feedback.ts';
import { type Inference, resultsOf } from '../../api/inferences/inferences.ts';
import { targetOf } from '../../api/inferences/reviews.ts';
import type { RuleResult } from '../../api/inferences/rule-result.ts';
import { changeTaskRules } from '../../api/tasks/rule-changes.ts';
import { t } from '../../text/translate.ts';
import { REVIEWS_CAME_WITH, usualTarget } from '../../workflows/inferences/reviews.ts';
import { hasAllowList } from '../../workflows/tasks/allow.ts';
import type { Handlers } from '../keys/bindings.ts';
import { PATHS, withQuery } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useOffers } from '../shell/use-offers.ts';
import { useRuleEdit } from '../shell/use-rule-edit.tsx';
import { FeedbackDialog } from '../widgets/feedback.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { AddTest } from './add-test.tsx';
import { AllowMenu, stageOf } from './allow.tsx';
import type { VERDICT_KEYS } from './keys.ts';
import { Recheck } from './recheck.tsx';

/** What can be done about an inference's verdict. `chosen` is the result in question, by default the first that failed. */
export function useVerdictKeys(
  row: Inference | undefined,
  chosen?: RuleResult,
): Handlers<keyof typeof VERDICT_KEYS.bindings> & { openRule?: (() => void) | undefined } {
  const { client, may, toasts } = useSession();
  const { go } = useNavigation();
  const { open } = useOverlays();
  const editor = useRuleEdit();
  const isHandrail = useOffers(changeTaskRules);
  const hasReviews = useOffers(REVIEWS_CAME_WITH);
  if (!row) return {};

  const results = chosen ? [chosen] : resultsOf(row).filter(({ result }) => result === 'Fail');
  const [result] = results;
  const stage = result && stageOf(row, result);
  const rate = (score: 0 | 1) =>
    may('feedback:write') &&
    (() =>
      open((close) => (
        <FeedbackDialog
          score={score}
          about={stage ? targetOf(stage) : usualTarget(row)}
          result={hasReviews ? result : undefined}
          send={(body, signal) => client.call(postFeedback, { params: { inference_id: row.id }, body }, signal)}
          onClose={close}
        />
      )));

  const allowable = results.filter(
    (each) =>
      each.result === 'Fail' &&
      hasAllowList(each.rule_type, isHandrail) &&
      may(each.scope === 'default' ? 'default-rules:write' : 'tasks:write'),
  );

  const openRule =
    result && (() => go(withQuery({ path: PATHS.tasks, query: '' }, { inference: row.id, rule: result.id, stage })));
  const chooseEntry = () =>
    open((close) => <AllowMenu row={row} failures={allowable} editor={editor} onClose={close} />);
  const editInstead =
    result?.result === 'Fail' &&
    may('tasks:write') &&
    !hasAllowList(result.rule_type, isHandrail) &&
    (() => {
      toasts.show('warning', t('This rule has no allow list. Edit it; Ctrl+T shows the effect.'));
      openRule?.();
    });

  return {
    thumbsUp: rate(1),
    thumbsDown: rate(0),
    recheck: may('rules:try') && (() => open((close) => <Recheck row={row} onClose={close} />)),
    allow: !editor.busy && (allowable.length > 0 ? chooseEntry : editInstead),
    addTest: () =>
      open((close) => <AddTest row={row} rule={result?.result === 'Fail' ? result.name : undefined} onClose={close} />),
    openRule,
  };
}
