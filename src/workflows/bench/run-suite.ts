import type { CaseResult, Run, Suite, TestCase } from '../../api/bench/bench.ts';
import { describeScorer } from '../../api/bench/scorers.ts';
import type { Client } from '../../client/client.ts';
import { InputError } from '../../errors/input-error.ts';
import { quoted } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import type { GenerateOptions } from './generate.ts';
import type { Journal } from './journal.ts';
import type { Running } from './python.ts';
import { type Answered, scorerFor } from './score.ts';
import { runsIn, storeRun } from './suites.ts';

interface GivenOutput {
  readonly output: string;
  readonly context?: string | undefined;
}

interface RunRequest {
  readonly name: string;
  readonly modelName?: string | undefined;
  /** An output for each case in order, or the model that is to write them. */
  readonly outputs: GivenOutput[] | Pick<GenerateOptions, 'settings' | 'env' | 'template' | 'system' | 'onNote'>;
  readonly code?: Running | undefined;
  readonly concurrency: number;
  readonly journal: Journal;
  readonly signal: AbortSignal;
  onProgress(stage: 'Generating' | 'Scoring', done: number): void;
}

export async function refuseTakenRunName(client: Client, suite: Suite, name: string): Promise<void> {
  if ((await runsIn(client, suite)).some((run) => run.name === name))
    throw new InputError(t('The suite already has a run named {{name}}. Choose another name.', { name: quoted(name) }));
}

async function outputsFor(suite: Suite, cases: readonly TestCase[], request: RunRequest): Promise<GivenOutput[]> {
  const { outputs, concurrency, journal, signal } = request;
  if (Array.isArray(outputs)) return outputs;
  const scorer = suite.scoring_method.name;
  if (describeScorer(scorer).context && cases.some(({ context }) => typeof context !== 'string'))
    throw new InputError(`${scorer} needs contexts, and the suite has none. Give its file a context column.`);
  const { generateOutputs } = await import('./generate.ts');
  const onProgress = (done: number) => request.onProgress('Generating', done);
  const written = await generateOutputs(cases, { ...outputs, concurrency, journal, signal, onProgress });
  return written.map((output) => ({ output }));
}

/** Scores a suite's outputs and stores the run. After a failure, the journal still holds the answers that were paid for. */
export async function runSuite(
  client: Client,
  suite: Suite,
  cases: readonly TestCase[],
  request: RunRequest,
): Promise<{ run: Run; results: CaseResult[] }> {
  const { name, modelName, outputs, code, concurrency, journal, signal } = request;
  const onProgress = (done: number) => request.onProgress('Scoring', done);
  const score = await scorerFor(client, suite, { code, concurrency, journal, onProgress });
  const given = await outputsFor(suite, cases, request);
  const results = await score(
    cases.map(
      (testCase, at): Answered => ({
        ...testCase,
        context: given[at]?.context ?? testCase.context,
        output: given[at]?.output ?? '',
      }),
    ),
  );
  signal.throwIfAborted();
  const prompts = Array.isArray(outputs) ? {} : { prompt_template: outputs.template, system_prompt: outputs.system };
  const run = await storeRun(client, { suite_id: suite.id, name, model_name: modelName, ...prompts }, results);
  journal.discard();
  return { run, results };
}
