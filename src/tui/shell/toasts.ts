import { messageOf } from '../../errors/input-error.ts';
import { cleanField } from '../../text/clean.ts';

const TOAST_MS = 5000;
const KEPT_ERRORS = 100;

export interface Toast {
  readonly severity: 'success' | 'warning' | 'error';
  readonly message: string;
  readonly at: number;
}

interface ToastState {
  readonly current: Toast | undefined;
  /** Newest first. They stay after their toast has gone. */
  readonly errors: readonly Toast[];
}

export class Toasts {
  private state: ToastState = { current: undefined, errors: [] };
  private readonly watchers = new Set<() => void>();
  private timer: NodeJS.Timeout | undefined;

  readonly subscribe = (watcher: () => void): (() => void) => {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  };

  readonly snapshot = (): ToastState => this.state;

  show(severity: Toast['severity'], message: string): void {
    const current = { severity, message: cleanField(message), at: Date.now() };
    const { errors } = this.state;
    this.set({ current, errors: severity === 'error' ? [current, ...errors].slice(0, KEPT_ERRORS) : errors });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.set({ ...this.state, current: undefined }), TOAST_MS).unref();
  }

  /** The catalogue's text, then the cause. Gives the whole message. */
  fail(what: string, cause: unknown): string {
    const message = cleanField(`${what}${what.endsWith('.') ? '' : ':'} ${messageOf(cause)}`);
    this.show('error', message);
    return message;
  }

  private set(state: ToastState): void {
    this.state = state;
    for (const watcher of this.watchers) watcher();
  }
}
