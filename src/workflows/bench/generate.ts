import type { TestCase } from '../../api/bench/bench.ts';
import { LIMITS } from '../../api/limits.ts';
import { allOf } from '../../client/concurrent-calls.ts';
import type { Environment } from '../../config/paths.ts';
import type { Settings } from '../../config/settings.ts';
import { failing, InputError } from '../../errors/input-error.ts';
import { endpointModel } from '../../llm/endpoint.ts';
import { CutOffError, ModelError } from '../../llm/language-model.ts';
import { FOR_A_BATCH, whileBusy } from '../../llm/retries.ts';
import type { Journal } from './journal.ts';

const PLACEHOLDER = /\{\{\s*(input|context)\s*\}\}|\{(input|context)\}/g;
// After Ctrl+C, answers that are on their way have been paid for, and get this long to arrive.
const GRACE_MS = 3000;

export interface GenerateOptions {
  readonly settings: Settings;
  readonly env: Environment;
  readonly template: string;
  readonly system?: string | undefined;
  readonly concurrency: number;
  readonly journal: Journal;
  readonly signal: AbortSignal;
  onProgress(done: number): void;
  onNote(note: string): void;
}

/** An output for each case from an OpenAI-compatible endpoint. One that is filtered or empty is the empty string. */
export async function generateOutputs(cases: readonly TestCase[], generating: GenerateOptions): Promise<string[]> {
  const { settings, env, template, system, concurrency, journal, signal } = generating;
  const used = [...template.matchAll(PLACEHOLDER)].map(([, double, single]) => double ?? single);
  if (!used.includes('input')) throw new InputError('The prompt template must hold {input}.');
  if (used.includes('context') && cases.some(({ context }) => typeof context !== 'string'))
    throw new InputError('The prompt template holds {context}, but the suite has no contexts.');
  const model = endpointModel(settings, env);
  const opening = system ? [{ role: 'system', content: system } as const] : [];
  const giveUp = new AbortController();
  signal.addEventListener('abort', () => setTimeout(() => giveUp.abort(), GRACE_MS).unref(), { once: true });

  async function ask(content: string, number: number): Promise<string> {
    signal.throwIfAborted();
    const limit = AbortSignal.timeout(LIMITS.replyMilliseconds);
    try {
      return (await model.complete([...opening, { role: 'user', content }], AbortSignal.any([giveUp.signal, limit])))
        .text;
    } catch (error) {
      if (limit.aborted)
        throw new Error(`The language model did not answer within ${LIMITS.replyMilliseconds / 1000} s.`);
      if (error instanceof ModelError && ['filtered', 'empty'].includes(error.reason)) return '';
      if (!(error instanceof CutOffError)) throw error;
      generating.onNote(`Case ${number + 1}: ${error.message} What had come is scored.`);
      return error.partial;
    }
  }

  let done = 0;
  return allOf([...cases.entries()], concurrency, async ([number, testCase]) => {
    const prompt = template.replace(
      PLACEHOLDER,
      (_, double?: 'input' | 'context', single = double) => testCase[single as 'input' | 'context'] ?? '',
    );
    const output = await journal
      .once([number, settings['llm.url'], model.name, prompt, ...opening], () =>
        whileBusy(FOR_A_BATCH, signal, () => ask(prompt, number)),
      )
      .catch(failing(`Case ${number + 1}`));
    generating.onProgress(++done);
    return output;
  });
}
