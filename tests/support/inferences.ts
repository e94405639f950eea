import { randomUUID } from 'node:crypto';

const resultOf = ([name, rule_type, result, details]) => ({
  id: randomUUID(),
  name,
  rule_type,
  scope: 'task',
  result,
  latency_ms: 3,
  details,
});

/** An inference as an export holds it. Results are `[name, type, result, details]`. */
export function logged({
  at = Date.now(),
  prompt = 'hello',
  promptResults = [],
  response = undefined,
  responseResults = [],
  context = '',
  feedback = [],
  ...rest
} = {}) {
  const id = rest.id ?? randomUUID();
  const stage = (message, results) => ({
    id: randomUUID(),
    inference_id: id,
    result: results.every(([, , result]) => result === 'Pass') ? 'Pass' : 'Fail',
    created_at: at,
    updated_at: at,
    message,
    tokens: 1,
  });
  const time = new Date(at).toISOString().replace('Z', '000');
  return {
    result: stage('', [...promptResults, ...(response === undefined ? [] : responseResults)]).result,
    created_at: at,
    updated_at: at,
    ...rest,
    id,
    inference_prompt: { ...stage(prompt, promptResults), prompt_rule_results: promptResults.map(resultOf) },
    inference_response:
      response === undefined
        ? null
        : { ...stage(response, responseResults), context, response_rule_results: responseResults.map(resultOf) },
    inference_feedback: feedback.map(([score, reason = '']) => ({
      id: randomUUID(),
      inference_id: id,
      target: 'response_results',
      score,
      reason,
      created_at: time,
      updated_at: time,
    })),
  };
}
