import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { t } from '../../text/translate.ts';
import { useSession } from './session.ts';

interface Outcome<T> {
  /** The catalogue's text for a failure; the cause is added to it. */
  readonly failure: string;
  readonly success?: string;
  /** It changes nothing, so nothing is reloaded. */
  readonly readOnly?: boolean;
  onDone?(result: T): void;
}

export interface Action {
  readonly busy: boolean;
  readonly failure: string | undefined;
  run<T>(change: (signal: AbortSignal) => Promise<T>, outcome: Outcome<T>): void;
}

/** Makes a change, reports how it went, and reloads what is on screen. */
export function useAction(): Action {
  const { toasts, actions } = useSession();
  const queries = useQueryClient();
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, failure: undefined });

  async function run<T>(change: (signal: AbortSignal) => Promise<T>, outcome: Outcome<T>): Promise<void> {
    const stop = new AbortController();
    let failure: string | undefined;
    actions.add(stop);
    setState({ busy: true, failure });
    try {
      const result = await change(stop.signal);
      // First the reload, so that the next key acts on what the change made.
      if (!outcome.readOnly) await queries.invalidateQueries();
      if (outcome.success) toasts.show('success', outcome.success);
      outcome.onDone?.(result);
    } catch (error) {
      failure = toasts.fail(
        outcome.failure,
        stop.signal.aborted ? t('Cancelled, but the server may have made the change.') : error,
      );
    }
    actions.delete(stop);
    setState({ busy: false, failure });
    if (stop.signal.aborted) await queries.invalidateQueries();
  }

  return { ...state, run: (change, outcome) => void run(change, outcome) };
}
