import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Option } from 'commander';
import type { TestCase } from '../../api/bench/bench.ts';
import { describeScorer } from '../../api/bench/scorers.ts';
import { InputError } from '../../errors/input-error.ts';
import { type Columns, suiteCases } from '../../workflows/bench/files.ts';
import { eachInference } from '../../workflows/inferences/log.ts';
import { type FilterFlags, filterFrom, filterOptions } from '../inferences/filter-flags.ts';
import type { Invocation } from '../invocation.ts';
import { option, wholeNumber } from '../options.ts';

export interface CaseFlags extends Columns, FilterFlags {
  readonly file?: string;
  readonly fromLog?: boolean;
  readonly limit?: number;
  readonly unitTests?: string;
}

export const caseOptions = (): Option[] => [
  option('--file <file>', 'the cases, or - for standard input').conflicts('fromLog'),
  option('--input-column <name>', 'in place of input'),
  option('--reference-column <name>', 'in place of reference_output'),
  option('--context-column <name>', 'in place of context'),
  option('--unit-tests <file>', 'python_unit_testing: folder of scripts, in name order; else the column unit_test'),
  ...[
    option('--from-log', 'take the cases from logged inferences; any filter implies it'),
    option('--limit <count>', 'the newest so many').argParser(wholeNumber(1, 1e9)),
    ...filterOptions(),
  ].map((each) => each.helpGroup('From the log:')),
];

/** Refuses flags that name no source of cases, or two. */
export function requireOneSource(flags: CaseFlags, scorer: string): void {
  const filters = filterOptions().filter((each) => each.attributeName() in flags);
  const stray = filters.find((each) => each.name() !== 'task' || scorer !== 'guardrail');
  if (flags.file !== undefined && stray)
    throw new InputError(`${stray.long} chooses logged inferences, and does not go with --file.`);
  if (flags.file === undefined && !flags.fromLog && filters.length === 0)
    throw new InputError('Give --file or --from-log.');
  if (flags.unitTests !== undefined && scorer !== 'python_unit_testing')
    throw new InputError('--unit-tests is for the python_unit_testing scorer.');
}

/** The prompt is the input and the response the reference. */
async function casesInLog(invocation: Invocation, flags: CaseFlags, scorer: string): Promise<TestCase[]> {
  const filter = await filterFrom(flags, invocation);
  const { reference } = describeScorer(scorer);
  const cases: TestCase[] = [];
  let passedOver = 0;
  for await (const { inference_prompt: prompt, inference_response: response } of eachInference(
    await invocation.client(),
    filter,
    { sort: flags.sort ?? 'desc' },
  )) {
    if (!prompt.message || (reference && !response?.message)) passedOver++;
    else
      cases.push({
        input: prompt.message,
        reference_output: reference ? response?.message : undefined,
        context: response?.context ?? '',
      });
    if (cases.length === flags.limit) break;
  }
  if (passedOver > 0) invocation.note(`Left out ${passedOver} inferences that lack a text.`);
  if (cases.length === 0) throw new InputError('No inference matches, so there is no case.');
  return flags.sort ? cases : cases.reverse();
}

async function withTests(invocation: Invocation, cases: TestCase[], folder: string): Promise<TestCase[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${folder} is not a folder.`);
  const files = readdirSync(folder)
    .sort()
    .filter((name) => !name.startsWith('.') && statSync(join(folder, name)).isFile());
  if (files.length !== cases.length)
    throw new InputError(`${folder} has ${files.length} scripts, but there are ${cases.length} cases.`);
  const tested = [];
  for (const [at, testCase] of cases.entries())
    tested.push({ ...testCase, unit_test: await invocation.readFile(join(folder, files[at] ?? '')) });
  return tested;
}

export async function casesFrom(invocation: Invocation, flags: CaseFlags, scorer: string): Promise<TestCase[]> {
  const { rows, unread } =
    flags.file === undefined
      ? { rows: await casesInLog(invocation, flags, scorer), unread: [] }
      : await suiteCases(flags.file, invocation.reading(flags.file), scorer, flags);
  invocation.noteUnread(unread);
  return flags.unitTests === undefined ? rows : withTests(invocation, rows, flags.unitTests);
}
