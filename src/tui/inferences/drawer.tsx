import { useMemo } from 'react';
import { readZonelessTime } from '../../api/fields.ts';
import type { Inference } from '../../api/inferences/inferences.ts';
import { failedSpans, type RuleResult } from '../../api/inferences/rule-result.ts';
import type { RuleVersion } from '../../api/tasks/revisions.ts';
import { theme } from '../../drawing/theme.ts';
import { versionText } from '../../reports/rule-settings.ts';
import { cleanBlock, cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import { feedbackLines } from '../widgets/feedback.tsx';
import { framed, scrollNote } from '../widgets/frame.ts';
import { Lines, paragraph, spread, useBody } from '../widgets/lines.tsx';
import { markedExcerpt } from '../widgets/marked-text.ts';
import { passedLast, resultLines } from '../widgets/rule-results.ts';
import { useScroll } from '../widgets/use-list.ts';
import { DRAWER_KEYS, VERDICT_KEYS } from './keys.ts';
import { titleParts } from './preview.ts';
import { stageBadge, stagesIn } from './stages.ts';
import { useRowKeys } from './use-row-keys.tsx';
import { useRuleVersions } from './use-rule-versions.ts';
import { useVerdictKeys } from './use-verdict-keys.tsx';

const TWO_PANES_FROM = 118;
/** What a frame takes of the width, around one pane and around two. */
const FRAME_CELLS = { one: 4, two: 7 };

export type DrawerPage = 'prompt' | 'response' | 'feedback';

/** The stage most worth reading: the response if only it went wrong. */
function firstPageOf({ inference_prompt, inference_response }: Inference): DrawerPage {
  return inference_prompt.result === 'Pass' && inference_response?.result === 'Fail' ? 'response' : 'prompt';
}

/** What stands above a page's results. */
function headLines(row: Inference, page: DrawerPage, contextShown: boolean, width: number): string[] {
  if (page === 'prompt') return [];
  if (page === 'feedback') {
    return row.inference_feedback.toReversed().flatMap((item) => {
      const given = [formatTime(readZonelessTime(item.created_at), 'stamp'), cleanField(item.user_id ?? '')].join('  ');
      return [...feedbackLines(item, width), `  ${theme.muted(given)}`, ''];
    });
  }
  const context = cleanBlock(row.inference_response?.context ?? '')
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .trim();
  return [
    `${theme.primary('c')} ${contextShown ? t('Hide Context') : t('Show Context')}`,
    '',
    ...(contextShown
      ? [theme.strong(t('Context')), ...paragraph(context || t('No context was applied.'), width), '']
      : []),
  ];
}

/** The settings behind a result that did not pass, or whose rule has changed since. */
function versionLines(
  result: RuleResult,
  versions: ReadonlyMap<string, RuleVersion> | undefined,
  width: number,
): string[] {
  const version = versions?.get(result.id);
  if (!version || (result.result === 'Pass' && version.retired_at === null)) return [];
  return paragraph(`${t('Rule then')}: ${versionText(version)}`, width - 2, (line) => `  ${theme.muted(line)}`);
}

interface DrawerProps {
  readonly row: Inference;
  /** Without one, it opens on the stage most worth reading. */
  readonly start: DrawerPage | undefined;
  /** Where the row stands in the log, such as "3 of 40". */
  readonly position: string;
  readonly onNext: (() => void) | false;
  readonly onPrevious: (() => void) | false;
  onClose(): void;
}

/** What each rule found, beside the text or under it. It takes the place of the rows. */
export function Drawer({ row, start, position, onNext, onPrevious, onClose }: DrawerProps) {
  const body = useBody();
  const opening = { id: row.id, page: start ?? firstPageOf(row), index: 0, contextShown: false };
  const [kept, keep] = useRemembered('drawer page', opening);
  const state = kept.id === row.id ? kept : opening;
  const { page, index, contextShown } = state;
  const stages = useMemo(() => stagesIn(row), [row]);
  const pages: DrawerPage[] = stages.map(({ name }) => name);
  if (row.inference_feedback.length > 0) pages.push('feedback');
  const turn = (by: number) =>
    pages.length > 1 &&
    (() => keep({ ...state, index: 0, page: pages.at((pages.indexOf(page) + by) % pages.length) ?? page }));
  const stage = stages.find(({ name }) => name === page);
  const results = useMemo(() => passedLast(stage?.results ?? []), [stage]);

  const { openRule, ...verdictKeys } = useVerdictKeys(row, results[index]);
  useRowKeys(row);
  useKeys(VERDICT_KEYS, verdictKeys);
  useKeys(DRAWER_KEYS, {
    close() {
      keep({ ...opening, id: '' });
      onClose();
    },
    nextInference: onNext,
    previousInference: onPrevious,
    rule: openRule,
    nextResult: results.length > 1 && (() => keep({ ...state, index: (index + 1) % results.length })),
    next: turn(1),
    previous: turn(-1),
    context: page === 'response' && (() => keep({ ...state, contextShown: !contextShown })),
  });

  const isWide = body.width >= TWO_PANES_FROM;
  const inside = body.width - (isWide ? FRAME_CELLS.two : FRAME_CELLS.one);
  const width = isWide ? Math.floor(inside / 2) : inside;
  const textWidth = isWide ? inside - width : inside;
  const height = body.height - 3;
  // Feedback is about the last thing that was said.
  const shown = stage ?? stages.at(-1);
  const text = useMemo(() => {
    const chosen = results.slice(index, index + 1).filter(({ result }) => result === 'Fail');
    const spans = failedSpans(shown?.text ?? '', index > 0 && chosen.length > 0 ? chosen : results);
    return markedExcerpt(shown?.text ?? '', spans, textWidth, isWide ? height : Math.floor(height / 3));
  }, [shown, results, index, textWidth, isWide, height]);
  const head = useMemo(() => headLines(row, page, contextShown, width), [row, page, contextShown, width]);
  const versions = useRuleVersions(row);
  const blocks = useMemo(
    () =>
      results.map((result) => [...resultLines(result, width - 2), ...versionLines(result, versions, width - 2), '']),
    [results, versions, width],
  );
  const pointed = blocks.flatMap((block, at) =>
    block.map((line, row) => `${at === index && row === 0 ? theme.primary(theme.glyphs.pointer) : ' '} ${line}`),
  );
  const lines = [...head, ...(results.length > 0 || page === 'feedback' ? pointed : [t('No rules configured')])];

  const above = isWide ? [] : [...text, theme.muted(theme.glyphs.horizontal.repeat(width))];
  const room = height - above.length;
  const chosenLine = index === 0 ? 0 : head.length + blocks.slice(0, index).flat().length;
  const top = useScroll(lines.length, room, `${row.id} ${page} ${chosenLine}`, chosenLine, 'drawer scroll');
  const titles = {
    prompt: t('Prompt Test Details'),
    response: t('Response Test Details'),
    feedback: t('User Feedback'),
  };
  const details = {
    title: theme.strong(titles[page]),
    width,
    lines: [...above, ...lines.slice(top, top + room)],
    note: scrollNote(top, room, lines.length),
  };
  const textPane = {
    title: shown ? `${theme.strong(shown.title)} ${stageBadge(shown)}` : '',
    width: textWidth,
    lines: text,
  };
  const about = [formatTime(row.created_at, 'grid'), ...titleParts(row)].join(` ${theme.glyphs.dot} `);
  const frame = framed(isWide ? [textPane, details] : [details], height, theme.primary);
  return <Lines lines={[spread(about, position, body.width), ...frame]} />;
}
