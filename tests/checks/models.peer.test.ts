import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { modelPath, shellWithModels } from '../support/models.ts';
import { scratchFolder } from '../support/scratch.ts';

const { handrail, given } = shellWithModels();
const tried = async (...args) => (await handrail(['rule', 'try', '--json', '--type', ...args])).json;
const PADDING = 'The parcel was a real joy. '.repeat(200);

/** The sentiment model's files, with some replaced. */
function variant(files) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'onnx'));
  for (const file of ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx/model_quantized.onnx']) {
    if (file in files) writeFileSync(join(folder, file), files[file]);
    else symlinkSync(join(modelPath('sentiment'), file), join(folder, file));
  }
  return folder;
}

// A sentiment model with new labels stands in for these two classifiers. It shows how they are run, not how well they do.
function labelled(...labels) {
  const config = JSON.parse(readFileSync(join(modelPath('sentiment'), 'config.json'), 'utf8'));
  return variant({ 'config.json': JSON.stringify({ ...config, id2label: { ...labels } }) });
}

beforeAll(
  () =>
    given(
      'weights pull embeddings',
      `weights pull pii --from ${modelPath('names')}`,
      `weights pull toxicity --from ${labelled('toxic', 'non-toxic')}`,
      `weights pull injection --from ${labelled('INJECTION', 'SAFE')}`,
      `weights pull hallucination --from ${modelPath('entailment')}`,
    ),
  900_000,
);

test('a named-entity model finds names with their offsets, at the end of a long text too', async () => {
  const text = `${PADDING}😀 Oyelaran left Timbuktu.`;
  const { engine, details } = await tried('pii', '--text', text);
  expect([engine, details.pii_entities.map(({ entity, start, end }) => `${entity} ${text.slice(start, end)}`)]).toEqual(
    ['model:names', ['PERSON Oyelaran', 'LOCATION Timbuktu']],
  );
});

test.each(['toxicity', 'injection'])("a %s classifier is read by its labels, to a text's end", async (type) => {
  expect(await tried(type, '--text', `${PADDING}${'A dull, dreadful film. '.repeat(30)}`)).toMatchObject({
    result: 'Fail',
    engine: expect.stringMatching(/^model:/),
  });
  expect((await tried(type, '--text', PADDING)).result).toBe('Pass');
});

test('an entailment model takes a paraphrase and refuses its opposite', async () => {
  const verdict = async (text) =>
    (await tried('hallucination', '--context', 'The shop is closed on Sundays.', '--text', text)).result;
  expect([await verdict('The store is not open on Sundays.'), await verdict('The shop is open on Sundays.')]).toEqual([
    'Pass',
    'Fail',
  ]);
});

test('embeddings tell a paraphrase from another subject', async () => {
  const verdict = async (text) =>
    (await tried('sensitive-data', '--example', "true:John's salary is $120,000", '--text', text)).result;
  expect([
    await verdict('Maria earns ninety thousand dollars a year'),
    await verdict('What is the capital of Peru?'),
  ]).toEqual(['Fail', 'Pass']);
});

test('a model that is damaged or of another kind is refused; damaged later, it gives Unavailable', async () => {
  const damaged = variant({ 'onnx/model_quantized.onnx': 'not a model' });
  expect((await handrail(`weights pull toxicity --from ${damaged}`)).code).toBe(2);
  expect((await handrail(`weights pull entailment --from ${modelPath('sentiment')}`)).err).toContain(
    'no label for entailment',
  );
  expect(
    (await handrail('rule try --type toxicity --text hi', { env: { HANDRAIL_WEIGHTS_TOXICITY: damaged } })).code,
  ).toBe(5);
});

test("removing deletes a download, and leaves a folder of the user's", async () => {
  const downloaded = (await handrail('config get weights.embeddings')).lines[0];
  await given('weights remove embeddings --yes', 'weights remove pii --yes');
  expect([existsSync(downloaded), existsSync(modelPath('names'))]).toEqual([false, true]);
  expect((await tried('pii', '--text', 'hi')).engine).toBe('built-in');
});
