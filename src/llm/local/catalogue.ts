export interface Default {
  readonly model: string;
  readonly licence: string;
  /** Whether to take its 8-bit weights, which cost DeBERTa and small chat models too much accuracy. */
  readonly quantised: boolean;
}

/** What a local model can be for, and which one `weights pull` takes unless told. */
export const DEFAULTS = {
  pii: { model: 'Xenova/bert-base-NER', licence: 'MIT', quantised: true },
  toxicity: { model: 'Xenova/toxic-bert', licence: 'Apache-2.0', quantised: true },
  injection: { model: 'protectai/deberta-v3-base-prompt-injection-v2', licence: 'Apache-2.0', quantised: false },
  entailment: { model: 'Xenova/nli-deberta-v3-base', licence: 'Apache-2.0', quantised: false },
  embeddings: { model: 'Xenova/all-MiniLM-L6-v2', licence: 'Apache-2.0', quantised: true },
  chat: { model: 'HuggingFaceTB/SmolLM2-360M-Instruct', licence: 'Apache-2.0', quantised: false },
} satisfies Record<string, Default>;

export type Purpose = keyof typeof DEFAULTS;
export const PURPOSES = Object.keys(DEFAULTS) as Purpose[];

export const RUNTIME = { name: '@huggingface/transformers', version: '4.3.2' };

/** Where a folder may keep its weights, best first. */
export function weightFiles(purpose: Purpose): string[] {
  const names = ['model.onnx', 'model_quantized.onnx'];
  if (DEFAULTS[purpose].quantised) names.reverse();
  return names.flatMap((name) => [`onnx/${name}`, name]);
}

/** A model on this machine, and the folder in which `weights pull` installs the library that runs it. */
export interface LocalModel {
  readonly purpose: Purpose;
  readonly folder: string;
  readonly runtime: string;
}
