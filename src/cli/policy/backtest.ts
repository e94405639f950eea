import { InvalidArgumentError, type Option } from 'commander';
import { shortId } from '../../api/ids.ts';
import { enoughFor, truncate } from '../../drawing/cells.ts';
import { InputError } from '../../errors/input-error.ts';
import { nearestWord } from '../../formats/yaml.ts';
import { cleanField, cleanLine, quoted } from '../../text/clean.ts';
import { unmatchedNames } from '../../workflows/inferences/query/names.ts';
import { type Backtest, backtest, isPaid, REMOTE_ROWS } from '../../workflows/policy/backtest.ts';
import { type Allowance, type GateOutcome, gate } from '../../workflows/policy/gate.ts';
import type { Plan } from '../../workflows/policy/plan.ts';
import { exitCodeOfVerdicts } from '../exit.ts';
import { type FilterFlags, filterFrom, filterOptionsWithout } from '../inferences/filter-flags.ts';
import type { Invocation } from '../invocation.ts';
import { option, wholeNumber, yesOption } from '../options.ts';

const EXAMPLE_CELLS = 64;
const VERBS = { newly_failing: 'fails', newly_passing: 'passes', newly_masked: 'masks' };

export interface BacktestFlags extends FilterFlags {
  readonly limit?: number;
  readonly all?: boolean;
  readonly yes?: boolean;
  readonly maxNewlyFailing?: Allowance;
  readonly maxNewlyPassing?: Allowance;
}

/** `gates` is there only where one was asked for. */
export type GatedBacktest = Backtest & { readonly gates?: readonly GateOutcome[] };

function allowance(text: string): Allowance {
  if (/^\d{1,9}$/.test(text)) return { amount: Number(text), unit: 'rows' };
  const amount = Number.parseFloat(text);
  if (/^\d+(\.\d+)?%$/.test(text) && amount <= 100) return { amount, unit: 'percent' };
  throw new InvalidArgumentError('Give a number of inferences, such as 5, or a share of them, such as 0.5%.');
}

export const backtestOptions = (): Option[] =>
  [
    ...filterOptionsWithout('sort'),
    option(
      '--limit <count>',
      `replay the newest so many (default: ${REMOTE_ROWS} on a server, all when embedded or gated)`,
    ).argParser(wholeNumber(1, 1e9)),
    option('--all', 'replay every matching inference').conflicts('limit'),
    option('--max-newly-failing <limit>', 'exit with 3 if more than N, or N%, would newly fail').argParser(allowance),
    option('--max-newly-passing <limit>', 'exit with 3 if more than N, or N%, would newly pass').argParser(allowance),
    yesOption(),
  ].map((each) => each.helpGroup('Back-test options:'));

/** A new task has no traffic, so a slip in a task's name would pass any gate. */
function mistypedTasks({ tasks, server }: Plan): string[] {
  const names = server.tasks.map(({ name }) => name);
  return tasks.flatMap(({ task, name }) => {
    const near = task ? undefined : nearestWord(name, names);
    return near
      ? `Warning: the task ${quoted(name)} is new, so it has no traffic to replay. Did you mean ${quoted(near)}?`
      : [];
  });
}

export async function runBacktest(invocation: Invocation, plan: Plan, flags: BacktestFlags): Promise<GatedBacktest> {
  const client = await invocation.client();
  const filter = await filterFrom(flags, invocation);
  const isGated = Boolean(flags.maxNewlyFailing ?? flags.maxNewlyPassing);
  // A gate that saw only the newest part of its range could pass what the whole would fail.
  const limit = flags.limit ?? (flags.all || isGated || client.embedded ? undefined : REMOTE_ROWS);
  if (await isPaid(client, plan)) {
    const question = `This sends ${limit ? `up to ${limit}` : 'all matching'} inferences to a language model, which may cost money.`;
    if (!flags.yes && !invocation.interactive) invocation.note(question);
    await invocation.confirm(`${question} Go on?`, flags.yes);
  }
  const report = await backtest(client, plan, {
    filter,
    limit,
    onProgress: (checked) => invocation.progress.show('Inferences replayed:', checked),
  });
  if (report.checked === limit) invocation.note(`Replayed the newest ${limit}. Use --limit or --all for more.`);
  if (report.unavailable > report.without_response)
    invocation.note(
      `${report.unavailable - report.without_response} could not be replayed: the log has masked or left out their text, or a check could not run.`,
    );
  for (const warning of mistypedTasks(plan)) invocation.note(warning);
  if (report.checked === 0 && isGated) {
    // A mistyped filter must not pass a gate by leaving nothing to replay.
    const [unmatched] = await unmatchedNames(client, filter);
    if (unmatched) throw new InputError(unmatched);
  }
  const gates = [
    ...(flags.maxNewlyFailing ? [gate(report, 'newly_failing', flags.maxNewlyFailing)] : []),
    ...(flags.maxNewlyPassing ? [gate(report, 'newly_passing', flags.maxNewlyPassing)] : []),
  ];
  return gates.length > 0 ? { ...report, gates } : report;
}

/** Says how each gate went, and gives the exit code of the worst. */
export function reportGates(invocation: Invocation, report: GatedBacktest | undefined): number {
  const gates = report?.gates ?? [];
  for (const { message } of gates) invocation.note(message);
  return exitCodeOfVerdicts(['Pass', ...gates.map(({ result }) => result)]);
}

export function backtestSummary({
  checked,
  newly_failing,
  newly_passing,
  newly_masked,
  unavailable,
}: Backtest): string {
  const masked = newly_masked ? `${newly_masked.length} would newly be masked, ` : '';
  return `Back-test of ${checked} inferences: ${newly_failing.length} would newly fail, ${newly_passing.length} would newly pass, ${masked}${unavailable} unavailable.`;
}

export function effectLines({ rules }: Backtest): string[] {
  const example = (text: string) => truncate(cleanLine(enoughFor(text, EXAMPLE_CELLS)), EXAMPLE_CELLS, '...');
  return rules.flatMap(({ task, name, direction, count, verdict_unchanged, with_feedback, unmasked, examples }) => {
    const others = verdict_unchanged > 0 ? `; another rule keeps the verdict of ${verdict_unchanged}` : '';
    const exposed = unmasked ? `; ${unmasked} no longer masked` : '';
    return [
      cleanField(
        `  ${quoted(name)} of ${quoted(task)} newly ${VERBS[direction]} ${count} (${with_feedback} with feedback${exposed}${others})`,
      ),
      ...examples.flatMap(({ inference_id, prompt, response }) => [
        `    ${cleanField(shortId(inference_id))}  ${example(prompt)}`,
        ...(response ? [`           -> ${example(response)}`] : []),
      ]),
    ];
  });
}
