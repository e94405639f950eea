import { getRevision, listRevisions, type Revision } from '../../api/tasks/revisions.ts';
import { requireOffered } from '../../client/capabilities.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import { changesIn } from '../../workflows/policy/changes.ts';
import { eachRevision, planRollback, previousRevision, revisionBefore } from '../../workflows/policy/revisions.ts';
import { readServer } from '../../workflows/policy/server-state.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import { EXIT } from '../exit.ts';
import { type LimitFlags, limitOptions, option } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';
import { type BacktestFlags, backtestOptions, reportGates, runBacktest } from './backtest.ts';
import { carryOut, printPlan, requireNamedTarget } from './steps.ts';

const HISTORY = 'history of rules';

const changesText = ({ changes }: Revision): string =>
  changes.map(({ action, name }) => `${action} ${quoted(name)}`).join(', ') || 'as it stood before';

const COLUMNS: Column<Revision>[] = [
  { name: 'revision', value: (each) => each.revision },
  { name: 'created_at', kind: 'time', value: (each) => each.created_at },
  { name: 'actor', value: (each) => (each.key_name ? `key ${each.key_name}` : each.actor) },
  { name: 'task', value: (each) => each.task_name ?? '(default rules)' },
  { name: 'changes', value: changesText },
];

export const history: Verb<LimitFlags> = {
  usage: 'history [task]',
  summary: 'List the revisions of the rules, with who made them and when',
  details: "A task's history has the revisions of the default rules too. Not on an Arthur engine.",
  options: limitOptions(),
  prints: true,
  examples: ['handrail policy history', 'handrail policy history support-bot --json'],
  async run(invocation, flags, [reference]) {
    const client = await invocation.client();
    await requireOffered(client, listRevisions, HISTORY);
    const task = reference === undefined ? undefined : await findTask(client, reference, 'any');
    const listing = { columns: COLUMNS, limit: flags, empty: 'No change to a rule has been recorded yet.' };
    await invocation.printer.list(eachRevision(client, task?.id), listing);
  },
};

export const rollback: Verb<BacktestFlags & { backtest: boolean; dryRun?: boolean; undo?: string }> = {
  usage: 'rollback [revision]',
  summary: "Plan, back-test and restore a task's rules, or the default rules, as a revision left them",
  details:
    "Give a revision's number, or --undo for a task's latest change. The rollback is itself a revision. A gate that does not pass stops it.",
  options: [
    option('--undo <task>', "restore this task's revision before its latest"),
    option('--dry-run', 'show the plan and the back-test, and change nothing'),
    option('--no-backtest', 'skip the back-test').conflicts(['maxNewlyFailing', 'maxNewlyPassing']),
    ...backtestOptions(),
  ],
  prints: ['table', 'json', 'jsonl', 'csv', 'markdown'],
  examples: ['handrail policy rollback --undo support-bot --dry-run', 'handrail policy rollback 12 --since 24h --yes'],
  async run(invocation, flags, [typed]) {
    if ((typed === undefined) === (flags.undo === undefined))
      throw new InputError('Give the number of a revision, or --undo TASK. See: handrail policy history');
    if (typed !== undefined && !/^\d{1,9}$/.test(typed))
      throw new InputError(`${quoted(typed)} is not the number of a revision. See: handrail policy history`);
    if (!flags.dryRun) {
      requireNamedTarget(invocation);
      invocation.requireConsent(flags.yes);
    }
    const client = await invocation.client();
    await requireOffered(client, getRevision, HISTORY);
    const revision = typed ?? (await previousRevision(client, await findTask(client, flags.undo ?? '')));
    const wanted = await client.call(getRevision, { params: { revision } });
    const plan = planRollback(wanted, await readServer(client));
    const hasChanges = changesIn(plan).length > 0;
    const report = flags.backtest && hasChanges ? await runBacktest(invocation, plan, flags) : undefined;
    await printPlan(invocation, plan, report);
    const gated = reportGates(invocation, report);
    const subject = wanted.task_name === null ? 'the default rules' : `task ${quoted(wanted.task_name)}`;
    if (!hasChanges) {
      const before = await revisionBefore(client, wanted);
      const advice = before ? ` To undo it: handrail policy rollback ${before.revision}` : '';
      invocation.note(`Revision ${revision} is of ${subject}, and nothing has changed there since.${advice}`);
    }
    if (flags.dryRun || !hasChanges || gated !== EXIT.done) return gated;

    await invocation.confirm(`Restore ${subject} to revision ${revision} on ${invocation.place}?`, flags.yes);
    await carryOut(invocation, plan, {});
    invocation.note('If a policy file holds these rules, revert it too: its next apply would undo this.');
    return EXIT.done;
  },
};
