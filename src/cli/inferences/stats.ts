import { GROUPINGS, type Grouping, MOST_GROUPS } from '../../api/inferences/breakdown.ts';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { InputError } from '../../errors/input-error.ts';
import { breakdownOfLog, type PricedGroup, RANKINGS, type Ranking } from '../../workflows/inferences/breakdown.ts';
import type { Invocation } from '../invocation.ts';
import { choice, option, wholeNumber } from '../options.ts';
import type { Column } from '../output/columns.ts';
import type { Verb } from '../verb.ts';
import { type FilterFlags, filterFrom, filterOptionsWithout } from './filter-flags.ts';

const USUAL_GROUPS = 100;
const CHART_POINTS = 60;

interface GroupFlags {
  readonly by?: Grouping;
  readonly limit?: number;
  readonly all?: boolean;
  readonly top?: Ranking;
}

interface Figure {
  readonly by: string;
  readonly name: string | null;
  readonly count: number;
  readonly failed: number;
}
const FIGURE_COLUMNS: Column<Figure>[] = (['by', 'name', 'count', 'failed'] as const).map((name) => ({
  name,
  value: (figure) => figure[name],
}));

const scanningFor = ({ progress }: Invocation) => ({
  onProgress: (read: number) => progress.show('Inferences read:', read),
});

async function printOverview(invocation: Invocation, filter: InferenceFilter): Promise<void> {
  const { printer, factory } = invocation;
  const { statsOfLog } = await import('../../workflows/inferences/stats.ts');
  const width = Math.min(factory.stdout.columns ?? 80, 120);
  const stats = await statsOfLog(await invocation.client(), filter, CHART_POINTS, scanningFor(invocation));
  if (printer.format.startsWith('json')) return printer.one(stats, []);
  if (printer.format === 'table' && factory.stdout.isTTY) {
    const { overviewLines } = await import('../../reports/inferences.ts');
    return printer.write(`${overviewLines(stats, width).join('\n')}\n`);
  }
  const figures = [
    { ...stats, by: 'total', name: null },
    ...stats.series.map((step) => ({ ...step, by: 'time', name: new Date(step.start).toISOString() })),
    ...stats.tasks.map((task) => ({ ...task, by: 'task' })),
    ...stats.rules.map((rule) => ({ ...rule, by: 'rule' })),
  ];
  return printer.list(figures, { columns: FIGURE_COLUMNS });
}

const share = (part = 0, whole = 0) => (whole === 0 ? null : Number((part / whole).toFixed(4)));

function groupColumns(by: Grouping): Column<PricedGroup>[] {
  const name: Column<PricedGroup> = { name: by, value: (group) => group.name };
  const count: Column<PricedGroup> = { name: 'count', value: (group) => group.count };
  const failures: Column<PricedGroup>[] = [
    { name: 'failed', value: (group) => group.failed },
    { name: 'fail_rate', dataOnly: by === 'rule', value: (group) => share(group.failed, group.count) },
  ];
  const reviews: Column<PricedGroup>[] = [
    { name: 'reviewed', value: (group) => group.reviewed },
    { name: 'false_alarms', value: (group) => group.false_alarms },
    { name: 'false_share', value: (group) => share(group.false_alarms, group.reviewed) },
  ];
  const spending: Column<PricedGroup>[] = [
    { name: 'tokens_in', dataOnly: by === 'rule', value: (group) => group.tokens.prompt },
    { name: 'tokens_out', dataOnly: by === 'rule', value: (group) => group.tokens.response },
    { name: 'cost', value: (group) => group.cost },
    { name: 'estimated', dataOnly: true, value: (group) => group.estimated },
  ];
  if (by === 'match') return [name, { name: 'rule', value: (group) => group.rule }, count, ...spending];
  return [name, count, ...failures, ...(by === 'rule' ? reviews : []), ...spending];
}

async function printBreakdown(
  invocation: Invocation,
  filter: InferenceFilter,
  by: Grouping,
  { limit, all, top }: GroupFlags,
): Promise<void> {
  const { printer, factory } = invocation;
  const asked = {
    by,
    limit: all ? MOST_GROUPS : (limit ?? USUAL_GROUPS),
    ranking: top,
    env: factory.env,
    ...scanningFor(invocation),
  };
  const { groups, total_groups, unpriced } = await breakdownOfLog(await invocation.client(), filter, asked);
  await printer.list(groups, { columns: groupColumns(by), empty: 'No inferences found.' });
  if (total_groups > groups.length)
    invocation.note(`Showing the first ${groups.length} of ${total_groups}. Use --limit or --all.`);
  if (groups.some(({ cost, estimated }) => cost !== null && estimated > 0))
    invocation.note(
      "Some calls lack their provider's token counts, so their cost may be too low. The column estimated, in CSV and JSON, counts them.",
    );
  if (unpriced.length === 0) return;
  const models = unpriced.map((model) => model ?? '* (no model is named)').join(', ');
  invocation.note(`No price for: ${models}. Set prices with: handrail config set prices "MODEL=IN/OUT, ..."`);
}

export const statsVerb: Verb<FilterFlags & GroupFlags> = {
  usage: 'stats',
  summary: 'Chart the fail rate over time, or list failures, tokens and cost by task, rule, user, model, match or day',
  details:
    'A pipe gets a row for each figure; --json has them all. On an Arthur engine it reads the log, so give it a range.',
  options: [
    choice(option('--by <grouping>', 'a row for each of these'), GROUPINGS),
    choice(option('--top <figure>', 'with --by, rank by this and not by failures'), Object.keys(RANKINGS)),
    option('--limit <count>', `with --by, most rows to print (default: ${USUAL_GROUPS})`).argParser(
      wholeNumber(1, MOST_GROUPS),
    ),
    option('--all', 'with --by, print every row').conflicts('limit'),
    ...filterOptionsWithout('sort'),
  ],
  prints: true,
  examples: [
    'handrail inference stats --range 7d',
    'handrail inference stats --task support-bot --jq .fail_rate',
    'handrail inference stats --by rule --top false-alarms',
    'handrail inference stats --by user --top cost --since 7d --format csv',
  ],
  async run(invocation, flags) {
    if (!flags.by && (flags.limit || flags.all || flags.top))
      throw new InputError('--top, --limit and --all go with --by.');
    const filter = await filterFrom(flags, invocation);
    if (!flags.by) return printOverview(invocation, filter);
    return printBreakdown(invocation, filter, flags.by, flags);
  },
};
