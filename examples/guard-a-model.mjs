// Guards one call to an OpenAI-compatible model:
//   HANDRAIL_URL=… HANDRAIL_API_KEY=… HANDRAIL_LLM_URL=…/v1 HANDRAIL_LLM_MODEL=… node guard-a-model.mjs TASK_ID "A question"
import { connect } from 'handrail-console';

const [task, prompt] = process.argv.slice(2);
const { HANDRAIL_URL, HANDRAIL_API_KEY, HANDRAIL_LLM_URL, HANDRAIL_LLM_MODEL, HANDRAIL_LLM_KEY } = process.env;
const guard = connect({ url: HANDRAIL_URL, apiKey: HANDRAIL_API_KEY });

async function askModel() {
  const answer = await fetch(`${HANDRAIL_LLM_URL}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${HANDRAIL_LLM_KEY}` },
    body: JSON.stringify({ model: HANDRAIL_LLM_MODEL, messages: [{ role: 'user', content: prompt }] }),
  });
  if (!answer.ok) throw new Error(`The model answered ${answer.status}.`);
  return (await answer.json()).choices[0].message.content;
}

async function guarded() {
  const asked = await guard.checkPrompt(task, { prompt });
  if (asked.result !== 'Pass') return 'The question was held back.';
  const response = await askModel();
  const answered = await guard.checkResponse(task, asked.inference_id, { response });
  return answered.result === 'Pass' ? response : 'The answer was held back.';
}

console.log(await guarded().finally(guard.close));
