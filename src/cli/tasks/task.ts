import { BLOCK_OR_ALLOW, changedSettings, LOG_MODES } from '../../api/tasks/guarding.ts';
import { stagesOf } from '../../api/tasks/stages.ts';
import { archiveTask, getTask, restoreTask, type Task, type TaskEdit } from '../../api/tasks/tasks.ts';
import { eachTask } from '../../client/tasks.ts';
import { InputError } from '../../errors/input-error.ts';
import { describeRuleType } from '../../rule-types/registry.ts';
import { quoted } from '../../text/clean.ts';
import { findTask, liveTaskNamed } from '../../workflows/tasks/find-task.ts';
import { STARTER_NAMES, type Starter, startTask } from '../../workflows/tasks/starters.ts';
import { kindOf } from '../../workflows/tasks/task-kind.ts';
import { choice, type LimitFlags, limitOptions, option, yesOption } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';

const COLUMNS: Column<Task>[] = [
  { name: 'id', kind: 'id', value: (task) => task.id },
  { name: 'name', value: (task) => task.name },
  { name: 'rules', value: (task) => task.rules.length },
  { name: 'created_at', kind: 'time', value: (task) => task.created_at },
];

const markedName = (task: Task): string => (kindOf(task) ? `${task.name} (${kindOf(task)})` : task.name);
const MARKED_COLUMNS = COLUMNS.map((column) => (column.name === 'name' ? { ...column, shown: markedName } : column));

const SETTING_LABELS: Record<string, string> = {
  log: 'Log',
  on_unavailable: 'If unavailable',
  unchecked: 'If unchecked',
  restore: 'Restore',
};

const list: Verb<LimitFlags & { search?: string; archived?: boolean }> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List tasks, newest first',
  options: [
    option('--search <text>', 'only tasks whose name holds this'),
    option('--archived', 'list deleted tasks instead'),
    ...limitOptions(),
  ],
  prints: true,
  examples: ['handrail task list', "handrail task list --search support --jq '.[].id'"],
  async run(invocation, flags) {
    const tasks = eachTask(await invocation.client(), { task_name: flags.search, only_archived: flags.archived });
    const empty =
      flags.search || flags.archived
        ? 'No tasks found.'
        : 'No tasks created yet. Add one with: handrail task create NAME';
    // The mark is for a reader. A script keeps the plain name, and has the kind in --json.
    await invocation.printer.list(tasks, { columns: MARKED_COLUMNS, limit: flags, empty });
  },
};

const create: Verb<{ ifNotExists?: boolean; starter?: Starter }> = {
  usage: 'create <name>',
  summary: 'Create a task',
  options: [
    option('--if-not-exists', 'if a task has this name, print it and succeed'),
    choice(option('--starter <set>', 'start with a set of rules for this kind of application'), STARTER_NAMES),
  ],
  prints: true,
  examples: [
    'handrail task create support-bot',
    'handrail task create helpdesk --starter support-bot',
    'handrail task create support-bot --if-not-exists --jq .id',
  ],
  async run(invocation, { ifNotExists, starter }, [typed = '']) {
    const name = typed.trim();
    if (name === '') throw new InputError('Task names cannot contain only whitespace characters.');
    const client = await invocation.client();
    const existing = await liveTaskNamed(client, name);
    if (existing && !ifNotExists) {
      throw new InputError(
        `A task named ${quoted(name)} already exists (${existing.id}). Choose another name, or pass --if-not-exists.`,
      );
    }
    const task = existing ?? (await startTask(client, name, starter));
    invocation.changed(existing ? `Task ${quoted(name)} already exists` : `Created task ${quoted(name)}`);
    await invocation.printer.one(task, COLUMNS);
  },
};

