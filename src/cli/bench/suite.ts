import { deleteSuite, type Suite, type TestCase } from '../../api/bench/bench.ts';
import { SCORER_NAMES } from '../../api/bench/scorers.ts';
import { InputError } from '../../errors/input-error.ts';
import { scoreText, suiteFacts } from '../../reports/bench.ts';
import { quoted } from '../../text/clean.ts';
import { addCases, allCases, allSuites, createSuite, findSuite, runsIn } from '../../workflows/bench/suites.ts';
import { choice, type LimitFlags, limitOptions, option, yesOption } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';
import { type CaseFlags, caseOptions, casesFrom, requireOneSource } from './case-flags.ts';
import { configFrom, type ScorerFlags, scorerOptions } from './scorer-flags.ts';

export const SUITE_COLUMNS: Column<Suite>[] = [
  { name: 'id', kind: 'id', value: (suite) => suite.id },
  { name: 'name', value: (suite) => suite.name },
  { name: 'scorer', value: (suite) => suite.scoring_method.name },
  { name: 'cases', value: (suite) => suite.num_test_cases },
  { name: 'runs', value: (suite) => suite.num_runs },
  { name: 'last_run', kind: 'time', value: (suite) => suite.last_run_time },
];

const list: Verb<LimitFlags> = {
  usage: 'suite list',
  aliases: ['ls'],
  summary: 'List the test suites',
  options: limitOptions(),
  prints: true,
  examples: ['handrail bench suite list'],
  run: async (invocation, limit) =>
    invocation.printer.list(await allSuites(await invocation.client()), {
      columns: SUITE_COLUMNS,
      limit,
      empty: 'No suites yet. Add one with: handrail bench suite create',
    }),
};

const create: Verb<CaseFlags & ScorerFlags & { description?: string; ifNotExists?: boolean }> = {
  usage: 'suite create <name>',
  summary: 'Create a suite from a file, or from logged inferences',
  details:
    'A file is CSV or JSON Lines with the columns input, reference_output (if the scorer needs one) and, if wanted, context and id.',
  options: [
    choice(
      option('--scorer <scorer>', 'how outputs are scored; see: handrail bench scorers'),
      SCORER_NAMES,
    ).makeOptionMandatory(),
    option('--description <text>', 'what the suite is for'),
    ...scorerOptions(),
    option('--if-not-exists', 'if a suite has this name, print it and succeed'),
    ...caseOptions(),
  ],
  prints: true,
  examples: [
    'handrail bench suite create capitals --file examples/suite.csv --scorer exact_match',
    'handrail bench suite create liked --from-log --task support-bot --feedback up --scorer bertscore',
  ],
  async run(invocation, flags, [typed = '']) {
    const name = typed.trim();
    if (name === '') throw new InputError("A suite's name must not be blank.");
    requireOneSource(flags, flags.scorer);
    const client = await invocation.client();
    const existing = (await allSuites(client)).find((suite) => suite.name === name);
    if (existing && flags.ifNotExists) return invocation.printer.one(existing, SUITE_COLUMNS);
    if (existing)
      throw new InputError(
        `A suite named ${quoted(name)} already exists. Choose another name, or pass --if-not-exists.`,
      );

    const scoring_method = { name: flags.scorer, config: await configFrom(invocation, flags) };
    const cases = await casesFrom(invocation, flags, flags.scorer);
    const suite = await createSuite(client, { name, description: flags.description, scoring_method }, cases);
    invocation.changed(`Created suite ${quoted(name)} with ${cases.length} cases`);
    return invocation.printer.one(suite, SUITE_COLUMNS);
  },
};

const add: Verb<CaseFlags> = {
  usage: 'suite add <suite>',
  summary: 'Add cases to a suite, from a file or from logged inferences',
  details: 'Earlier runs keep their scores, and are compared on the cases that they have.',
  options: caseOptions(),
  prints: true,
  examples: [
    'handrail bench suite add capitals --file more.csv',
    'handrail bench suite add liked --feedback up --since 7d',
  ],
  async run(invocation, flags, [reference = '']) {
    const client = await invocation.client();
    const suite = await findSuite(client, reference);
    requireOneSource(flags, suite.scoring_method.name);
    const cases = await casesFrom(invocation, flags, suite.scoring_method.name);
    const inputs = new Set((await allCases(client, suite)).map(({ input }) => input));
    const grown = await addCases(client, suite, cases);
    const repeated = cases.filter(({ id, input }) => !id && inputs.has(input)).length;
    if (repeated > 0)
      invocation.note(`Warning: the suite already had the input of ${repeated} of these cases, and now has both.`);
    invocation.changed(`Added ${cases.length} cases to suite ${quoted(suite.name)}`);
    return invocation.printer.one(grown, SUITE_COLUMNS);
  },
};

const CASE_COLUMNS: Column<TestCase>[] = (['input', 'reference_output', 'context'] as const).map((name) => ({
  name,
  value: (testCase) => testCase[name],
}));

const ID_COLUMN: Column<TestCase> = { name: 'id', value: ({ id }) => id };

const view: Verb<object> = {
  usage: 'suite view <suite>',
  summary: 'Show a suite and its runs; JSON has its cases too, and CSV only those',
  prints: true,
  examples: ['handrail bench suite view capitals'],
  async run(invocation, _, [reference = '']) {
    const { printer } = invocation;
    const client = await invocation.client();
    const suite = await findSuite(client, reference);
    const runs = await runsIn(client, suite);
    if (printer.format === 'table') {
      const facts = [
        ['Name', suite.name],
        ...suiteFacts(suite),
        ['Cases', String(suite.num_test_cases)],
        ...runs.map((run) => ['Run', `${scoreText(run.overall_score)}  ${run.name}`]),
      ];
      return printer.one(
        undefined,
        [],
        facts.map(([label = '', value]) => ({ label, value })),
      );
    }
    const test_cases = (await allCases(client, suite)).map(({ results: _, number: __, ...testCase }) => testCase);
    return printer.format === 'csv'
      ? printer.list(test_cases, {
          columns: test_cases.some(({ id }) => id) ? [...CASE_COLUMNS, ID_COLUMN] : CASE_COLUMNS,
        })
      : printer.one({ ...suite, runs, test_cases }, []);
  },
};

const remove: Verb<{ yes?: boolean }> = {
  usage: 'suite delete <suite>',
  summary: 'Delete a suite with its runs',
  options: [yesOption()],
  prints: true,
  examples: ['handrail bench suite delete capitals --yes'],
  async run(invocation, { yes }, [reference = '']) {
    invocation.requireConsent(yes);
    const client = await invocation.client();
    const suite = await findSuite(client, reference);
    await invocation.confirm(
      `Delete suite ${quoted(suite.name)} and its ${suite.num_runs} runs on ${invocation.place}?`,
      yes,
    );
    await client.call(deleteSuite, { params: { suite_id: suite.id } });
    invocation.changed(`Deleted suite ${quoted(suite.name)}`);
    if (invocation.printer.format !== 'table') await invocation.printer.one(suite, SUITE_COLUMNS);
  },
};

export const suiteVerbs = [list, create, add, view, remove];
