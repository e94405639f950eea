import type { Option } from 'commander';
import { UUID } from '../../api/ids.ts';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { RESULT_FILTERS, RULE_STATUSES, STORED_RESULTS } from '../../api/inferences/verdict.ts';
import type { Sort } from '../../client/inference-paging.ts';
import { InputError } from '../../errors/input-error.ts';
import { namedRange, RANGE_NAMES, type RangeName, readRange } from '../../time/time-range.ts';
import { findInference } from '../../workflows/inferences/find-inference.ts';
import { findTask } from '../../workflows/tasks/find-task.ts';
import type { Invocation } from '../invocation.ts';
import { choice, option, repeatable } from '../options.ts';
import { ruleTypeOption } from '../tasks/rule-flags.ts';
import { savedViewsOf } from './views.ts';

export interface FilterFlags extends Pick<InferenceFilter, 'result' | 'search' | 'feedback' | 'metadata'> {
  readonly query?: string;
  readonly view?: string;
  readonly model?: string;
  readonly task?: string[];
  readonly taskName?: string;
  readonly conversation?: string;
  readonly user?: string;
  readonly id?: string;
  readonly since?: string;
  readonly until?: string;
  readonly range?: RangeName;
  readonly sort?: Sort;
  readonly rule?: string;
  readonly ruleType?: InferenceFilter['rule_types'];
  readonly ruleStatus?: InferenceFilter['rule_statuses'];
  readonly promptStatus?: InferenceFilter['prompt_statuses'];
  readonly responseStatus?: InferenceFilter['response_statuses'];
}

export const filterOptions = (): Option[] => [
  option('--query <query>', 'filters and text in one line, as / takes them: "result:fail since:2h refund"'),
  option('--view <name>', 'a saved query').conflicts('query'),
  repeatable('--task <task>', 'task, by name or id'),
  option('--task-name <text>', 'tasks whose name holds this'),
  option('--conversation <id>', 'conversation id'),
  option('--user <id>', 'user id'),
  option('--model <name>', "the model's name"),
  repeatable('--metadata <key=value>', 'the application sent this metadata'),
  option('--id <id>', 'one inference; other filters are then ignored'),
  option('--since <time>', 'from this date, time or span (2026-03-08, 90m, 7d)'),
  option('--until <time>', 'up to this time; a bare date includes that day'),
  choice(option('--range <range>', 'a named range'), RANGE_NAMES).conflicts(['since', 'until']),
  choice(option('--result <result>', 'overall result'), RESULT_FILTERS),
  option('--rule <name>', 'a rule of this name ran; add --rule-status Fail for its failures'),
  ruleTypeOption(repeatable('--rule-type <type>', 'a rule of this type ran')),
  choice(repeatable('--rule-status <status>', 'a rule gave this result'), RULE_STATUSES),
  choice(repeatable('--prompt-status <status>', "the prompt's result"), STORED_RESULTS),
  choice(repeatable('--response-status <status>', "the response's result"), STORED_RESULTS),
  option('--search <text>', 'the prompt or response holds this, in any case'),
  choice(option('--feedback <thumb>', 'has feedback of this kind'), ['up', 'down']),
  choice(option('--sort <order>', 'by creation time'), ['asc', 'desc']),
];

export const filterOptionsWithout = (...names: string[]): Option[] =>
  filterOptions().filter((each) => !names.includes(each.name()));

async function filterOfFlags(flags: FilterFlags, invocation: Invocation): Promise<InferenceFilter> {
  // An unset shell variable must not widen a query to the whole log.
  const blank = (['taskName', 'conversation', 'user', 'id', 'rule', 'search', 'model', 'query', 'view'] as const).find(
    (name) => flags[name] === '',
  );
  if (blank) throw new InputError(`--${blank.replace('N', '-n')} is empty. Give it a value, or leave it out.`);
  const { start, end } = flags.range
    ? namedRange(flags.range, Date.now())
    : readRange(flags.since, flags.until, Date.now());
  if (flags.metadata?.some((pair) => pair.indexOf('=') < 1)) throw new InputError('Write --metadata as KEY=VALUE.');
  const client = await invocation.client();
  const taskId = async (reference: string) =>
    UUID.test(reference) ? reference.toLowerCase() : (await findTask(client, reference, 'any')).id;
  return {
    task_ids: flags.task && (await Promise.all(flags.task.map(taskId))),
    task_name: flags.taskName,
    conversation_id: flags.conversation,
    user_id: flags.user,
    inference_id:
      flags.id && (UUID.test(flags.id) ? flags.id.toLowerCase() : (await findInference(client, flags.id)).id),
    start_time: start,
    end_time: end,
    rule_types: flags.ruleType,
    rule_statuses: flags.ruleStatus,
    prompt_statuses: flags.promptStatus,
    response_statuses: flags.responseStatus,
    result: flags.result,
    rule_name: flags.rule,
    search: flags.search,
    feedback: flags.feedback,
    model_name: flags.model,
    metadata: flags.metadata,
  };
}

/** Unlike the console's, a command's query covers all time unless it names a range. */
async function filterOfQuery(query: string, invocation: Invocation): Promise<InferenceFilter> {
  const { readQuery } = await import('../../workflows/inferences/query/language.ts');
  const { filterOf, resolveSelection } = await import('../../workflows/inferences/query/resolve.ts');
  const read = readQuery(query);
  const selection = { ...read, range: read.range ?? 'all' };
  return filterOf(selection, await resolveSelection(await invocation.client(), selection), Date.now());
}

/** What the flags and their query ask for together. */
export async function filterFrom(flags: FilterFlags, invocation: Invocation): Promise<InferenceFilter> {
  const ofFlags = await filterOfFlags(flags, invocation);
  const query = flags.view ? (await (await savedViewsOf(invocation)).named(flags.view)).query : flags.query;
  if (query === undefined) return ofFlags;
  const given = Object.entries(await filterOfQuery(query, invocation)).filter(([, value]) => value !== undefined);
  const twice = given.find(([key]) => ofFlags[key as keyof InferenceFilter] !== undefined);
  if (twice) throw new InputError(`The query and a flag both set ${twice[0]}. Keep one of them.`);
  return { ...ofFlags, ...Object.fromEntries(given) };
}

/** For a filter that found nothing: says which of its names match nothing at any time, and so may be mistyped. */
export async function warnOfUnmatchedNames(filter: InferenceFilter, invocation: Invocation): Promise<void> {
  const { unmatchedNames } = await import('../../workflows/inferences/query/names.ts');
  for (const warning of await unmatchedNames(await invocation.client(), filter)) invocation.note(warning);
}
