import { expect, test } from 'vitest';
import { modelPath, shellWithModels } from '../support/models.ts';
import { scratchFile } from '../support/scratch.ts';

const DOCUMENTS = {
  'hours.txt': 'The shop opens at nine.',
  'staff.txt': 'Our manager is called Greta.',
  'parcels.txt': 'Parcels leave the depot by lorry.',
  'pets.txt': 'Dogs and cats are welcome inside.',
  'wages.txt': 'Salaries are paid monthly.',
};

test('a real model holds a conversation over passages that real embeddings find', { timeout: 900_000 }, async () => {
  const { handrail, given } = shellWithModels();
  await given('weights pull embeddings', `weights pull chat --from ${modelPath('chat')}`);
  for (const [name, text] of Object.entries(DOCUMENTS)) await given(['doc', 'upload', scratchFile(name, text)]);

  // The question shares no word with its answer.
  const first = (await handrail('chat --json "May I bring my puppy?"')).json;
  expect(first).toMatchObject({ model_name: 'model:chat', llm_response: expect.stringMatching(/\w+ \w+/) });
  expect(first.retrieved_context[0].name).toBe('pets.txt');
  const second = (await handrail('chat --json "What is the manager called?"')).json;
  expect([second.conversation_id, second.llm_response]).toEqual([
    first.conversation_id,
    expect.stringContaining('Greta'),
  ]);
});
