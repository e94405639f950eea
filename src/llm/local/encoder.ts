import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import type * as Onnx from 'onnxruntime-web';
import { ModelError } from '../language-model.ts';
import type { LocalModel } from './catalogue.ts';
import { problemWith, runtimeIn, weightsOf } from './files.ts';
import type { TokenCounter } from './fitting.ts';

/** The build copies the WebAssembly runtime into dist/. */
const WASM_FOLDER = new URL(
  import.meta.url.endsWith('.ts') ? '../../../node_modules/onnxruntime-web/dist/' : './onnx/',
  import.meta.url,
);

interface Encoder extends TokenCounter {
  /** A vector for each token of a text, the markers at its two ends included. */
  tokenVectors(text: string): Promise<Float32Array[]>;
}

interface Session {
  readonly onnx: typeof Onnx;
  readonly session: Onnx.InferenceSession;
}

/** The native runtime, if it is installed and has a build for this machine. It has none for Intel Macs. */
function nativeRuntime(model: LocalModel): typeof Onnx | undefined {
  const library = runtimeIn(model.runtime);
  try {
    return library ? createRequire(library)('onnxruntime-node') : undefined;
  } catch {
    return undefined;
  }
}

async function wasmSession(file: string): Promise<Session> {
  const onnx = await import('onnxruntime-web');
  onnx.env.wasm.wasmPaths = WASM_FOLDER.href;
  // Its extra threads spin while they wait, which takes processor time from the service.
  onnx.env.wasm.numThreads = 1;
  const dataFile = `${file}_data`;
  const externalData = existsSync(dataFile) ? [{ path: basename(dataFile), data: await readFile(dataFile) }] : [];
  return { onnx, session: await onnx.InferenceSession.create(await readFile(file), { externalData }) };
}

/** Both runtimes have one interface and run the same weights. The native one is faster, and far larger. */
async function sessionFor(model: LocalModel): Promise<Session> {
  const file = join(model.folder, weightsOf(model) ?? '');
  const onnx = nativeRuntime(model);
  if (!onnx) return wasmSession(file);
  return { onnx, session: await onnx.InferenceSession.create(file, { intraOpNumThreads: 1 }) };
}

async function open(model: LocalModel): Promise<Encoder> {
  const problem = problemWith(model);
  if (problem) throw new ModelError(problem);
  const readJson = async (name: string) => JSON.parse(await readFile(join(model.folder, name), 'utf8'));
  const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
  const { onnx, session } = await sessionFor(model);

  function inputsOf(ids: readonly number[]) {
    const tensor = (values: readonly number[]) =>
      new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const inputs = { input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) };
    const takesTypes = session.inputNames.includes('token_type_ids');
    return takesTypes ? { ...inputs, token_type_ids: tensor(ids.map(() => 0)) } : inputs;
  }

  return {
    countTokens: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids.length,
    async tokenVectors(text) {
      const { ids } = tokenizer.encode(text);
      const outputs = await session.run(inputsOf(ids));
      const states = (outputs.last_hidden_state ?? outputs.token_embeddings)?.data;
      if (!(states instanceof Float32Array)) throw new ModelError('The model gives no vectors for its tokens.');
      const size = states.length / ids.length;
      return Array.from({ length: ids.length }, (_, at) => states.subarray(at * size, (at + 1) * size));
    },
  };
}

const opened = new Map<string, Promise<Encoder>>();

/** Loads an encoder once. A failure is not kept, so mending the folder is enough. */
export function loadEncoder(model: LocalModel): Promise<Encoder> {
  const loading = opened.get(model.folder) ?? open(model);
  opened.set(model.folder, loading);
  loading.catch(() => opened.delete(model.folder));
  return loading;
}
