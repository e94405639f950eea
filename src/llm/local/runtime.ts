import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { type Message, ModelError } from '../language-model.ts';
import type { LocalModel } from './catalogue.ts';
import { problemWith, runtimeIn, weightsOf } from './files.ts';
import type { TokenCounter } from './fitting.ts';

// The library is optional, so the little of it that we use is typed here.

interface Tensor {
  readonly dims: readonly number[];
  readonly data: ArrayLike<number | bigint>;
}

type Inputs = { input_ids: Tensor; attention_mask: Tensor };

export interface Tokenizer {
  (text: string, options?: { text_pair?: string | undefined }): Inputs;
  encode(text: string, options: { add_special_tokens: boolean }): number[];
  decode(ids: number[], options: { skip_special_tokens: boolean }): string;
  apply_chat_template(messages: readonly Message[], options: object): Inputs;
}

interface Network {
  (inputs: Inputs): Promise<{ logits: Tensor }>;
  generate(options: object): Promise<Tensor>;
  readonly config: { id2label?: Record<string, string>; problem_type?: string; max_position_embeddings?: number };
}

type Loader<T> = { from_pretrained(folder: string, options: object): Promise<T> };
type Head = `AutoModelFor${'SequenceClassification' | 'TokenClassification' | 'CausalLM'}`;

type Library = Record<Head, Loader<Network>> & {
  AutoTokenizer: Loader<Tokenizer>;
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => Tensor;
};

export interface Loaded extends TokenCounter {
  readonly tokenizer: Tokenizer;
  readonly network: Network;
  readonly labels: readonly string[];
  inputsOf(ids: readonly number[]): Inputs;
}

async function open(model: LocalModel, head: Head): Promise<Loaded> {
  const problem = problemWith(model);
  if (problem) throw new ModelError(problem);
  const library: Library = createRequire(import.meta.url)(runtimeIn(model.runtime) ?? '');
  const file = weightsOf(model) ?? '';
  const where = { subfolder: dirname(file).replace('.', ''), model_file_name: basename(file, '.onnx') };
  const tokenizer = await library.AutoTokenizer.from_pretrained(model.folder, { local_files_only: true });
  // To the library `fp32` means only that the file's name gets no suffix.
  const network = await library[head].from_pretrained(model.folder, {
    local_files_only: true,
    dtype: 'fp32',
    ...where,
  });
  const tensor = (values: readonly number[]) =>
    new library.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  return {
    tokenizer,
    network,
    labels: Object.values(network.config.id2label ?? {}),
    countTokens: (text) => tokenizer.encode(text, { add_special_tokens: false }).length,
    inputsOf: (ids) => ({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) }),
  };
}

const opened = new Map<string, Promise<Loaded>>();

/** Loads a model once. A failure is not kept, so mending the folder is enough. */
export function load(model: LocalModel, head: Head): Promise<Loaded> {
  const key = `${head} ${model.folder}`;
  const loading = opened.get(key) ?? open(model, head);
  opened.set(key, loading);
  loading.catch(() => opened.delete(key));
  return loading;
}

export const numbersIn = ({ data }: Tensor): number[] => Array.from(data, Number);

export function softmax(logits: readonly number[]): number[] {
  const raised = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = raised.reduce((sum, each) => sum + each, 0);
  return raised.map((each) => each / total);
}
