import type { CaseResult, Run, TestCase } from '../../api/bench/bench.ts';
import { INVALID } from '../../api/bench/scorers.ts';
import { baseUrlOf } from '../../config/address.ts';
import { readSettings, type Settings } from '../../config/settings.ts';
import { InputError } from '../../errors/input-error.ts';
import { junitXml } from '../../formats/junit.ts';
import { requireWritable, writeWhole } from '../../formats/write-file.ts';
import { distributionLines, scoreText } from '../../reports/bench.ts';
import { cleanField, quoted } from '../../text/clean.ts';
import { type Columns, runOutputs } from '../../workflows/bench/files.ts';
import { Journal } from '../../workflows/bench/journal.ts';
import { refuseTakenRunName, runSuite } from '../../workflows/bench/run-suite.ts';
import { allCases, findSuite } from '../../workflows/bench/suites.ts';
import { unlessClosed } from '../exit.ts';
import type { Invocation } from '../invocation.ts';
import { anyNumber, option, wholeNumber } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';
import { outcomeOf, reported } from './gate.ts';

interface RunFlags extends Columns {
  readonly name: string;
  readonly file?: string;
  readonly endpoint?: string;
  readonly model?: string;
  readonly template?: string;
  readonly system?: string;
  readonly concurrency: number;
  readonly failUnder?: number;
  readonly junit?: string;
  readonly runCode?: boolean;
  readonly timeLimit: number;
}

type Scored = CaseResult & Pick<TestCase, 'input' | 'reference_output'>;

export const scoredCase = (
  { input, reference_output = null }: TestCase,
  { output, score, label = null, reason = null }: CaseResult,
): Scored => ({
  input,
  output,
  reference_output,
  score,
  label,
  reason,
});

const SCORED_COLUMNS: Column<Scored>[] = (
  ['input', 'output', 'reference_output', 'score', 'label', 'reason'] as const
).map((name) => ({ name, value: (row) => row[name] }));

/** A terminal gets the run's figures and distribution; JSON gets its cases too, and the other formats only those. */
export async function printRun(
  { printer, factory: { stdout } }: Invocation,
  run: Run,
  cases: () => Promise<Scored[]>,
): Promise<void> {
  if (printer.format === 'json') return printer.json({ ...run, test_cases: await cases() });
  if (printer.format !== 'table') return printer.list(await cases(), { columns: SCORED_COLUMNS });
  await printer.one(
    undefined,
    [],
    [
      { label: 'Run', value: run.name },
      { label: 'Overall score', value: stdout.isTTY ? scoreText(run.overall_score) : run.overall_score },
      ...(run.overall_label ? [{ label: 'Overall label', value: run.overall_label }] : []),
      ...(run.invalid > 0 ? [{ label: 'Invalid cases', value: run.invalid }] : []),
    ],
  );
  if (stdout.isTTY)
    await printer.write(`\n${distributionLines(run, Math.min(stdout.columns ?? 80, 100), 6).join('\n')}\n`);
}

/** The key of llm.url goes to no other address. */
function endpointSettings({ factory: { env }, flags }: Invocation, { endpoint, model }: RunFlags): Settings {
  const own = readSettings(env);
  const url = endpoint === undefined ? own['llm.url'] : baseUrlOf(endpoint, '--endpoint') + new URL(endpoint).search;
  if (url === undefined) throw new InputError('Give --endpoint, or set llm.url.');
  const isOwn = (own['llm.url']?.replace(/\/+$/, '') ?? url) === url.replace(/\/+$/, '');
  const key = env.HANDRAIL_ENDPOINT_KEY || (isOwn ? own['llm.key'] : undefined);
  return {
    ...own,
    'llm.url': url,
    'llm.model': model,
    'llm.key': key,
    ...(flags.caFile && { 'llm.ca-file': flags.caFile }),
    ...(flags.allowHttp && { 'llm.allow-http': 'on' }),
  };
}

