import { shortId } from '../../api/ids.ts';
import type { Stats } from '../../api/inferences/traffic.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Task } from '../../api/tasks/tasks.ts';
import { cellWidth, fitTo, truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { falseAlarmText } from '../../reports/inferences.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { percent, rateOf } from '../../workflows/inferences/stats.ts';
import { byName } from '../../workflows/tasks/rules.ts';
import { kindOf } from '../../workflows/tasks/task-kind.ts';
import { type Grid, type GridColumn, layOutGrid } from '../widgets/grid.ts';
import { clamp } from '../widgets/lines.tsx';
import { ruleSummary } from './rule-summary.ts';
import type { Traffic } from './use-traffic.ts';

/** One line of the list. Without a task, a rule is in the list of default rules. */
export type Item =
  | { readonly kind: 'task'; readonly id: string; readonly task: Task }
  | { readonly kind: 'rule'; readonly id: string; readonly task?: Task; readonly rule: Rule }
  | { readonly kind: 'new-rule'; readonly id: string; readonly task?: Task };

export function ruleItems(rules: readonly Rule[], task: Task | undefined, canAdd: boolean): Item[] {
  return [
    ...byName(rules).map((rule): Item => ({ kind: 'rule', id: `${task?.id}/${rule.id}`, task, rule })),
    ...(canAdd ? [{ kind: 'new-rule', id: `${task?.id}/new`, task } as const] : []),
  ];
}

export function taskItems(tasks: readonly Task[], expanded: ReadonlySet<string>, canAdd: boolean): Item[] {
  return tasks.flatMap((task) => [
    { kind: 'task', id: task.id, task } as const,
    ...(expanded.has(task.id) ? ruleItems(task.rules, task, canAdd) : []),
  ]);
}

function kindMark(task: Task): string {
  const kind = kindOf(task);
  return kind ? theme.muted(` (${kind === 'system' ? t('system') : t('agentic')})`) : '';
}

const WHOLE_ID_FROM = 130;

/** The columns of traffic are there where the server counts it. */
export function taskGrid(width: number, { offered, overall }: Pick<Traffic, 'offered' | 'overall'>): Grid<Task> {
  const whole = width >= WHOLE_ID_FROM;
  const tallyOf = (task: Task) => overall?.tasks.find(({ id }) => id === task.id);
  const traffic: GridColumn<Task>[] = [
    { title: t('7 days'), width: 9, cell: (task) => (overall ? String(tallyOf(task)?.count ?? 0) : '') },
    {
      title: t('Fail rate'),
      width: 6,
      cell(task) {
        const tally = tallyOf(task);
        return tally ? percent(rateOf(tally)) : '';
      },
    },
  ];
  return layOutGrid<Task>(
    [
      { title: t('Name'), width: 14, grows: true, cell: (task) => cleanField(task.name) + kindMark(task) },
      { title: t('Rules'), width: 5, cell: (task) => String(task.rules.length) },
      ...(offered ? traffic : []),
      {
        title: t('Task ID'),
        width: whole ? 36 : 8,
        givesWay: 2,
        cell: ({ id }) => theme.muted(cleanField(whole ? id : shortId(id))),
      },
      { title: t('Creation date'), width: 19, givesWay: 1, cell: (task) => formatTime(task.created_at, 'long') },
    ],
    width,
  );
}

function stateOf(rule: Rule): string {
  if (rule.enabled === false) return `[${t('off')}]`;
  return rule.observe ? theme.warning(`[${t('obs')}]`) : theme.good(`[${t('on')}]`);
}

/** `stats` are those of the rule's task. */
export function ruleLine(rule: Rule, stats: Stats | undefined, width: number): string {
  const off = rule.enabled === false;
  const type = `[${cleanField(t(describeRuleType(rule.type).label))}]`;
  const ran = stats?.rules.find(({ name }) => name === rule.name);
  const hits = stats ? t('{{count}} hits', { count: ran?.failed ?? 0 }) : '';
  const cells = [
    fitTo(stateOf(rule), 5),
    fitTo(cleanField(rule.name), clamp(Math.floor(width / 4), 8, 40)),
    fitTo(off ? type : theme.secondary(type), 18),
    fitTo(hits, Math.max(9, cellWidth(hits))),
    ...(ran?.reviewed ? [falseAlarmText(ran)] : []),
    ruleSummary(rule),
  ];
  return truncate(off ? theme.muted(cells.join(' ')) : cells.join(' '), width);
}

export function itemLine(item: Item, grid: Grid<Task>, stats: Stats | undefined, width: number): string {
  if (item.kind === 'task') return grid.line(item.task);
  const indent = item.task ? '  ' : '';
  return (
    indent +
    (item.kind === 'rule' ? ruleLine(item.rule, stats, width - indent.length) : theme.primary(`+ ${t('New rule')}`))
  );
}

/** What the line under the list says of the focused item. */
export function itemHint(item: Item | undefined): string {
  if (item?.kind === 'task' && kindOf(item.task))
    return t('The traces of agentic and system tasks are not shown here.');
  if (item?.kind === 'task')
    return `${t('Task ID')}: ${cleanField(item.task.id)}${item.task.rules.length === 0 ? `  ${t('No rules configured')}` : ''}`;
  if (item?.kind !== 'rule') return '';
  if (item.rule.observe) return t('Observing: it is logged, but does not count toward the verdict.');
  if (item.rule.action === 'mask') return t('Masking: the guard replaces what it finds, and lets the text go on.');
  return item.rule.scope === 'default' && item.task
    ? t('A default rule: it can be turned off here, but not deleted.')
    : `${t('Rule ID')}: ${cleanField(item.rule.id)}`;
}
