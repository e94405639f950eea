import { shortId } from '../../api/ids.ts';
import {
  failedRuleNames,
  failuresText,
  type Inference,
  isMasked,
  latencyOf,
  modelOf,
  resultsOf,
  shownResult,
} from '../../api/inferences/inferences.ts';
import type { Sort } from '../../client/inference-paging.ts';
import { cellWidth, enoughFor } from '../../drawing/cells.ts';
import { theme, withVerdict } from '../../drawing/theme.ts';
import { cleanField, cleanLine } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { type Grid, type GridColumn, layOutGrid } from '../widgets/grid.ts';

interface Choosable {
  readonly key: string;
  readonly label: string;
  readonly hidden?: boolean;
  columns(sort: Sort, width: number): GridColumn<Inference>[];
}

const WIDE_FROM = 120;

const prose = (text: string, width: number) => cleanLine(enoughFor(text, width));

/** The stored result is Fail also when a check merely did not run; the grid says so. */
const onlyUnchecked = (row: Inference): boolean =>
  row.result === 'Fail' && failedRuleNames(resultsOf(row)).length === 0;

function failedRules(row: Inference, width: number): string {
  if (row.fault && row.result === 'Pass') return theme.warning(t('Fault'));
  const failed = prose(failuresText(row), width);
  if (isMasked(row)) return theme.primary(failed);
  if (onlyUnchecked(row)) return theme.warning(t('did not run'));
  return row.result === 'Fail' ? failed : theme.muted(failed);
}

function plain(
  key: string,
  label: string,
  widths: [narrow: number, wide: number],
  cell: GridColumn<Inference>['cell'],
  traits = {},
): Choosable {
  return {
    key,
    label,
    ...traits,
    columns: (_, width) => [
      {
        title: t(label),
        width: widths[width >= WIDE_FROM ? 1 : 0],
        cell,
        ...traits,
      },
    ],
  };
}

// The time, the result and the prompt always stay. A column that the user has added outlasts the others.
const hidden = { hidden: true, givesWay: 4 };

const resultCell = (row: Inference) => withVerdict(shownResult(row), cleanField(t(shownResult(row))));
/** The widest that a time gets in this language, over the months. */
const timeCells = () =>
  Math.max(
    ...Array.from({ length: 12 }, (_, month) => cellWidth(formatTime(new Date(2026, month, 28).getTime(), 'grid'))),
  );
const resultCells = () => 2 + Math.max(...[t('Pass'), t('Fail'), t('Masked')].map(cellWidth));

export const COLUMNS: readonly Choosable[] = [
  {
    key: 'id',
    label: 'Inference ID',
    columns: (sort, width) => [
      {
        title: `${t('Created')} ${sort === 'desc' ? theme.glyphs.down : theme.glyphs.up}`,
        width: timeCells(),
        cell: (row) => formatTime(row.created_at, 'grid'),
      },
      {
        title: width >= WIDE_FROM ? t('Inference ID') : t('ID'),
        width: width >= WIDE_FROM ? 12 : 8,
        givesWay: 2,
        cell: (row) => cleanField(shortId(row.id)),
      },
    ],
  },
  { key: 'result', label: 'Result', columns: () => [{ title: t('Result'), width: resultCells(), cell: resultCell }] },
  plain('failed_rules', 'Failed rules', [12, 22], failedRules, { givesWay: 3 }),
  plain('prompt', 'Prompt', [13, 13], (row, width) => prose(row.inference_prompt.message, width), { grows: true }),
  plain(
    'response',
    'Response',
    [11, 11],
    ({ inference_response: response }, width) =>
      response ? prose(response.message, width) : theme.muted(t('Unavailable')),
    { grows: true, givesWay: 1 },
  ),
  plain('task_name', 'Task Name', [12, 16], (row, width) => prose(row.task_name ?? '', width), hidden),
  plain('task_id', 'Task ID', [8, 8], (row) => cleanField(shortId(row.task_id ?? '')), hidden),
  plain(
    'conversation_id',
    'Conversation ID',
    [15, 16],
    (row, width) => prose(row.conversation_id ?? '', width),
    hidden,
  ),
  plain('user_id', 'User ID', [10, 14], (row, width) => prose(row.user_id ?? '', width), hidden),
  plain('model', 'Model', [12, 16], (row, width) => prose(modelOf(row) ?? '', width), hidden),
  plain(
    'prompt_latency',
    'Prompt Latency',
    [14, 14],
    (row) => `${latencyOf(row.inference_prompt.prompt_rule_results)} ms`,
    hidden,
  ),
  plain(
    'response_latency',
    'Response Latency',
    [16, 16],
    (row) => `${latencyOf(row.inference_response?.response_rule_results)} ms`,
    hidden,
  ),
];

/** The saved choice, or the defaults where it names no column that we have. */
export function visibleColumns(saved: unknown): string[] {
  const chosen = COLUMNS.filter(({ key }) => Array.isArray(saved) && saved.includes(key));
  return (chosen.length > 0 ? chosen : COLUMNS.filter((column) => !column.hidden)).map(({ key }) => key);
}

export function inferenceGrid(saved: unknown, sort: Sort, width: number): Grid<Inference> {
  const visible = visibleColumns(saved);
  return layOutGrid(
    COLUMNS.filter(({ key }) => visible.includes(key)).flatMap((column) => column.columns(sort, width)),
    width,
  );
}

function verdictText(row: Inference): string {
  if (resultsOf(row).length === 0) return t('No rules configured');
  if (isMasked(row)) return t('Masked: it went on with placeholders');
  if (onlyUnchecked(row)) return t('Fail only because a test did not run');
  return row.result === 'Pass' ? t('Pass: all tests passed') : t('Fail: at least one test failed');
}

/** What the line under the grid says of the focused row. */
export function rowHint(row: Inference): string {
  const parts = [
    row.fault && cleanField(row.fault),
    verdictText(row),
    !row.inference_response && t('Response not received'),
    row.task_name && cleanField(row.task_name),
  ];
  return parts.filter(Boolean).join(` ${theme.glyphs.dot} `);
}
