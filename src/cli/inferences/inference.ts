import { UUID } from '../../api/ids.ts';
import { type Feedback, isPositive, postFeedback } from '../../api/inferences/feedback.ts';
import { type Inference, resultsOf, shownResult } from '../../api/inferences/inferences.ts';
import type { Client } from '../../client/client.ts';
import { hasStatus } from '../../client/errors.ts';
import { guardFacts } from '../../reports/guard-facts.ts';
import { findInference } from '../../workflows/inferences/find-inference.ts';
import { eachInference } from '../../workflows/inferences/log.ts';
import { type LimitFlags, limitOptions, option } from '../options.ts';
import type { Column, Fact } from '../output/columns.ts';
import { resultFact } from '../output/results.ts';
import type { Verb } from '../verb.ts';
import { INFERENCE_COLUMNS } from './columns.ts';
import { type FeedbackFlags, feedbackFrom, feedbackOptions } from './feedback-flags.ts';
import { type FilterFlags, filterFrom, filterOptions, warnOfUnmatchedNames } from './filter-flags.ts';
import { pruneVerb } from './prune.ts';
import { statsVerb } from './stats.ts';
import { exportVerb, importVerb } from './transfer.ts';
import { viewVerbs } from './views.ts';
import { tailVerb } from './watch.ts';

const FEEDBACK_COLUMNS: Column<Feedback>[] = [
  { name: 'id', kind: 'id', value: (item) => item.id },
  { name: 'inference_id', kind: 'id', value: (item) => item.inference_id },
  { name: 'target', value: (item) => item.target },
  { name: 'score', value: (item) => item.score },
  { name: 'reason', value: (item) => item.reason },
];

const list: Verb<FilterFlags & LimitFlags> = {
  usage: 'list',
  aliases: ['ls'],
  summary: 'List inferences, newest first',
  options: [...filterOptions(), ...limitOptions()],
  prints: true,
  examples: [
    'handrail inference list --task support-bot --since 24h',
    'handrail inference list --query "result:fail task:support-bot since:2h"',
    'handrail inference list --rule-status Fail --all --json',
    'handrail inference list --range 7d --all --format csv',
  ],
  async run(invocation, flags) {
    const filter = await filterFrom(flags, invocation);
    let read = 0;
    const rows = eachInference(await invocation.client(), filter, {
      sort: flags.sort ?? 'desc',
      wanted: flags.all ? undefined : flags.limit + 1,
      onProgress(count) {
        read = count;
        invocation.progress.show('Inferences read:', read);
      },
    });
    await invocation.printer.list(rows, { columns: INFERENCE_COLUMNS, limit: flags, empty: 'No inferences found.' });
    if (read === 0) await warnOfUnmatchedNames(filter, invocation);
  },
};

function factsOf(row: Inference): Fact[] {
  const { inference_prompt: prompt, inference_response: response } = row;
  return [
    { label: 'ID', value: row.id },
    { label: 'Result', verdict: shownResult(row), value: resultsOf(row).length === 0 ? 'No rules configured' : '' },
    { label: 'Timestamp', kind: 'time', value: row.created_at },
    { label: 'Task', value: row.task_id ? `${row.task_name} (${row.task_id})` : 'N/A' },
    { label: 'Conversation', value: row.conversation_id ?? 'N/A' },
    { label: 'User', value: row.user_id ?? 'N/A' },
    { label: 'Prompt', value: prompt.message },
    ...prompt.prompt_rule_results.map((result) => resultFact('Prompt test', result)),
    { label: 'Response', value: response?.message ?? 'Response not received' },
    ...(response?.context ? [{ label: 'Context', value: response.context }] : []),
    ...(response?.response_rule_results ?? []).map((result) => resultFact('Response test', result)),
    ...guardFacts(row),
    ...row.inference_feedback.map((item) => ({
      label: 'Feedback',
      value: `${isPositive(item) ? 'up' : 'down'} (${[item.target, item.rule_name].filter(Boolean).join(', ')}) ${item.reason ?? ''}`,
    })),
  ];
}

async function ruleFacts(client: Client, row: Inference): Promise<Fact[]> {
  const { rulesAsLogged } = await import('../../workflows/policy/revisions.ts');
  const { versionText } = await import('../../reports/rule-settings.ts');
  const versions = [...(await rulesAsLogged(client, row)).values()];
  return versions.map((version) => ({ label: 'Rule then', value: `${version.name}: ${versionText(version)}` }));
}

const view: Verb<object> = {
  usage: 'view <id>',
  summary: 'Show an inference with every rule result',
  prints: true,
  examples: ['handrail inference view 9f2c41d7'],
  async run(invocation, _, [reference = '']) {
    const client = await invocation.client();
    const row = await findInference(client, reference);
    const rules = invocation.printer.format === 'table' ? await ruleFacts(client, row) : [];
    await invocation.printer.one(row, INFERENCE_COLUMNS, [...factsOf(row), ...rules]);
  },
};

/** A key that may give feedback need not be allowed to read the log, if it has the whole id. */
async function readableInference(client: Client, reference: string): Promise<Inference | undefined> {
  return findInference(client, reference).catch((error: unknown) => {
    if (UUID.test(reference) && hasStatus(error, 403)) return undefined;
    throw error;
  });
}

const feedback: Verb<FeedbackFlags & { user?: string }> = {
  usage: 'feedback <id>',
  summary: "Give an inference, or one rule's result, a thumbs up or down",
  details:
    'With --rule, --down on a failure marks a false alarm, and on a pass a miss. Without it, --reason is needed.',
  options: [
    ...feedbackOptions(),
    option('--rule <name>', 'the rule whose result was right or wrong'),
    option('--user <id>', 'who gives it'),
  ],
  prints: true,
  examples: [
    'handrail inference feedback 9f2c41d7 --down --reason "Wrong price"',
    'handrail inference feedback 9f2c41d7 --down --rule "Personal data"',
  ],
  async run(invocation, flags, [reference = '']) {
    const { requireReviews, usualTarget } = await import('../../workflows/inferences/reviews.ts');
    const body = { ...(await feedbackFrom(invocation, flags)), user_id: flags.user };
    const client = await invocation.client();
    if (flags.rule !== undefined) await requireReviews(client);
    const row = await readableInference(client, reference);
    if (row && !flags.target) body.target = usualTarget(row, flags.rule);
    const given = await client.call(postFeedback, { params: { inference_id: row?.id ?? reference }, body });
    invocation.changed('Feedback submitted');
    await invocation.printer.one(given, FEEDBACK_COLUMNS);
  },
};

const recheckVerb: Verb<object> = {
  usage: 'recheck <id>',
  summary: "Run today's rules on a logged inference; nothing is stored",
  details: 'It prints and exits as validate does.',
  prints: true,
  examples: ['handrail inference recheck 9f2c41d7'],
  async run(invocation, _, [reference = '']) {
    const client = await invocation.client();
    const { recheck } = await import('../../workflows/inferences/recheck.ts');
    const { reportValidated } = await import('./validate.ts');
    return reportValidated(invocation, await recheck(client, await findInference(client, reference)));
  },
};

export const verbs = [
  list,
  view,
  feedback,
  recheckVerb,
  tailVerb,
  statsVerb,
  exportVerb,
  importVerb,
  pruneVerb,
  ...viewVerbs,
];
