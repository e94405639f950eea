import { cellWidth } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { useNavigation } from '../shell/navigation.ts';
import { tabsLine } from './use-table.ts';

/** Tabs that are kept in the location. The first is the default. `forget` is what one tab means nothing by to the next. */
export function useTabs<Id extends string>(
  titles: Readonly<Record<Id, string>>,
  width: number,
  forget: readonly string[] = [],
) {
  const { location, change } = useNavigation();
  const ids = Object.keys(titles) as Id[];
  const at = Math.max(0, ids.indexOf(new URLSearchParams(location.query).get('tab') as Id));
  const tab = ids[at] as Id;
  const turn = (by: number) => () =>
    change(
      { tab: ids.at((at + by) % ids.length), ...Object.fromEntries(forget.map((key) => [key, undefined])) },
      { replace: true },
    );
  const lineOf = (some: readonly Id[]) => tabsLine(Object.fromEntries(some.map((id) => [id, titles[id]])), tab);
  let first = 0;
  while (first < at && cellWidth(lineOf(ids.slice(first, at + 2))) > width - 1) first++;
  let end = ids.length;
  while (end > at + 1 && cellWidth(lineOf(ids.slice(first, end))) > width - 2) end--;
  return {
    tab,
    line:
      (first > 0 ? theme.muted('<') : '') + lineOf(ids.slice(first, end)) + (end < ids.length ? theme.muted('>') : ''),
    nextTab: turn(1),
    previousTab: turn(-1),
  };
}
