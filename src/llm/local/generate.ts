import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Completion, type Message, ModelError } from '../language-model.ts';
import type { LocalModel } from './catalogue.ts';
import { load, numbersIn } from './runtime.ts';

const REPLY_TOKENS = 256;
// On a processor, attention over more than this takes minutes and gigabytes.
const MOST_TOKENS = 2048;

export async function generate(
  model: LocalModel,
  messages: readonly Message[],
  replyTokens = REPLY_TOKENS,
): Promise<Completion> {
  const { tokenizer, network } = await load(model, 'AutoModelForCausalLM');
  // Newer exports keep the template in a file of its own, which the library does not look for.
  const chat_template = await readFile(join(model.folder, 'chat_template.jinja'), 'utf8').catch(() => undefined);
  const inputs = tokenizer.apply_chat_template(messages, {
    chat_template,
    add_generation_prompt: true,
    return_dict: true,
  });
  const prompt_tokens = inputs.input_ids.data.length;
  if (prompt_tokens + replyTokens > Math.min(MOST_TOKENS, network.config.max_position_embeddings ?? MOST_TOKENS))
    throw new ModelError("This is longer than the local model's context length.", 'too-long');
  const ids = numbersIn(
    await network.generate({ ...inputs, max_new_tokens: replyTokens, do_sample: false, no_repeat_ngram_size: 24 }),
  ).slice(prompt_tokens);
  return {
    text: tokenizer.decode(ids, { skip_special_tokens: true }).trim(),
    usage: { prompt_tokens, completion_tokens: ids.length },
  };
}
