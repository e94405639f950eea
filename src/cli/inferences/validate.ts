import { failedRuleNames, shownResult } from '../../api/inferences/inferences.ts';
import { inOrder } from '../../client/concurrent-calls.ts';
import { failing, InputError } from '../../errors/input-error.ts';
import { sourceName } from '../../formats/source.ts';
import { exchangeProblem, type Validated } from '../../workflows/inferences/validate.ts';
import { validatorFor } from '../../workflows/inferences/validator.ts';
import { exitCodeOfVerdicts, unlessClosed } from '../exit.ts';
import type { Invocation } from '../invocation.ts';
import { option } from '../options.ts';
import type { Column } from '../output/columns.ts';
import { resultFact } from '../output/results.ts';
import type { Verb } from '../verb.ts';

interface Flags {
  readonly task: string;
  readonly prompt?: string;
  readonly response?: string;
  readonly context?: string;
  readonly conversation?: string;
  readonly user?: string;
  readonly file?: string;
  readonly dryRun?: boolean;
}

// Embedded, more rows at once share a commit; a remote server is spared.
const ROWS_AT_ONCE = { embedded: 64, remote: 8 };

const resultsOf = (row: Validated) => [...row.prompt_results, ...row.response_results];

const COLUMNS: Column<Validated>[] = [
  { name: 'inference_id', kind: 'id', value: (row) => row.inference_id },
  { name: 'result', kind: 'verdict', value: shownResult },
  { name: 'failed_rules', value: (row) => failedRuleNames(resultsOf(row)).join(', ') },
  {
    name: 'not_run',
    value: (row) =>
      [
        ...new Set(resultsOf(row).flatMap(({ result, name }) => (['Pass', 'Fail'].includes(result) ? [] : [name]))),
      ].join(', '),
  },
];

/** What to say of a row that no rule decided. */
function withoutResults({ uncounted_rules }: Validated, hasRules: boolean): string {
  if (uncounted_rules?.observing) return 'The rules that apply only observe, so they stop nothing.';
  if (uncounted_rules || hasRules) return "None of the task's rules applies to what was given: nothing was checked.";
  return 'No rules configured: nothing was checked. Add one with: handrail rule add';
}

async function validateOne(invocation: Invocation, flags: Flags, prompt: string): Promise<number> {
  if (flags.context !== undefined && flags.response === undefined)
    throw new InputError('--context belongs to a response. Add --response.');
  const exchange = {
    prompt: await invocation.text(prompt),
    response: flags.response && (await invocation.text(flags.response)),
    context: flags.context && (await invocation.text(flags.context, { files: true })),
    conversation_id: flags.conversation,
    user_id: flags.user,
  };
  const problem = exchange.prompt === '' ? 'prompt is empty.' : exchangeProblem(exchange);
  if (problem) throw new InputError(`The ${problem}`);
  const { validate, hasRules } = await validatorFor(await invocation.client(), flags.task, flags.dryRun);
  const row = await validate(exchange);
  if (!flags.dryRun) invocation.changed(`Logged inference ${row.inference_id}`);
  return reportValidated(invocation, row, hasRules);
}

/** Prints one verdict with its results, and gives the exit code for it. */
export async function reportValidated(invocation: Invocation, row: Validated, hasRules = false): Promise<number> {
  if (resultsOf(row).length === 0) invocation.note(withoutResults(row, hasRules));
  const facts = [
    { label: 'Result', verdict: shownResult(row), value: '' },
    ...row.prompt_results.map((result) => resultFact('Prompt', result)),
    ...row.response_results.map((result) => resultFact('Response', result)),
    ...(row.prompt ? [{ label: 'Prompt goes on as', value: row.prompt }] : []),
    ...(row.response ? [{ label: 'Response goes on as', value: row.response }] : []),
  ];
  await invocation.printer.one(row, COLUMNS, invocation.factory.stdout.isTTY ? facts : undefined).catch(unlessClosed);
  return exitCodeOfVerdicts([row.result]);
}

