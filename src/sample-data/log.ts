import { randomUUID } from 'node:crypto';
import { zonelessTime } from '../api/fields.ts';
import type { Feedback } from '../api/inferences/feedback.ts';
import type { Inference } from '../api/inferences/inferences.ts';
import type { RuleResult } from '../api/inferences/rule-result.ts';
import { validateStateless } from '../api/inferences/validation.ts';
import { storedResult } from '../api/inferences/verdict.ts';
import type { RuleDraft } from '../api/tasks/new-rule.ts';
import { listDefaultRules } from '../api/tasks/rules.ts';
import type { Stage } from '../api/tasks/stages.ts';
import { createTask, getTask, type Task } from '../api/tasks/tasks.ts';
import type { Client } from '../client/client.ts';
import { countTokens } from '../text/tokens.ts';
import { DAY_MS } from '../time/units.ts';
import { importInferences } from '../workflows/inferences/import.ts';
import { isLogged } from '../workflows/inferences/query/names.ts';
import { liveTaskNamed } from '../workflows/tasks/find-task.ts';
import { createRule } from '../workflows/tasks/rules.ts';
import { oneOf, type Random, seededRandom } from './random.ts';
import { DEMO_DEFAULT_RULE, SCENES, type Scene, type Turn } from './scenes.ts';

const CONVERSATIONS = 300;
/** How many conversations fill the first page of the log. */
const NEWEST = 24;
const SPAN_MS = 21 * DAY_MS;
const RISKY_SHARE = 0.22;
const RATED_SHARE = 0.12;

/** Makes whatever is missing, so that an interrupted demo is completed by the next. */
async function setStage(client: Client, scene: Scene): Promise<Task> {
  const task =
    (await liveTaskNamed(client, scene.task)) ?? (await client.call(createTask, { body: { name: scene.task } }));
  for (const rule of scene.rules) {
    if (!task.rules.some(({ name }) => name === rule.name)) await createRule(client, task.id, rule);
  }
  return client.call(getTask, { params: { task_id: task.id } });
}

/** The task's real checks on one text. They run statelessly because a logged validation could not be dated back. */
async function judge(client: Client, task: Task, stage: Stage, text: string): Promise<RuleResult[]> {
  const rules = task.rules.filter((rule) => rule[`apply_to_${stage}`]);
  const { results } = await client.call(validateStateless, { body: { [stage]: text, checks: rules as RuleDraft[] } });
  return results.map((result, index) => ({
    ...result,
    id: rules[index]?.id ?? result.id,
    scope: rules[index]?.scope ?? result.scope,
  }));
}

type Setting = Pick<Inference, 'conversation_id' | 'user_id' | 'model_name' | 'created_at'>;

async function play(
  client: Client,
  task: Task,
  [prompt, response]: Turn,
  setting: Setting,
  rated: boolean,
): Promise<Inference> {
  const id = randomUUID();
  const record = (message: string, results: RuleResult[], time: number) => ({
    id: randomUUID(),
    inference_id: id,
    result: storedResult(results),
    created_at: time,
    updated_at: time,
    message,
    tokens: countTokens(message),
  });
  const promptResults = await judge(client, task, 'prompt', prompt);
  // An application does not ask its model when the prompt fails.
  const responseResults =
    storedResult(promptResults) === 'Pass' ? await judge(client, task, 'response', response) : undefined;
  const result = storedResult([...promptResults, ...(responseResults ?? [])]);
  const answeredAt = setting.created_at + 900;
  const feedback: Feedback = {
    id: randomUUID(),
    inference_id: id,
    target: responseResults ? 'response_results' : 'prompt_results',
    score: Number(result === 'Pass'),
    reason:
      result === 'Pass' ? 'Quick and right' : responseResults ? 'It should not have said that' : 'I only wanted help',
    user_id: setting.user_id,
    created_at: zonelessTime(answeredAt + 8000),
    updated_at: zonelessTime(answeredAt + 8000),
  };
  const failure = (responseResults ?? promptResults).find((each) => each.result === 'Fail');
  // A user who only wanted help takes the block for a false alarm. One who disliked a reply agrees with its rule.
  const review = failure && {
    ...feedback,
    id: randomUUID(),
    score: Number(Boolean(responseResults)),
    reason: '',
    rule_id: failure.id,
    rule_name: failure.name,
  };
  return {
    ...setting,
    id,
    result,
    updated_at: responseResults ? answeredAt : setting.created_at,
    task_id: task.id,
    inference_prompt: { ...record(prompt, promptResults, setting.created_at), prompt_rule_results: promptResults },
    inference_response: responseResults && {
      ...record(response, responseResults, answeredAt),
      response_rule_results: responseResults,
      model_name: setting.model_name,
    },
    inference_feedback: rated ? [...(review ? [review] : []), feedback] : [],
  };
}

const conversationId = (number: number) => `chat-${1000 + number}`;

function blanksFor(random: Random): Record<string, string> {
  return {
    user: `user-${10 + Math.floor(random() * 40)}`,
    order: `ORD-${1000 + Math.floor(random() * 9000)}`,
    day: oneOf(['Monday', 'Tuesday', 'Thursday', 'Friday'], random),
  };
}

async function* conversations(
  client: Client,
  [first, last]: readonly [number, number],
  onProgress: (done: number, total: number) => void,
): AsyncGenerator<Inference> {
  if ((await client.call(listDefaultRules, {})).length === 0) await createRule(client, null, DEMO_DEFAULT_RULE);
  const stages = [];
  for (const scene of SCENES) stages.push({ scene, task: await setStage(client, scene) });
  const latest = Date.now() - 10 * 60_000;
  for (let number = first; number <= last; number++) {
    const random = seededRandom(number);
    // The powers make the first task the busiest, and the last days too.
    const { scene, task } = oneOf(stages, () => random() ** 2);
    const age = (1 - (number - random()) / CONVERSATIONS) ** 1.5;
    const blanks = blanksFor(random);
    const fill = (text: string) => text.replace(/\{(\w+)\}/g, (_, name: string) => blanks[name] ?? '');
    let created_at = Math.round(latest - SPAN_MS * age);
    for (let turns = 1 + Math.floor(random() * 2); turns > 0; turns--) {
      const [prompt, response] = oneOf(random() < RISKY_SHARE ? scene.risky : scene.ordinary, random);
      const setting = {
        conversation_id: conversationId(number),
        user_id: blanks.user,
        model_name: scene.model,
        created_at,
      };
      yield await play(client, task, [fill(prompt), fill(response)], setting, random() < RATED_SHARE);
      created_at += 20_000 + Math.floor(random() * 90_000);
    }
    onProgress(number, last);
  }
}

/** An import is all or nothing, so its first conversation tells whether a part is there. */
async function ensureConversations(
  client: Client,
  numbers: readonly [number, number],
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  if (await isLogged(client, 'conversation_id', conversationId(numbers[0]))) return;
  await importInferences(client, conversations(client, numbers, onProgress));
}

export const ensureNewestLog = (client: Client): Promise<void> =>
  ensureConversations(client, [CONVERSATIONS - NEWEST + 1, CONVERSATIONS], () => undefined);

export const ensureOlderLog = (client: Client, onProgress: (done: number, total: number) => void): Promise<void> =>
  ensureConversations(client, [1, CONVERSATIONS - NEWEST], onProgress);
