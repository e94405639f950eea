interface Default {
  readonly model: string;
  /** The commit to download. Without one it is the latest. */
  readonly revision?: string;
  readonly licence: string;
  /** Whether to take its 8-bit weights, which cost DeBERTa and small chat models too much accuracy. */
  readonly quantised: boolean;
}

export type Purpose = 'pii' | 'toxicity' | 'injection' | 'entailment' | 'embeddings' | 'chat' | 'standard';

const SENTENCE_ENCODER = {
  model: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  licence: 'Apache-2.0',
  quantised: true,
};

/** What a local model can be for, and which one `weights pull` takes unless told. */
export const DEFAULTS: Readonly<Record<Purpose, Default>> = {
  pii: { model: 'Xenova/bert-base-NER', licence: 'MIT', quantised: true },
  toxicity: { model: 'Xenova/toxic-bert', licence: 'Apache-2.0', quantised: true },
  injection: { model: 'protectai/deberta-v3-base-prompt-injection-v2', licence: 'Apache-2.0', quantised: false },
  entailment: { model: 'Xenova/nli-deberta-v3-base', licence: 'Apache-2.0', quantised: false },
  embeddings: SENTENCE_ENCODER,
  chat: {
    model: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    licence: 'Apache-2.0',
    quantised: false,
  },
  standard: SENTENCE_ENCODER,
};

export const PURPOSES = Object.keys(DEFAULTS) as Purpose[];

/** The purposes that the standard model serves while they have no model of their own. */
export const SERVED_BY_STANDARD: readonly Purpose[] = ['toxicity', 'injection', 'embeddings'];

export const RUNTIME = { name: '@huggingface/transformers', version: '4.3.2' };

/** An encoder runs on the WebAssembly runtime that ships with Handrail. The larger models need the native one. */
export const isEncoder = (purpose: Purpose): boolean => DEFAULTS[purpose] === SENTENCE_ENCODER;

/** Where a folder may keep its weights, best first. */
export function weightFiles(purpose: Purpose): string[] {
  const names = ['model.onnx', 'model_quantized.onnx'];
  if (DEFAULTS[purpose].quantised) names.reverse();
  return names.flatMap((name) => [`onnx/${name}`, name]);
}

/** A model on this machine, and the folder in which `weights pull` installs the native runtime. */
export interface LocalModel {
  readonly purpose: Purpose;
  readonly folder: string;
  readonly runtime: string;
}
