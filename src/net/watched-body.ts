interface BodyWatcher {
  /** When it fires, reading fails with its reason. */
  readonly signal?: AbortSignal;
  /** Throws the error that the reader gets in place of the source's own. */
  onError?(error: unknown): never;
  /** Called when nothing more will be read. `whole` says whether the source was read to its end. */
  onEnd?(whole: boolean): void;
}

/** The same bytes, for a transport that must know how the reading of a response ends. */
export function watchBody(
  body: ReadableStream<Uint8Array> | null,
  { signal, onError, onEnd }: BodyWatcher,
): ReadableStream<Uint8Array> | null {
  if (!body) {
    onEnd?.(true);
    return null;
  }
  const reader = body.getReader();
  async function abandon(): Promise<void> {
    onEnd?.(false);
    await reader.cancel().catch(() => undefined);
  }
  return new ReadableStream({
    start(controller) {
      signal?.addEventListener('abort', () => {
        controller.error(signal.reason);
        void abandon();
      });
    },
    async pull(controller) {
      const { done, value } = await reader.read().catch((error: unknown) => {
        onEnd?.(false);
        onError?.(error);
        throw error;
      });
      if (!done) return controller.enqueue(value);
      onEnd?.(true);
      controller.close();
    },
    cancel: abandon,
  });
}
