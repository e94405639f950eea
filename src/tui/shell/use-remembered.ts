import { useContext, useReducer, useState } from 'react';
import { DepthContext } from '../keys/use-keys.ts';
import type { Memory } from './history.ts';
import { NavigationContext } from './navigation.ts';

/** A value that is there again when the user comes back to the screen. Setting it draws nothing. */
interface Slot<T> {
  get(): T;
  set(value: T): void;
}

/** The name must be the only such on its screen. Without one, or in an overlay, the value lasts as long as the component. */
export function useSlot<T>(name: string | undefined, initial: T): Slot<T> {
  const navigation = useContext(NavigationContext);
  const inOverlay = useContext(DepthContext) !== 0;
  const [own] = useState<Memory>(() => new Map());
  const memory = navigation && name !== undefined && !inOverlay ? navigation.memory : () => own;
  const key = name ?? '';
  return {
    get: () => (memory().has(key) ? (memory().get(key) as T) : initial),
    set: (value) => void memory().set(key, value),
  };
}

/** Like `useState`, but Esc finds the value as it was left. For what is too small for the location: a cursor, an open row. */
export function useRemembered<T>(name: string | undefined, initial: T): [T, (next: T | ((last: T) => T)) => void] {
  const slot = useSlot(name, initial);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const set = (next: T | ((last: T) => T)) => {
    slot.set(next instanceof Function ? next(slot.get()) : next);
    redraw();
  };
  return [slot.get(), set];
}
