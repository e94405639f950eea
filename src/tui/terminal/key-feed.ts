import { EventEmitter } from 'node:events';
import { finishPaste, firstKey, isUnfinishedPaste } from './split-keys.ts';

// How long to wait for the rest of an escape sequence, and of a paste whose end has gone missing.
const ESCAPE_WAIT_MS = 25;
const PASTE_WAIT_MS = 3000;

/**
 * What Ink reads as its standard input. Keys that arrive in one chunk are handed over one at a time, each after the
 * screen has taken the last, so `a` can open a dialog that the next key types into.
 */
export class KeyFeed extends EventEmitter {
  readonly isTTY = true;
  private input = '';
  private ready: string | null = null;
  private feeding = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly isTyping: () => boolean) {
    super();
  }

  push(chunk: string): void {
    this.input += chunk;
    clearTimeout(this.timer);
    if (!this.feeding) this.feed(false);
  }

  stop(): void {
    this.input = '';
    clearTimeout(this.timer);
  }

  read(): string | null {
    const key = this.ready;
    this.ready = null;
    return key;
  }

  // The terminal's modes belong to Terminal, which must also undo them on suspend.
  setRawMode(): void {}
  setEncoding(): void {}
  ref(): void {}
  unref(): void {}

  private feed(settled: boolean): void {
    if (settled && isUnfinishedPaste(this.input)) this.input = finishPaste(this.input);
    const first = firstKey(this.input, { typing: this.isTyping(), settled });
    this.feeding = first !== undefined;
    if (first) {
      this.input = this.input.slice(first.length);
      this.ready = first.key;
      this.emit('readable');
      setImmediate(() => this.feed(false));
    } else if (this.input !== '') {
      this.timer = setTimeout(() => this.feed(true), isUnfinishedPaste(this.input) ? PASTE_WAIT_MS : ESCAPE_WAIT_MS);
    }
  }
}