async function validateFile(invocation: Invocation, flags: Flags, file: string): Promise<number> {
  const { readExchanges } = await import('../../workflows/inferences/exchange-file.ts');
  const { rows, unread } = await readExchanges(file, invocation.reading(file));
  invocation.noteUnread(unread);
  const { validate, hasRules } = await validatorFor(await invocation.client(), flags.task, flags.dryRun);
  const tally = new Map<string, number>();
  let done = 0;
  let checked = false;
  let last: Validated | undefined;

  const unprinted = new Map<number, Validated>();

  const inInputOrder = inOrder(
    rows.entries(),
    ROWS_AT_ONCE[invocation.target.kind],
    async ([at, { line, exchange }]) => {
      const whole = { conversation_id: flags.conversation, user_id: flags.user, ...exchange };
      const row = await validate(whole, (half) => unprinted.set(at, half)).catch(
        failing(`${sourceName(file)}, line ${line}`),
      );
      unprinted.set(at, row);
      tally.set(row.result, (tally.get(row.result) ?? 0) + 1);
      last = row;
      checked ||= resultsOf(row).length > 0;
      invocation.progress.show('Validating', ++done, rows.length);
      return { at, row };
    },
  );
  /** Rows beside a failed one may have been logged. They no longer follow the file row for row, so each names its line. */
  async function* everyVerdict(): AsyncGenerator<Validated & { line?: number }> {
    try {
      for await (const { at, row } of inInputOrder) {
        unprinted.delete(at);
        yield row;
      }
    } catch (error) {
      const left = [...unprinted].sort(([a], [b]) => a - b).map(([at, row]) => ({ ...row, line: rows[at]?.line }));
      if (left.length > 0)
        invocation.note(
          `The last ${left.length} verdicts are those of the lines ${left.map(({ line }) => line).join(', ')}.`,
        );
      yield* left;
      throw error;
    }
  }
  try {
    await invocation.printer
      .list(everyVerdict(), { columns: COLUMNS, empty: 'The file has no rows.' })
      .catch(unlessClosed);
  } finally {
    const counts = [...tally].map(([verdict, count]) => `${count} ${verdict}`).sort();
    const summary = `${done} of ${rows.length} rows (${counts.join(', ')})`;
    if (done > 0 && flags.dryRun) invocation.note(`Checked ${summary}`);
    else if (done > 0) invocation.changed(`Logged ${summary}`);
  }
  if (last && !checked) invocation.note(withoutResults(last, hasRules));
  return exitCodeOfVerdicts([...tally.keys(), ...(done < rows.length ? ['Skipped'] : [])]);
}

export const command: Verb<Flags> = {
  usage: '',
  summary: "Check prompts and responses against a task's rules, and log them",
  details:
    'Exits with 3 if a rule fails, and with 5 if none fails but one could not run or there was none. A file is CSV, JSON Lines or .xlsx ' +
    'with the columns prompt (or text, question), response, context, conversation_id and user_id.',
  options: [
    option('--task <task>', 'task whose rules to run').makeOptionMandatory(),
    option('--prompt <text>', 'prompt, or - for standard input'),
    option('--response <text>', "the model's response, or -"),
    option('--context <text>', 'what the response must agree with, or @FILE'),
    option('--file <file>', 'check every row of a file, or of - for standard input').conflicts([
      'prompt',
      'response',
      'context',
    ]),
    option('--conversation <id>', 'conversation id to log'),
    option('--user <id>', 'user id to log'),
    option('--dry-run', 'store nothing'),
  ],
  prints: true,
  examples: [
    'handrail validate --task support-bot --prompt "My card is 4111 1111 1111 1111"',
    'handrail validate --task support-bot --file examples/prompts.csv --json',
  ],
  async run(invocation, flags) {
    if (flags.file !== undefined) return validateFile(invocation, flags, flags.file);
    if (flags.prompt === undefined) throw new InputError('Give --prompt or --file.');
    return validateOne(invocation, flags, flags.prompt);
  },
};
