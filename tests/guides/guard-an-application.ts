import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openGuide } from '../support/guide.ts';
import { mockModel, streamOf } from '../support/mock-model.ts';
import { ROOT } from '../support/program.ts';
import { peerPath } from '../support/shared.ts';

const PROVIDER_KEY = 'the-provider-key';

/** A mock that repeats the prompt, and the options with which a page takes it for OpenAI. */
export async function mockProvider() {
  const model = await mockModel((messages, response) => {
    const reply = `Done: ${messages.at(-1).content}.`;
    return model.requests.at(-1).stream ? streamOf(response, reply.match(/.{1,7}/g)).end() : reply;
  });
  const options = {
    env: { OPENAI_API_KEY: PROVIDER_KEY, OPENAI_BASE_URL: `${model.url}/v1` },
    replace: { 'https://api.openai.com': model.url },
  };
  return { model, options };
}

/** Follows the guide with the `handrail` in the folder `bin`. Node imports the package that this executable belongs to. */
export async function guardAnApplication(bin: string) {
  const { model, options } = await mockProvider();
  const guide = await openGuide('docs/guides/guard-an-application.md', {
    ...options,
    bin,
    path: [peerPath('litellm/bin')],
  });
  const modules = join(guide.cwd, 'node_modules');
  mkdirSync(modules);
  symlinkSync(`${ROOT}node_modules/openai`, join(modules, 'openai'));
  symlinkSync(join(realpathSync(join(bin, 'handrail')), '../..'), join(modules, 'handrail-console'));

  await guide.follow('Create a task');
  await guide.follow('Start the gateway');
  expect(await guide.follow('Make a call')).toContain('Done: Draft a note to billing@example.com.');
  expect(await guide.follow("Change the application's base URL")).toContain('Done: Draft a note to sales@example.com.');
  const routed = await guide.follow('Or call the guard route');
  expect(routed.match(/^Done: Draft a note to <EMAIL_ADDRESS_1>\.$/gm)).toHaveLength(2);
  await guide.follow('Read the log');
  expect(guide.unread()).toEqual([]);

  expect(model.requests.map(({ messages, headers }) => [messages[0].content, headers.authorization])).toEqual(
    Array(4).fill(['Draft a note to <EMAIL_ADDRESS_1>', `Bearer ${PROVIDER_KEY}`]),
  );
  const log = await guide.run(`handrail inference list --sort asc --jq 'map([.result, .inference_response != null])'`);
  expect(JSON.parse(log)).toEqual([
    ['Pass', true],
    ['Fail', false],
    ['Pass', true],
    ['Pass', false],
    ['Pass', true],
    ['Pass', true],
  ]);
  await guide.run(`handrail inference export > log.jsonl
    grep -E '@example.com|s3cr3t' log.jsonl   # exits with 1
    HANDRAIL_URL=${guide.url} HANDRAIL_API_KEY=$APP_KEY handrail inference list   # exits with 4`);
}
