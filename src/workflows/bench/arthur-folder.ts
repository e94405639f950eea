import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { type CaseResult, type NewRun, NewSuite, type TestCase } from '../../api/bench/bench.ts';
import { describeScorer, INVALID, INVALID_SCORE } from '../../api/bench/scorers.ts';
import { check } from '../../api/problems.ts';
import { InputError } from '../../errors/input-error.ts';
import { type Reading, readText } from '../../formats/source.ts';
import { readIsoTime } from '../../time/iso-time.ts';

// The files that arthur-bench saves, in their present and older forms.

const text = z.union([z.string(), z.number().transform(String)]);
const time = z
  .string()
  .nullish()
  .transform((iso) => (iso ? readIsoTime(iso, 'local')?.time : undefined));
const Named = z.object({ name: z.string() });

const SavedSuite = z.object({
  name: z.string().nullish(),
  description: z.string().nullish(),
  created_at: time,
  scoring_method: z.preprocess(
    (method) => (typeof method === 'string' ? { name: method } : method),
    Named.extend({ config: z.record(z.string(), z.unknown()).nullish(), categories: z.array(Named).nullish() }),
  ),
  test_cases: z.array(z.object({ id: z.string().nullish(), input: text, reference_output: text.nullish() })).min(1),
});

const SavedResults = z
  .array(
    z.object({
      id: z.string().nullish(),
      output: text.nullish(),
      score: z.number().nullish(),
      score_result: z.object({ score: z.number().nullish(), category: Named.nullish() }).nullish(),
    }),
  )
  .nullish();
const SavedRun = z.object({
  name: z.string().nullish(),
  created_at: time,
  model_name: z.string().nullish(),
  prompt_template: z.string().nullish(),
  test_cases: SavedResults,
  test_case_runs: SavedResults,
});

interface FoundSuite {
  readonly suite: NewSuite;
  readonly cases: TestCase[];
  readonly runs: { run: Omit<NewRun, 'suite_id'>; results: CaseResult[] }[];
}

function checked<S extends z.ZodType>(schema: S, value: unknown, path: string): z.output<S> {
  const result = check(schema, value, 'The file');
  if (result.problem !== undefined) throw new InputError(`${path}: ${result.problem} Nothing was imported.`);
  return result.value;
}

async function saved<S extends z.ZodType>(schema: S, path: string, reading: Reading): Promise<z.output<S>> {
  // Python writes NaN, which JSON lacks.
  const json = (await readText(path, reading)).replace(/(?<=[^\\]"score": ?)NaN\b/g, 'null');
  try {
    return checked(schema, JSON.parse(json), path);
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError(`${path} is not valid JSON. Nothing was imported.`) : error;
  }
}

const foldersWith = (folder: string, file: string) =>
  readdirSync(folder)
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => existsSync(join(path, file)));

async function suiteIn(folder: string, reading: Reading): Promise<FoundSuite> {
  const file = join(folder, 'suite.json');
  const { scoring_method: method, test_cases, ...about } = await saved(SavedSuite, file, reading);
  const { unit_tests, case_sensitive = true, ...config } = method.config ?? {};
  const { reference, categories = {} } = describeScorer(method.name);
  const suite = checked(
    NewSuite,
    {
      ...about,
      name: about.name ?? basename(resolve(folder)),
      scoring_method: {
        name: method.name,
        // In arthur-bench this option does the opposite of what it says.
        config: { ...config, ...(method.name === 'exact_match' && { case_sensitive: !case_sensitive }) },
        categories: Object.keys(categories).length > 0 ? undefined : method.categories?.map(({ name }) => name),
      },
    },
    file,
  );
  const referenced =
    reference ||
    (method.name !== 'qa_correctness' &&
      test_cases.some(({ reference_output }) => typeof reference_output === 'string'));
  const cases = test_cases.map(({ input, reference_output }, at) => ({
    input,
    reference_output: referenced ? (reference_output ?? '') : undefined,
    unit_test: Array.isArray(unit_tests) ? String(unit_tests[at] ?? '') : undefined,
  }));

  const runs = [];
  for (const runFolder of foldersWith(folder, 'run.json')) {
    const path = join(runFolder, 'run.json');
    const { test_cases: newer, test_case_runs, ...run } = await saved(SavedRun, path, reading);
    const listed = newer ?? test_case_runs ?? [];
    if (listed.length !== cases.length)
      throw new InputError(
        `${path} has ${listed.length} outputs, but its suite has ${cases.length} cases. Nothing was imported.`,
      );
    const byId = new Map(listed.map((result) => [result.id, result]));
    const ordered = test_cases.every(({ id }) => id && byId.has(id))
      ? test_cases.flatMap(({ id }) => byId.get(id) ?? [])
      : listed;
    const results = ordered.map(({ output, score: bare, score_result }) => {
      const named = score_result?.category?.name;
      const score = score_result?.score ?? bare ?? categories[named ?? ''];
      const label =
        score === undefined ? INVALID : (named ?? Object.keys(categories).find((each) => categories[each] === score));
      return { output: output ?? '', score: score ?? INVALID_SCORE, label };
    });
    runs.push({ run: { ...run, name: run.name ?? basename(runFolder) }, results });
  }
  return { suite, cases, runs };
}

/** Every suite in a folder of arthur-bench's, or the one suite that the folder is. A fault in any file refuses them all. */
export async function readBenchFolder(folder: string, reading: Reading): Promise<FoundSuite[]> {
  let folders: string[];
  try {
    folders = existsSync(join(folder, 'suite.json')) ? [folder] : foldersWith(folder, 'suite.json');
  } catch {
    throw new InputError(`${folder} is not a folder that can be read.`);
  }
  if (folders.length === 0) throw new InputError(`${folder} holds no suite: no folder in it has a suite.json.`);
  const found = [];
  for (const each of folders) found.push(await suiteIn(each, reading));
  return found;
}