const view: Verb<object> = {
  usage: 'view <task>',
  summary: 'Show a task and its rules',
  prints: true,
  examples: ['handrail task view support-bot'],
  async run(invocation, _, [reference = '']) {
    const task = await findTask(await invocation.client(), reference, 'any');
    const rules = task.rules.map((rule) => {
      const traits = [
        describeRuleType(rule.type).alias,
        ...stagesOf(rule),
        rule.scope === 'default' && 'default',
        rule.enabled === false && 'disabled',
        rule.action === 'mask' && 'masking',
        rule.observe && 'observing',
      ];
      return { label: 'Rule', value: `${rule.name} (${traits.filter(Boolean).join(', ')})` };
    });
    await invocation.printer.one(task, COLUMNS, [
      { label: 'Name', value: task.name },
      { label: 'ID', value: task.id },
      { label: 'Created', kind: 'time', value: task.created_at },
      ...(kindOf(task) ? [{ label: 'Kind', value: `${kindOf(task)}; its traces are not shown here` }] : []),
      ...(task.is_archived ? [{ label: 'State', value: 'archived' }] : []),
      ...Object.entries(changedSettings(task)).map(([key, value]) => ({
        label: SETTING_LABELS[key] ?? key,
        value: String(value),
      })),
      ...(rules.length > 0 ? rules : [{ label: 'Rules', value: 'No rules configured' }]),
    ]);
  },
};

interface EditFlags extends Omit<TaskEdit, 'on_unavailable'> {
  readonly onUnavailable?: TaskEdit['on_unavailable'];
}

const edit: Verb<EditFlags> = {
  usage: 'edit <task>',
  summary: "Change a task's name, or how it guards and logs",
  details: 'Not on an Arthur engine. What is already logged stays as it is.',
  options: [
    option('--name <name>', 'new name'),
    choice(option('--log <mode>', 'store all text, text without what rules find, or no text'), LOG_MODES),
    choice(option('--on-unavailable <action>', 'what follows when a rule could not run'), BLOCK_OR_ALLOW),
    choice(option('--unchecked <action>', 'what follows from a part that cannot be read'), BLOCK_OR_ALLOW),
    option('--restore', 'let the gateway put masked values back into replies'),
    option('--no-restore', 'leave the placeholders in replies'),
  ],
  prints: true,
  examples: ['handrail task edit support-bot --log masked', 'handrail task edit support-bot --on-unavailable allow'],
  async run(invocation, { name, log, onUnavailable, unchecked, restore }, [reference = '']) {
    const wanted = { name: name?.trim(), log, on_unavailable: onUnavailable, unchecked, restore };
    if (Object.values(wanted).every((value) => value === undefined))
      throw new InputError('Say what to change: --name, --log, --on-unavailable, --unchecked or --restore.');
    if (wanted.name === '') throw new InputError('Task names cannot contain only whitespace characters.');
    const { changeTask } = await import('../../workflows/tasks/edit-task.ts');
    const client = await invocation.client();
    const task = await changeTask(client, await findTask(client, reference), wanted);
    invocation.changed(`Changed task ${quoted(task.name)}`);
    await invocation.printer.one(task, COLUMNS);
  },
};

const remove: Verb<{ yes?: boolean }> = {
  usage: 'delete <task>',
  summary: 'Archive a task; its inferences stay in the log',
  options: [yesOption()],
  prints: true,
  examples: ['handrail task delete support-bot --yes'],
  async run(invocation, { yes }, [reference = '']) {
    invocation.requireConsent(yes);
    const client = await invocation.client();
    const task = await findTask(client, reference);
    await invocation.confirm(`Delete task ${quoted(task.name)} on ${invocation.place}?`, yes);
    await client.call(archiveTask, { params: { task_id: task.id } });
    invocation.changed(`Deleted task ${quoted(task.name)}`);
    if (invocation.printer.format !== 'table') await invocation.printer.one({ ...task, is_archived: true }, COLUMNS);
  },
};

const restore: Verb<object> = {
  usage: 'restore <task>',
  summary: 'Bring back a deleted task with its rules',
  prints: true,
  examples: ['handrail task restore support-bot'],
  async run(invocation, _, [reference = '']) {
    const client = await invocation.client();
    const { id, name } = await findTask(client, reference, 'archived');
    const namesake = await liveTaskNamed(client, name.trim());
    if (namesake)
      throw new InputError(`A live task is now named ${quoted(name)} (${namesake.id}). Delete that one first.`);
    await client.call(restoreTask, { params: { task_id: id } });
    invocation.changed(`Restored task ${quoted(name)}`);
    await invocation.printer.one(await client.call(getTask, { params: { task_id: id } }), COLUMNS);
  },
};

export const verbs = [list, create, view, edit, remove, restore];
