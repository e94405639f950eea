import { UUID } from '../../api/ids.ts';
import { type Inference, isMasked, resultsOf } from '../../api/inferences/inferences.ts';
import { counted, failedSpans, type RuleResult } from '../../api/inferences/rule-result.ts';
import { aggregate } from '../../api/inferences/verdict.ts';
import { cellWidth, enoughFor } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { guardFacts } from '../../reports/guard-facts.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { feedbackLines } from '../widgets/feedback.tsx';
import { framed, scrollNote } from '../widgets/frame.ts';
import { clamp, padded, paragraph } from '../widgets/lines.tsx';
import { type MarkedText, markedText } from '../widgets/marked-text.ts';
import { badge, passedLast } from '../widgets/rule-results.ts';
import { type LoggedStage, resultMark, stageBadge, stagesIn } from './stages.ts';

const LATEST_FEEDBACK = 3;
const FACT_LINES = 20;

interface Card {
  readonly title: string;
  readonly width: number;
  /** Scrolls. */
  readonly text: MarkedText;
  /** Stays under the text. */
  readonly tests: readonly string[];
}

function field(label: string, raw: string | null | undefined, width: number): string[] {
  const value = raw ? cleanField(raw) : t('N/A');
  const room = width - cellWidth(label) - 1;
  if (cellWidth(value) <= room) return [`${theme.muted(label)} ${value}`];
  const cut = UUID.test(value) ? value.lastIndexOf('-', room - 1) + 1 : 0;
  return [`${theme.muted(label)} ${value.slice(0, cut)}`, ...paragraph(value.slice(cut), width)];
}

function summary(row: Inference, width: number): Card {
  const results = resultsOf(row);
  const feedback = row.inference_feedback;
  const lines = [
    badge(isMasked(row) ? 'Masked' : aggregate(counted(results))),
    ...(results.length === 0 ? [theme.muted(t('No rules configured'))] : []),
    ...field(t('ID'), row.id, width),
    ...field(t('Timestamp'), formatTime(row.created_at, 'stamp'), width),
    ...field(t('Conversation ID'), row.conversation_id, width),
    ...field(t('Task ID'), row.task_id, width),
    ...field(t('Task name'), row.task_name, width),
    ...(row.user_id ? field(t('User ID'), row.user_id, width) : []),
    ...guardFacts(row).flatMap(({ label, value }) => field(label, enoughFor(value, width * FACT_LINES), width)),
    ...(feedback.length > 0
      ? [
          theme.strong(t('Latest User Feedback')),
          `${t('Total: {{total}}', { total: feedback.length })}  ${theme.primary('v')} ${t('View All')}`,
          ...feedback
            .slice(-LATEST_FEEDBACK)
            .reverse()
            .flatMap((item) => feedbackLines(item, width).slice(0, 3)),
        ]
      : []),
  ];
  const text = { length: lines.length, firstMarked: 0, slice: (from: number, to: number) => lines.slice(from, to) };
  return { title: theme.strong(t('Inference Summary')), width, text, tests: [] };
}

const hasDetails = (results: readonly RuleResult[] = []): boolean => results.some(({ details }) => details);

function stageCard(stage: LoggedStage, width: number): Card {
  const { text, results } = stage;
  const tests = [
    theme.strong(stage.name === 'prompt' ? t('Prompt Tests') : t('Response Tests')),
    ...(results.length === 0 ? [theme.muted(t('No rules configured'))] : []),
    ...passedLast(results).map((result) => resultMark(result, stage)),
    ...(hasDetails(results) ? [`${theme.primary('d')} ${t('View Details')}`] : []),
  ];
  const title = `${theme.strong(stage.title)} ${stageBadge(stage)}`;
  return { title, width, tests, text: markedText(text, failedSpans(text, results), width) };
}

interface Detail {
  /** Lines that it takes, with its frame. */
  readonly height: number;
  /** How far it can scroll, up and down, from where it opens. */
  readonly reach: readonly [up: number, down: number];
  lines(scroll: number): string[];
}

/** The panel under an expanded row. A long text opens at what made a rule fail. */
export function detailOf(row: Inference, width: number, mostLines: number): Detail {
  const response = row.inference_response;
  const summaryWidth = width >= 130 ? 44 : Math.min(25, Math.floor(width / 3));
  const rest = width - summaryWidth - (response ? 10 : 7);
  const promptWidth = response ? Math.ceil(rest / 2) : rest;
  const cards = [
    summary(row, summaryWidth),
    ...stagesIn(row).map((stage) => stageCard(stage, stage.name === 'prompt' ? promptWidth : rest - promptWidth)),
  ];
  const height = Math.min(
    mostLines - 2,
    Math.max(...cards.map(({ text, tests }) => text.length + tests.length + (tests.length > 0 ? 1 : 0))),
  );
  const windows = cards.map((card) => {
    const most = Math.max(Math.ceil(height / 2), height - card.text.length);
    const more = theme.muted(`${theme.primary('d')} ${t('{{more}} more', { more: card.tests.length - most + 1 })}`);
    const tests = card.tests.length > most ? [...card.tests.slice(0, most - 1), more] : card.tests;
    const room = Math.min(height - tests.length, card.text.length + 1);
    const last = Math.max(0, card.text.length - room);
    return {
      card,
      tests,
      room,
      last,
      opensAt: card.text.firstMarked < room ? 0 : Math.min(last, card.text.firstMarked - 1),
    };
  });
  return {
    height: height + 2,
    reach: [
      -Math.max(...windows.map(({ opensAt }) => opensAt)),
      Math.max(...windows.map(({ last, opensAt }) => last - opensAt)),
    ],
    lines(scroll) {
      const panes = windows.map(({ card, tests, room, last, opensAt }) => {
        const top = clamp(opensAt + scroll, 0, last);
        const note = scrollNote(top, room, card.text.length);
        return {
          ...card,
          note: note && `${note} ${theme.primary('pgdn')}`,
          lines: [...padded(card.text.slice(top, top + room), room), ...tests],
        };
      });
      return framed(panes, height);
    },
  };
}
