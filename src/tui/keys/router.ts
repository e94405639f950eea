import type { Binding, Handlers, KeyTable, Stroke } from './bindings.ts';

/** The depth of keys that work whatever is open. */
export const ALWAYS = -1;

type Listener = { readonly depth: number } & (
  | { readonly table: KeyTable; handlers(): Handlers<string> }
  | { /** A text field: says whether it used the stroke. */ edit(stroke: Stroke): boolean }
);

export interface Offer {
  readonly table: KeyTable;
  readonly binding: Binding;
  readonly depth: number;
  run(): void;
}

/** Every key passes through here. Only the topmost layer hears it: its text field first, then its tables, newest first. */
export class KeyRouter {
  private listeners: Listener[] = [];
  private readonly watchers = new Set<() => void>();
  private version = 0;
  private awaited: string | undefined;

  listen(listener: Listener): () => void {
    this.update([listener, ...this.listeners]);
    return () => this.update(this.listeners.filter((other) => other !== listener));
  }

  readonly subscribe = (watcher: () => void): (() => void) => {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  };

  readonly snapshot = (): number => this.version;

  /** Tells the footer that what is on offer has changed. */
  touch(): void {
    this.update(this.listeners);
  }

  get topDepth(): number {
    return Math.max(0, ...this.listeners.map(({ depth }) => depth));
  }

  readonly isTyping = (): boolean => this.top().some((listener) => 'edit' in listener);

  /** What can be done now. While a text field has the keys, those that would type are left out. */
  offers({ reachableOnly = true } = {}): Offer[] {
    const typing = reachableOnly && this.isTyping();
    const taken = new Set<string>();
    return [...this.top(), ...this.listeners.filter(({ depth }) => depth === ALWAYS)].flatMap((listener) => {
      if (!('table' in listener)) return [];
      const { table, depth } = listener;
      return Object.entries(table.bindings).flatMap(([action, binding]) => {
        const run = listener.handlers()[action];
        const keys = binding.keys.filter(
          (key) => !taken.has(key) && !(typing && (key.length === 1 || key === 'space')),
        );
        if (!run || keys.length === 0) return [];
        for (const key of keys) taken.add(key);
        return [{ table, depth, run, binding: { ...binding, keys } }];
      });
    });
  }

  /** Presses a key as soon as the screen that is being opened offers it. A key from the user calls that off. */
  pressWhenOffered(key: string): void {
    this.awaited = key;
    this.touch();
  }

  dispatch(stroke: Stroke): void {
    this.awaited = undefined;
    if (this.top().some((listener) => 'edit' in listener && listener.edit(stroke))) return;
    this.offers()
      .find(({ binding }) => binding.keys.includes(stroke.name))
      ?.run();
  }

  private pressAwaited(): void {
    const offer = this.offers().find(({ binding }) => binding.keys[0] === this.awaited);
    if (!offer || this.topDepth > 0) return;
    this.awaited = undefined;
    offer.run();
  }

  private top(): Listener[] {
    const { topDepth } = this;
    return this.listeners.filter(({ depth }) => depth === topDepth);
  }

  private update(listeners: Listener[]): void {
    this.listeners = listeners;
    this.version++;
    // Later, when the screen that is being left has given up its keys.
    if (this.awaited) setImmediate(() => this.pressAwaited());
    for (const watcher of this.watchers) watcher();
  }
}
