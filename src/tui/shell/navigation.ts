import { createContext, useContext, useMemo, useReducer, useState } from 'react';
import { History, type Memory } from './history.ts';
import { type Location, PATHS, type QueryChanges, withQuery } from './location.ts';
import { type Flags, redirect } from './redirect.ts';

const NESTED: readonly string[] = [PATHS.bench, PATHS.models];

interface Navigation {
  readonly location: Location;
  /** Goes to a path, with the query and the selection that it last had. From inside a suite or a model, it goes up to their list. */
  visit(path: string): void;
  go(location: Location): void;
  /** Goes there and forgets the way back. */
  restart(location: Location): void;
  /** Changes the query. With `replace`, Esc does not come back to the old one. */
  change(changes: QueryChanges, options?: { replace?: boolean }): void;
  readonly back: (() => void) | false;
  /** For `useRemembered`. */
  memory(): Memory;
}

export const NavigationContext = createContext<Navigation | undefined>(undefined);

export function useNavigation(): Navigation {
  const navigation = useContext(NavigationContext);
  if (!navigation) throw new Error('A screen was drawn outside the shell.');
  return navigation;
}

/** The id of the row that a link points to. */
export function useLinkedRow(): string | undefined {
  return new URLSearchParams(useNavigation().location.query).get('row') ?? undefined;
}

/** The redirect rules apply once the user's flags are known. */
export function useHistory(initial: Location, flags: Flags | undefined): Navigation {
  const [history] = useState(() => new History(initial));
  const [moves, moved] = useReducer((count: number) => count + 1, 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `moves` says that the history has changed
  return useMemo(() => {
    history.resolve = (location) => (flags ? redirect(location, flags) : location);
    const { location } = history;
    const move = (step: () => void) => {
      step();
      moved();
    };
    return {
      location,
      visit(path) {
        const goesUp = path === location.path && NESTED.includes(path);
        move(() => history.push(goesUp ? { path, query: '' } : history.lastAt(path)));
      },
      go: (next) => move(() => history.push(next, { afresh: true })),
      restart: (next) => move(() => history.restart(next)),
      change(changes, { replace } = {}) {
        // A screen that was left may still hear that its work is done. Its query means nothing to this one.
        if (history.location.path !== location.path) return;
        const next = withQuery(history.location, changes);
        move(() => (replace ? history.replace(next) : history.push(next)));
      },
      back: history.hasWayBack && (() => move(() => history.back())),
      memory: () => history.memoryOf(location.path),
    };
  }, [history, flags, moves]);
}
