import { useLayoutEffect, useState } from 'react';
import type { Handlers } from '../keys/bindings.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useRemembered, useSlot } from '../shell/use-remembered.ts';
import { MOVE_KEYS } from './keys.ts';
import { clamp } from './lines.tsx';

type Moves = Handlers<keyof typeof MOVE_KEYS.bindings>;

// Each of these hooks takes a name for its list. With one, Esc comes back to the same row and scroll.

/** The first line of a window that moves no further than it must to show the lines from `start` up to `end`. */
export function useWindowTop(start: number, end: number, height: number, total: number, name?: string): number {
  const last = useSlot(name && `${name} top`, 0);
  const top = clamp(Math.min(start, Math.max(last.get(), end - height)), 0, total - height);
  // A list that is still loading has not moved.
  if (total > 0) last.set(top);
  return top;
}

interface SelectionOptions {
  readonly name?: string;
  readonly moves?: Moves;
  readonly content?: string;
  readonly active?: boolean;
  /** The id that is selected at first. */
  readonly startAt?: string | undefined;
}

/**
 * The selection in any list. It stays on its item when the list changes, and near its place when the item goes.
 * A change of `content` starts again at the top.
 */
export function useSelection(
  ids: readonly string[],
  pageRows: number,
  { name, moves = {}, content = '', active = true, startAt }: SelectionOptions = {},
): { index: number; select(id: string | undefined): void } {
  const [last, setChosen] = useRemembered<{ id?: string | undefined; index: number; content: string }>(name, {
    id: startAt,
    index: 0,
    content,
  });
  const chosen = last.content === content ? last : { id: undefined, index: 0 };
  const found = ids.indexOf(chosen.id ?? '');
  const index = found >= 0 ? found : clamp(chosen.index, 0, ids.length - 1);
  const to = (wanted: number) => () => {
    const next = clamp(wanted, 0, ids.length - 1);
    setChosen({ id: ids[next], index: next, content });
  };
  const own = {
    up: to(index - 1),
    down: to(index + 1),
    first: to(0),
    last: to(ids.length - 1),
    pageUp: to(index - pageRows),
    pageDown: to(index + pageRows),
  };
  useKeys(MOVE_KEYS, active ? { ...own, ...moves } : {});
  return { index, select: (id) => setChosen({ id, index: 0, content }) };
}

/** Gives a function to call after adding an item. The selection goes to that item once the list has it. */
export function useSelectAdded(items: readonly { readonly id: string }[], select: (id: string) => void): () => void {
  const [before, setBefore] = useState<ReadonlySet<string>>();
  useLayoutEffect(() => {
    const added = before && items.find(({ id }) => !before.has(id));
    if (!added) return;
    select(added.id);
    setBefore(undefined);
  });
  return () => setBefore(new Set(items.map(({ id }) => id)));
}

/** Scrolls lines that have no selection. A change of `content` starts again at `start`. */
export function useScroll(total: number, height: number, content = '', start = 0, name?: string): number {
  const [scroll, setScroll] = useRemembered(name, { content, top: start });
  const top = clamp(scroll.content === content ? scroll.top : start, 0, total - height);
  const to = (wanted: number) => () => setScroll({ content, top: clamp(wanted, 0, total - height) });
  useKeys(MOVE_KEYS, {
    up: to(top - 1),
    down: to(top + 1),
    first: to(0),
    last: to(total),
    pageUp: to(top - height + 1),
    pageDown: to(top + height - 1),
  });
  return top;
}
