import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import type { Change, Leftover } from '../../workflows/policy/steps.ts';

const LISTED_LEFTOVERS = 20;
const PRUNE_FLAGS = { rule: '--prune', task: '--prune-tasks', default_rule: '--prune-defaults', alert_rule: '--prune' };
const NOUNS = {
  rule: 'rule',
  task: 'task',
  default_rule: 'default rule',
  alert_rule: 'alert rule',
  setting: 'setting',
};

const shown = (value: unknown) => (typeof value === 'string' ? `"${value}"` : JSON.stringify(value));
const entriesOf = (value: unknown) => (value === undefined ? [] : [value].flat().map(shown));

/** Each setting that differs; of a list, the entries that do. */
function differences({
  before = {},
  after = {},
}: {
  before?: Record<string, unknown>;
  after?: Record<string, unknown>;
}): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
    const [old, now] = [entriesOf(before[key]), entriesOf(after[key])];
    const side = (sign: string, own: string[], other: string[]) => {
      const others = new Set(other);
      const only = own.filter((entry) => !others.has(entry));
      return only.length > 0 && key !== 'name' ? [`${sign}     ${key}: ${only.join(', ')}`] : [];
    };
    return [...side('-', old, now), ...side('+', now, old)];
  });
}

function changeLines(change: Change): string[] {
  const { action, kind, name, before } = change;
  const sign = action === 'create' ? '+' : action === 'delete' ? '-' : '~';
  const mark = change.task_kind ? ` (${change.task_kind}: it may be in use, since its traces are not shown here)` : '';
  if (kind === 'task') return [`${sign} ${action} task ${shown(name)}${mark}`, ...differences(change)];
  const renamed = before && 'name' in before && before.name !== name ? ` (was ${shown(before.name)})` : '';
  return [
    `${sign}   ${action} ${NOUNS[kind]} ${shown(name)}${renamed}`,
    ...(action === 'delete' ? [] : differences(change)),
  ];
}

/** A plan as a diff, without colour. */
export function diffLines(changes: readonly Change[]): string[] {
  return changes
    .flatMap((change, at) => {
      const opens = change.kind !== 'task' && (at === 0 || changes[at - 1]?.task !== change.task);
      return [
        ...(opens ? [change.task === null ? '  default rules' : `  task ${shown(change.task)}`] : []),
        ...changeLines(change),
      ];
    })
    .map(cleanField);
}

function leftoverLine({ kind, task, name }: Leftover): string {
  const owner = kind === 'task' || kind === 'default_rule' ? '' : ` of task ${shown(task)}`;
  const remedy = kind === 'setting' ? 'prune: true in the file resets it' : `${PRUNE_FLAGS[kind]} removes it`;
  return cleanField(`  ${NOUNS[kind]} ${shown(name)}${owner} (${remedy})`);
}

export function leftoverLines(leftovers: readonly Leftover[]): string[] {
  const lines = leftovers.slice(0, LISTED_LEFTOVERS).map(leftoverLine);
  const more =
    leftovers.length > lines.length ? [`  and ${leftovers.length - lines.length} more; --json lists them all`] : [];
  return lines.length > 0 ? ['Not in the file, and left alone:', ...lines, ...more] : [];
}

export function summaryOf(changes: readonly Change[]): string {
  if (changes.length === 0) return 'No changes.';
  const [add, remove] = ['create', 'delete'].map((kind) => changes.filter(({ action }) => action === kind).length) as [
    number,
    number,
  ];
  return `Plan: ${add} to add, ${changes.length - add - remove} to change, ${remove} to remove.`;
}

export const coloured = (line: string): string =>
  ([theme.good, theme.bad, theme.warning]['+-~'.indexOf(line.charAt(0))] ?? theme.strong)(line);

/** Users' text goes into Markdown only inside a fence that it cannot close. */
export function fenced(lines: readonly string[], language = 'text'): string[] {
  const longest = (lines.join('\n').match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return lines.length > 0 ? [fence + language, ...lines, fence] : [];
}

export const paragraphs = (...parts: (readonly string[])[]): string =>
  parts.flatMap((lines) => (lines.length > 0 ? [`${lines.join('\n')}\n`] : [])).join('\n');
