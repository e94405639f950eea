import { failedSpans } from '../../api/inferences/rule-result.ts';
import { cellWidth, truncate } from '../../drawing/cells.ts';
import { theme, withVerdict } from '../../drawing/theme.ts';
import { falseAlarmText } from '../../reports/inferences.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import type { Unreviewed } from '../../workflows/inferences/reviews.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useNavigation } from '../shell/navigation.ts';
import { titleRule } from '../widgets/frame.ts';
import { Lines, padded, type Size, spread, useBody } from '../widgets/lines.tsx';
import { markedExcerpt } from '../widgets/marked-text.ts';
import { Notice, Unloaded } from '../widgets/notice.tsx';
import { resultLines } from '../widgets/rule-results.ts';
import { REVIEW_KEYS, VIEW_KEYS } from './keys.ts';
import { titleParts } from './preview.ts';
import { stagesIn } from './stages.ts';
import { selectionLine } from './status.ts';
import { useNamedTasks } from './use-names.ts';
import { ROUND, useReviewQueue } from './use-review-queue.ts';
import { useRowKeys } from './use-row-keys.tsx';
import { useViewKeys } from './use-view-keys.tsx';
import type { InferenceView } from './view.ts';

/** The question, what the rule found, and the text with that marked. */
function questionLines(
  { row, stage, result }: Unreviewed,
  answer: boolean | undefined,
  { width, height }: Size,
): string[] {
  const { title = '', text = '' } = stagesIn(row).find(({ name }) => name === stage) ?? {};
  const question = theme.strong(t('Was {{name}} right to fail this?', { name: cleanField(result.name) }));
  const given =
    answer === undefined ? '' : withVerdict(answer ? 'Pass' : 'Fail', answer ? t('right') : t('false alarm'));
  const head = [
    spread(question, given, width),
    '',
    ...resultLines(result, width).slice(0, Math.floor(height / 3)),
    '',
    titleRule([title, formatTime(row.created_at, 'grid'), ...titleParts(row)], width),
  ];
  const excerpt = markedExcerpt(text, failedSpans(text, [result]), width, height - head.length);
  return padded([...head, ...excerpt], height).map((line) => truncate(line, width));
}

/** What the answers so far say of each rule. That of the `current` failure comes first, where it is never cut. */
function tallies(answers: ReadonlyMap<Unreviewed, boolean>, current?: Unreviewed): string[] {
  const names = new Set([...answers.keys()].map(({ result }) => result.name));
  const isCurrent = (name: string) => Number(name === current?.result.name);
  return [...names]
    .sort((a, b) => isCurrent(b) - isCurrent(a))
    .map((name) => {
      const own = [...answers].filter(([{ result }]) => result.name === name);
      const false_alarms = own.filter(([, isRight]) => !isRight).length;
      return `${cleanField(name)}: ${falseAlarmText({ reviewed: own.length, false_alarms })}`;
    });
}

/** Steps through the failures in the selection that nobody has reviewed, with one key for right and one for wrong. */
export function Review({ view }: { view: InferenceView }) {
  const { change } = useNavigation();
  const { width, height } = useBody();
  const { items, found, unloaded, at, setAt, answers, answer } = useReviewQueue(view.selection);
  const item = items?.[at];
  useRowKeys(item?.row);
  const named = useNamedTasks(view.selection);
  useKeys(VIEW_KEYS, useViewKeys(view, found));
  useKeys(REVIEW_KEYS, {
    right: item && (() => answer(item, true)),
    wrong: item && (() => answer(item, false)),
    skip: item && (() => setAt(at + 1)),
    back: at > 0 && (() => setAt(at - 1)),
    overview: () => change({ view: 'overview', by: 'rule' }),
    log: () => change({ view: undefined }),
  });

  const position = item ? ` ${t('{{number}} of {{total}}', { number: at + 1, total: items.length })}` : '';
  const heading = theme.strong(t('Review')) + position;
  const room = { width, height: height - 2 };
  const isFullRound = items?.length === ROUND;
  const ending = [
    ...tallies(answers).slice(0, room.height - 6),
    '',
    isFullRound && t('Press r for the next round.'),
    t('The overview and Tasks show the false alarms of each rule. Press w for the log.'),
  ];
  return (
    <>
      <Lines lines={[spread(selectionLine(named, found, width - cellWidth(heading) - 2), heading, width)]} />
      {!items && <Unloaded {...unloaded} size={room} />}
      {items && !item && (
        <Notice
          heading={isFullRound ? t('This round is done') : t('No more failures to review')}
          text={ending}
          size={room}
        />
      )}
      {item && (
        <Lines
          lines={[
            ...questionLines(item, answers.get(item), room),
            truncate(theme.muted(tallies(answers, item).join('   ')), width),
          ]}
        />
      )}
    </>
  );
}
