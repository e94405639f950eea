import { createContext, useContext, useMemo, useState } from 'react';
import { type Location, locationText, type QueryChanges, withQuery } from './location.ts';
import { type Flags, redirect } from './redirect.ts';

const HISTORY_LENGTH = 100;

export interface Navigation {
  readonly location: Location;
  /** Goes to a path, with the query that it last had. */
  visit(path: string): void;
  go(location: Location): void;
  /** Goes there and forgets the way back. */
  restart(location: Location): void;
  /** Changes the query. With `replace`, Esc does not come back to the old one. */
  change(changes: QueryChanges, options?: { replace?: boolean }): void;
  readonly back: (() => void) | false;
}

export const NavigationContext = createContext<Navigation | undefined>(undefined);

export function useNavigation(): Navigation {
  const navigation = useContext(NavigationContext);
  if (!navigation) throw new Error('A screen was drawn outside the shell.');
  return navigation;
}

/** The history keeps locations as they were asked for; the redirect rules apply once the user's flags are known. */
export function useHistory(initial: Location, flags: Flags | undefined): Navigation {
  const [history, setHistory] = useState([initial]);
  return useMemo(() => {
    const resolve = (location: Location) => (flags ? redirect(location, flags) : location);
    const latest = (entries: Location[]) => resolve(entries.at(-1) ?? initial);
    const move = (next: (entries: Location[]) => Location, replace = false) =>
      setHistory((entries) => {
        if (locationText(resolve(next(entries))) === locationText(latest(entries))) return entries;
        return [...entries.slice(-HISTORY_LENGTH, replace ? -1 : undefined), next(entries)];
      });
    return {
      location: latest(history),
      visit: (path) =>
        move((entries) => entries.map(resolve).findLast((entry) => entry.path === path) ?? { path, query: '' }),
      go: (location) => move(() => location),
      restart: (location) => setHistory([location]),
      change: (changes, { replace } = {}) => move((entries) => withQuery(latest(entries), changes), replace),
      back: history.length > 1 && (() => setHistory((entries) => entries.slice(0, Math.max(1, entries.length - 1)))),
    };
  }, [history, flags, initial]);
}
