import * as z from 'zod';
import { name, paging, uuid } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { OWN_PREFIX, operation } from '../operation.ts';
import { SCORER_NAMES } from './scorers.ts';

// Suites and runs are uploaded as batches, of the kinds `bench-suite`, `bench-cases` and `bench-run`.

const text = z.string().max(LIMITS.textCharacters);
const title = name.trim().min(1);
const moment = z.int().min(0).max(LIMITS.endOfTime);
export const COMPARED_RUNS = { fewest: 2, most: 5 };

const ScorerConfig = z.object({
  case_sensitive: z.boolean().optional(),
  precision_weight: z.number().min(0).max(1).optional(),
  hedging_language: z.string().min(1).max(LIMITS.entryCharacters).optional(),
  task_id: uuid.optional(),
  pattern: z.string().min(1).max(LIMITS.entryCharacters).optional(),
  rubric: z.string().trim().min(1).max(LIMITS.reasonCharacters).optional(),
});
export type ScorerConfig = z.output<typeof ScorerConfig>;

const ScoringMethod = z.object({
  name: title,
  config: ScorerConfig.default({}),
  /** For a custom scorer. */
  categories: z.array(name).max(100).nullish(),
});

export const NewSuite = z.object({
  name: title,
  description: z.string().max(LIMITS.reasonCharacters).nullish(),
  scoring_method: ScoringMethod,
  created_at: moment.optional(),
});
export type NewSuite = z.output<typeof NewSuite>;

export const TestCase = z.object({
  /** The user's own, by which a run's rows are matched to cases. */
  id: name.nullish(),
  input: text,
  reference_output: text.nullish(),
  context: text.nullish(),
  unit_test: text.nullish(),
});
export type TestCase = z.output<typeof TestCase>;

export const MoreCases = z.object({ suite_id: uuid });
export type MoreCases = z.output<typeof MoreCases>;

export const NewRun = z.object({
  suite_id: uuid,
  name: title,
  model_name: name.nullish(),
  prompt_template: text.nullish(),
  system_prompt: text.nullish(),
  created_at: moment.optional(),
});
export type NewRun = z.output<typeof NewRun>;

const Score = z.object({
  score: z.number(),
  label: name.nullish(),
  reason: z.string().max(LIMITS.reasonCharacters).nullish(),
});
export type Score = z.output<typeof Score>;

export const CaseResult = Score.extend({ output: text });
export type CaseResult = z.output<typeof CaseResult>;

const Summary = z.object({
  /** The mean of the valid cases. */
  overall_score: z.number().nullable(),
  overall_label: z.string().nullable(),
  invalid: z.int(),
  /** A count for each category, or for each of 20 bins. */
  distribution: z.array(
    z.object({ label: z.string().nullable(), low: z.number().nullable(), high: z.number().nullable(), count: z.int() }),
  ),
});
export type Summary = z.output<typeof Summary>;

const Run = NewRun.extend({ id: z.string(), created_at: z.int(), ...Summary.shape });
export type Run = z.output<typeof Run>;

const Suite = NewSuite.extend({
  id: z.string(),
  created_at: z.int(),
  num_test_cases: z.int(),
  num_runs: z.int(),
  last_run_time: z.int().nullable(),
});
export type Suite = z.output<typeof Suite>;

/** `number` counts from 0. */
const CaseRow = TestCase.extend({ number: z.int(), results: z.array(CaseResult) });
export type CaseRow = z.output<typeof CaseRow>;

/** A run against the first, over the cases that are valid in both. */
const Difference = z.object({
  run_id: z.string(),
  pairs: z.int(),
  mean_difference: z.number().nullable(),
  /** The 95% paired t interval of that mean. */
  interval: z.tuple([z.number(), z.number()]).nullable(),
  verdict: z.enum(['better', 'worse', 'noise']),
  better: z.int(),
  worse: z.int(),
});
export type Difference = z.output<typeof Difference>;

const PREFIX = `${OWN_PREFIX}/bench`;
const suiteParams = z.object({ suite_id: uuid });
const pages = { page: paging.page, page_size: paging.page_size };
const reading = { method: 'GET', access: 'bench:read', effect: 'read' } as const;
const deleting = { method: 'DELETE', access: 'bench:write', effect: 'write', status: 204 } as const;

export const listSuites = operation({
  ...reading,
  id: 'listSuites',
  summary: 'List the test suites, newest first',
  path: `${PREFIX}/suites`,
  response: z.array(Suite),
});

export const deleteSuite = operation({
  ...deleting,
  id: 'deleteSuite',
  summary: 'Delete a suite with its runs',
  path: `${PREFIX}/suites/{suite_id}`,
  params: suiteParams,
});

export const listRuns = operation({
  ...reading,
  id: 'listRuns',
  summary: "List a suite's runs, newest first",
  path: `${PREFIX}/suites/{suite_id}/runs`,
  params: suiteParams,
  response: z.array(Run),
});

export const deleteRun = operation({
  ...deleting,
  id: 'deleteRun',
  summary: 'Delete a run',
  path: `${PREFIX}/suites/{suite_id}/runs/{run_id}`,
  params: suiteParams.extend({ run_id: uuid }),
});

export const listCases = operation({
  ...reading,
  id: 'listCases',
  summary: "A suite's cases in order, with the results of the runs that are named",
  path: `${PREFIX}/suites/{suite_id}/cases`,
  params: suiteParams,
  query: z.object({ ...pages, run_ids: z.array(uuid).max(COMPARED_RUNS.most).default([]) }),
  response: z.object({ count: z.int(), test_cases: z.array(CaseRow) }),
});

export const compareRuns = operation({
  ...reading,
  id: 'compareRuns',
  summary: 'Compare runs with the first of them, worst regression first',
  path: `${PREFIX}/suites/{suite_id}/comparison`,
  params: suiteParams,
  query: z.object({ ...pages, run_ids: z.array(uuid).min(COMPARED_RUNS.fewest).max(COMPARED_RUNS.most) }),
  response: z.object({
    count: z.int(),
    runs: z.array(Run),
    differences: z.array(Difference),
    test_cases: z.array(CaseRow),
  }),
});

export const scoreCases = operation({
  id: 'scoreCases',
  summary: 'Score outputs, storing nothing. With no cases, it only says whether the scorer can run.',
  method: 'POST',
  path: `${PREFIX}/scores`,
  access: 'bench:write',
  // It may pay a judge, so it is not repeated by itself.
  effect: 'write',
  timeoutMs: 600_000,
  body: z.object({
    scorer: z.enum(SCORER_NAMES),
    config: ScorerConfig.default({}),
    cases: z.array(TestCase.extend({ output: text })).max(LIMITS.textsPerCall),
  }),
  response: z.object({ scores: z.array(Score) }),
});
