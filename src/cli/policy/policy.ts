import type { Option } from 'commander';
import { listAlertRules } from '../../api/alerts/alerts.ts';
import { requireOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { InputError, messageOf } from '../../errors/input-error.ts';
import { junitXml } from '../../formats/junit.ts';
import { writeWhole } from '../../formats/write-file.ts';
import { ruleTypeNamed } from '../../rule-types/registry.ts';
import { quoted } from '../../text/clean.ts';
import { findInference } from '../../workflows/inferences/find-inference.ts';
import { addTest } from '../../workflows/policy/add-test.ts';
import { planAlerts, readAlerts, writtenAlert } from '../../workflows/policy/alerts.ts';
import { GapNeeded, requireRoom } from '../../workflows/policy/apply-stepwise.ts';
import { DIRECTIONS, type Flip } from '../../workflows/policy/backtest.ts';
import { changesIn, leftoversIn, prunes } from '../../workflows/policy/changes.ts';
import { type Plan, type Pruning, planFor } from '../../workflows/policy/plan.ts';
import type { WrittenAlert } from '../../workflows/policy/schema.ts';
import { policyJsonSchema } from '../../workflows/policy/schema.ts';
import { readServer } from '../../workflows/policy/server-state.ts';
import { runTests, type TestOutcome } from '../../workflows/policy/tests.ts';
import { policyOf, policyYaml } from '../../workflows/policy/written.ts';
import { EXIT, exitCodeOfVerdicts, unlessClosed } from '../exit.ts';
import type { Invocation } from '../invocation.ts';
import { choice, option, repeatable, yesOption } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';
import { type ApplyFlags, applyFlagOptions } from './apply-flags.ts';
import {
  type BacktestFlags,
  backtestOptions,
  backtestSummary,
  effectLines,
  type GatedBacktest,
  reportGates,
  runBacktest,
} from './backtest.ts';
import { type FileFlags, fileOption, policyIn } from './files.ts';
import { history, rollback } from './history.ts';
import { coloured, diffLines, leftoverLines, paragraphs } from './plan-text.ts';
import { CHANGE_COLUMNS, carryOut, printPlan, requireNamedTarget } from './steps.ts';

const planOptions = (): Option[] => [
  fileOption(),
  option('--prune', 'remove the other rules of the listed tasks'),
  option('--prune-tasks', 'delete the tasks that are not listed'),
  option('--prune-defaults', 'remove the default rules that are not listed'),
];

async function planFrom(invocation: Invocation, flags: FileFlags & Pruning): Promise<Plan> {
  const policy = await policyIn(invocation, flags.file);
  const client = await invocation.client();
  const made = planFor(policy, await readServer(client), flags);
  return { ...made, alerts: await planAlerts(client, policy, made, flags.prune) };
}

async function alertsByTask(client: Client): Promise<(taskId: string) => WrittenAlert[]> {
  await requireOffered(client, listAlertRules, 'alerts');
  const { rules, channels } = await readAlerts(client);
  return (taskId) => rules.filter(({ task_id }) => task_id === taskId).map((rule) => writtenAlert(rule, channels));
}

const exportVerb: Verb<{ alerts?: boolean }> = {
  usage: 'export',
  summary: "Print the server's tasks and rules as a policy",
  options: [option('--alerts', "also each task's alert rules")],
  prints: ['yaml', 'json'],
  examples: ['handrail policy export > policy.yaml'],
  async run(invocation, { alerts }) {
    const { printer } = invocation;
    const client = await invocation.client();
    const server = await readServer(client);
    const policy = policyOf(server, alerts ? await alertsByTask(client) : undefined);
    await (printer.format === 'json' ? printer.json(policy) : printer.write(policyYaml(policy)));
    const strangers = new Set(
      [...server.defaults, ...server.tasks.flatMap(({ rules }) => rules)]
        .map(({ type }) => type)
        .filter((type) => !ruleTypeNamed(type)),
    );
    if (strangers.size > 0)
      invocation.note(`Rules of a type that Handrail does not know are left out: ${[...strangers].join(', ')}`);
  },
};

const schema: Verb<object> = {
  usage: 'schema',
  summary: 'Print the JSON Schema of a policy, for editors',
  prints: ['json'],
  examples: ['handrail policy schema > policy.schema.json'],
  run: ({ printer }) => printer.json(policyJsonSchema()),
};

const plan: Verb<FileFlags & Pruning & BacktestFlags & { exitCode?: boolean; backtest?: boolean }> = {
  usage: 'plan',
  summary: 'Show what apply would change',
  options: [
    ...planOptions(),
    option('--exit-code', 'exit with 3 if there are changes'),
    option('--backtest', 'also replay logged inferences through the changes'),
    ...backtestOptions(),
  ],
  prints: ['table', 'json', 'jsonl', 'csv', 'markdown'],
  examples: [
    'handrail policy plan -f policy.yaml',
    'handrail policy plan -f policy.yaml --backtest --since 7d --format markdown',
  ],
  async run(invocation, flags) {
    const stray = backtestOptions().find((each) => each.name() !== 'yes' && each.attributeName() in flags);
    if (stray && !flags.backtest) throw new InputError(`${stray.long} goes with --backtest.`);
    const made = await planFrom(invocation, flags);
    try {
      requireRoom(made, false);
    } catch (error) {
      if (!(error instanceof GapNeeded)) throw error;
      invocation.note(messageOf(error));
    }
    const backtest = flags.backtest ? await runBacktest(invocation, made, flags) : undefined;
    await printPlan(invocation, made, backtest);
    const gated = reportGates(invocation, backtest);
    return flags.exitCode && changesIn(made).length > 0 ? EXIT.checkFailed : gated;
  },
};

const apply: Verb<FileFlags & Pruning & ApplyFlags & { yes?: boolean }> = {
  usage: 'apply',
  summary: 'Make the server agree with a policy',
  details:
    'It changes only what the file names. A changed rule is made before the old one goes. After an interruption, run it again.',
  options: [...planOptions(), yesOption(), ...applyFlagOptions()],
  prints: true,
  examples: ['handrail policy apply -f policy.yaml', 'handrail policy apply -f policy.yaml --prune --yes --json'],
  async run(invocation, flags) {
    const { printer } = invocation;
    requireNamedTarget(invocation);
    if (flags.prune || flags.pruneTasks || flags.pruneDefaults) invocation.requireConsent(flags.yes);
    const made = await planFrom(invocation, flags);
    const changes = changesIn(made);
    requireRoom(made, flags.allowGap);
    if (printer.format === 'table')
      await printer.write(paragraphs(diffLines(changes).map(coloured))).catch(unlessClosed);
    if (prunes(made) > 0)
      await invocation.confirm(`Remove ${prunes(made)} rules and tasks on ${invocation.place}?`, flags.yes);

    const ids = await carryOut(invocation, made, flags);
    const leftovers = leftoversIn(made);
    for (const line of leftoverLines(leftovers)) invocation.note(line);
    const tasks = made.tasks.flatMap(({ name, listed }, at) => (listed ? [{ name, id: ids[at] }] : []));
    if (printer.format === 'json') await printer.json({ tasks, changes, leftovers });
    else if (printer.format !== 'table') await printer.list(changes, { columns: CHANGE_COLUMNS });
  },
};

const OUTCOME_COLUMNS: Column<TestOutcome>[] = [
  { name: 'result', kind: 'verdict', value: (outcome) => outcome.result },
  { name: 'task', value: (outcome) => outcome.task },
  { name: 'name', value: (outcome) => outcome.name },
  { name: 'expect', value: (outcome) => outcome.expect },
  { name: 'message', dataOnly: true, value: (outcome) => outcome.message },
];

const test: Verb<FileFlags & { junit?: string }> = {
  usage: 'test',
  summary: "Run the file's tests against its own rules; nothing is stored",
  details: 'Exits with 3 if a test fails, and with 5 if none does but a check could not run.',
  options: [fileOption(), option('--junit <file>', 'write a JUnit report')],
  prints: true,
  examples: ['handrail policy test -f policy.yaml --junit report.xml'],
  async run(invocation, { file, junit }) {
    const policy = await policyIn(invocation, file);
    const outcomes: TestOutcome[] = [];
    for await (const outcome of runTests(await invocation.client(), policy))
      invocation.progress.show('Tests run:', outcomes.push(outcome));
    const cases = outcomes.map(({ task, name, seconds, result, message, at }) => ({
      suite: task,
      name,
      seconds,
      problem:
        result === 'Pass'
          ? undefined
          : ({ kind: result === 'Fail' ? 'failure' : 'error', message: `${at}: ${message}` } as const),
    }));
    if (junit !== undefined) await writeWhole(junit, [junitXml(cases)]);
    await invocation.printer.list(outcomes, { columns: OUTCOME_COLUMNS }).catch(unlessClosed);
    for (const { problem } of cases) if (problem) invocation.note(problem.message);
    const count = (result: string) => outcomes.filter((outcome) => outcome.result === result).length;
    invocation.note(
      outcomes.length === 0
        ? 'The file has no tests.'
        : `${count('Pass')} passed, ${count('Fail')} failed, ${count('Unavailable')} could not run.`,
    );
    return exitCodeOfVerdicts(['Pass', ...outcomes.map(({ result }) => result)]);
  },
};

const FLIP_COLUMNS: Column<Flip & { change: string }>[] = [
  { name: 'inference_id', value: (flip) => flip.inference_id },
  { name: 'change', value: (flip) => flip.change },
  { name: 'rules', value: (flip) => flip.rules.join(', ') },
];

function printBacktest({ printer }: Invocation, report: GatedBacktest): Promise<void> {
  if (printer.format === 'json') return printer.json(report);
  if (printer.format === 'table') return printer.write(paragraphs([backtestSummary(report), ...effectLines(report)]));
  const flips = DIRECTIONS.flatMap((change) => (report[change] ?? []).map((flip) => ({ ...flip, change })));
  return printer.list(flips, { columns: FLIP_COLUMNS });
}

const backtestVerb: Verb<FileFlags & Pruning & BacktestFlags> = {
  usage: 'backtest',
  summary: 'Replay logged inferences through the rules that would change; nothing is stored',
  options: [...planOptions(), ...backtestOptions()],
  prints: true,
  examples: [
    'handrail policy backtest -f policy.yaml --since 7d --max-newly-failing 1% --max-newly-passing 0',
    "handrail policy backtest -f policy.yaml --jq '.newly_failing | length'",
  ],
  async run(invocation, flags) {
    const made = await planFrom(invocation, flags);
    const report = await runBacktest(invocation, made, flags);
    if (changesIn(made).length === 0) invocation.note('The policy changes nothing, so there is nothing to replay.');
    await printBacktest(invocation, report).catch(unlessClosed);
    return reportGates(invocation, report);
  },
};

const addTestVerb: Verb<{ file: string; expect: 'pass' | 'fail'; rule?: string[] }> = {
  usage: 'add-test <id>',
  summary: "Append a logged inference to its task's tests, keeping the file's comments",
  options: [
    option('-f, --file <file>', 'policy to change').makeOptionMandatory(),
    choice(option('--expect <result>', 'what the verdict should be'), ['pass', 'fail']).makeOptionMandatory(),
    repeatable('--rule <name>', 'ask only this rule'),
  ],
  examples: ['handrail policy add-test 9f2c41d7 -f policy.yaml --expect pass'],
  async run(invocation, { file, expect, rule }, [reference = '']) {
    if (file === '-') throw new InputError('--file must be a file here, since it is changed.');
    const { stdin, signal } = invocation.factory;
    await addTest(file, await findInference(await invocation.client(), reference), {
      expect,
      rules: rule,
      stdin,
      signal,
    });
    invocation.note(`Added a test to ${quoted(file)}.`);
  },
};

export const verbs = [exportVerb, plan, apply, test, backtestVerb, history, rollback, addTestVerb, schema];
