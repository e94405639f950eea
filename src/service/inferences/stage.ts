import type { Inference } from '../../api/inferences/inferences.ts';
import type { Stage } from '../../api/tasks/stages.ts';
import type { Subject } from '../../checks/check.ts';
import { type RulesRun, type RunOptions, runRules } from '../engines/run-rule.ts';
import type { Context } from '../route.ts';
import { policyFor, type TaskPolicy } from '../tasks/rule-cache.ts';

export type Checker = Pick<Context, 'store' | 'engines' | 'caller' | 'signal' | 'metrics'>;

/** Work for a request takes its caller's turn in a queue, and ends when the caller hangs up. */
export const onBehalfOf = ({ store, caller, signal }: Checker): RunOptions => ({
  caller: `${store.project} ${caller.id}`,
  signal,
});

/** Runs a task's enabled rules for a stage, or with no task the default rules, and counts the text's tokens. It stores nothing. */
export async function runStage(
  checker: Checker,
  taskId: string | null,
  stage: Stage,
  subject: Subject,
  options?: RunOptions,
): Promise<RulesRun> {
  const newestFirst = (await policyFor(checker.store, taskId, checker.caller.revision))[stage];
  const { results, findings, tokens } = await runRules(await checker.engines(), newestFirst, subject, {
    ...onBehalfOf(checker),
    countTokens: true,
    ...options,
  });
  return {
    results: results.map((result, index) => (newestFirst[index]?.observe ? { ...result, observed: true } : result)),
    findings,
    tokens,
  };
}

type Stages = Partial<Pick<Inference, 'inference_prompt' | 'inference_response'>>;

/** Counts what has just been logged, for `/metrics`. */
export function countLogged({ metrics, store }: Checker, { name: task }: TaskPolicy, stages: Stages): void {
  const { inference_prompt: prompt, inference_response: response } = stages;
  if (prompt)
    metrics?.verdicts.count(store.project, {
      task,
      stage: 'prompt',
      result: prompt.result,
      results: prompt.prompt_rule_results,
    });
  if (response)
    metrics?.verdicts.count(store.project, {
      task,
      stage: 'response',
      result: response.result,
      results: response.response_rule_results,
    });
}
