import type { LocalModel } from './catalogue.ts';
import { fitting, load } from './runtime.ts';

const WINDOW_TOKENS = 250;

/** A text's meaning as a vector of length 1: the mean of its tokens' vectors. */
export async function embeddingOf(model: LocalModel, text: string): Promise<Float32Array> {
  const { tokenizer, network } = await load(model, 'AutoModel');
  let sum = new Float32Array();
  for (const window of fitting(tokenizer, text, WINDOW_TOKENS)) {
    const { data, dims } = (await network(tokenizer(window))).last_hidden_state;
    if (sum.length === 0) sum = new Float32Array(dims[2] ?? 0);
    for (let at = 0; at < data.length; at++) sum[at % sum.length] = (sum[at % sum.length] ?? 0) + Number(data[at]);
  }
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
