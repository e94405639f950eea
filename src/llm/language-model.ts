export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export interface Usage {
  readonly prompt_tokens: number;
  readonly completion_tokens: number;
}

export interface Completion {
  readonly text: string;
  readonly usage: Usage;
}

export interface LanguageModel {
  readonly name: string;
  complete(messages: readonly Message[], signal?: AbortSignal, options?: { temperature: number }): Promise<Completion>;
}

/** A model gave no answer. The message says why, for the user. */
export class ModelError extends Error {
  override readonly name = 'ModelError';

  constructor(
    message: string,
    readonly reason: 'unavailable' | 'busy' | 'empty' | 'too-long' | 'filtered' = 'unavailable',
  ) {
    super(message);
  }
}