export const runVerb: Verb<RunFlags> = {
  usage: 'run <suite>',
  summary: "Score a file of outputs, or a model's, against a suite",
  details:
    'A file has the column candidate_output, and is matched to the cases by id, else by input, else by position. After an interruption, the same command goes on where it stopped. ' +
    "The endpoint's key is HANDRAIL_ENDPOINT_KEY. Exits with 3 under --fail-under, and with 5 if no case could be scored, or with --fail-under if any could not.",
  options: [
    option('--name <name>', 'name of the run').makeOptionMandatory(),
    option('--file <file>', 'the outputs, or - for standard input').conflicts(['endpoint', 'template', 'system']),
    option('--output-column <name>', 'in place of candidate_output'),
    option('--context-column <name>', "in place of context, or of the suite's contexts"),
    option('--endpoint <url>', 'OpenAI-compatible endpoint to generate with (default: llm.url)'),
    option('--model <name>', 'its model'),
    option('--template <text>', 'prompt with {input} and {context}, or @FILE (default: {input})'),
    option('--system <text>', 'system prompt, or @FILE'),
    option('--concurrency <count>', 'cases at a time').default(4).argParser(wholeNumber(1, 256)),
    option('--fail-under <score>', 'exit with 3 if the overall score is lower').argParser(anyNumber),
    option('--junit <file>', 'write a JUnit report'),
    option('--run-code', 'python_unit_testing: run the outputs on this machine, with your rights'),
    option('--time-limit <seconds>', 'python_unit_testing: for each case').default(10).argParser(wholeNumber(1, 3600)),
  ],
  prints: true,
  examples: [
    'handrail bench run capitals --name v1 --file examples/run.csv --fail-under 0.5',
    "handrail bench run capitals --name llama --endpoint http://localhost:11434/v1 --model llama3.1 --template 'Answer in one word: {input}'",
  ],
  async run(invocation, flags, [reference = '']) {
    const { factory, progress } = invocation;
    const { env, signal } = factory;
    const { file, concurrency, failUnder } = flags;
    const name = flags.name.trim();
    if (name === '') throw new InputError('--name must not be blank.');
    if (file === undefined && flags.model === undefined)
      throw new InputError('Give --file, or --endpoint and --model.');
    if (flags.junit !== undefined) requireWritable(flags.junit);
    const client = await invocation.client();
    const suite = await findSuite(client, reference);
    const scorer = suite.scoring_method.name;
    await refuseTakenRunName(client, suite, name);
    if (scorer === 'summary_quality' && flags.contextColumn) throw new InputError('summary_quality takes no context.');

    const cases = await allCases(client, suite);
    const outputs = file === undefined ? undefined : await runOutputs(file, invocation.reading(file), cases, flags);
    invocation.noteUnread(outputs?.unread ?? []);
    const journal = new Journal(factory.folders, [suite.id, name]);
    if (journal.size > 0) invocation.note(`Going on from ${journal.size} answers that were kept.`);

    const { run, results } = await runSuite(client, suite, cases, {
      name,
      modelName: flags.model,
      outputs: outputs?.rows ?? {
        settings: endpointSettings(invocation, flags),
        env,
        template: await invocation.text(flags.template ?? '{input}', { files: true }),
        system: flags.system && (await invocation.text(flags.system, { files: true })),
        onNote: (note) => invocation.note(note),
      },
      code: flags.runCode ? { env, signal, seconds: flags.timeLimit } : undefined,
      concurrency,
      journal,
      signal,
      onProgress: (stage, done) => progress.show(stage, done, suite.num_test_cases),
    }).catch((error: unknown) => {
      if (journal.size > 0) invocation.note(`${journal.size} answers are kept. Run the same command to go on.`);
      throw error;
    });
    invocation.changed(`Stored run ${quoted(name)} of ${quoted(suite.name)}`);

    const scored = results.map((result, at) => scoredCase(cases[at] as TestCase, result));
    const { exitCode, problem } = outcomeOf(run, failUnder);
    await printRun(invocation, run, async () => scored).catch(unlessClosed);
    if (flags.junit !== undefined) await writeWhole(flags.junit, [junitXml(reported(suite, run, scored, failUnder))]);
    if (run.invalid > 0)
      invocation.note(
        cleanField(
          `${run.invalid} cases are invalid and left out of the score. ${results.find(({ label }) => label === INVALID)?.reason ?? ''}`,
        ),
      );
    if (problem) invocation.note(problem.message);
    return exitCode;
  },
};
