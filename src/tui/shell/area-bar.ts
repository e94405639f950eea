import { cellWidth } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import { type Area, digitOf } from './areas.ts';
import { SHELL_KEYS } from './keys.ts';
import { PATHS } from './location.ts';

interface BarState {
  readonly areas: readonly Area[];
  readonly path: string;
  /** The count of firing alerts, painted, or nothing. */
  readonly alertBadge: string;
}

interface Style {
  readonly longTitles?: boolean;
  readonly tight?: boolean;
  readonly nameless?: boolean;
  /** How many of the last areas give their place up to More. */
  readonly folded?: number;
}

const numberedAreas = ({ areas }: BarState) => areas.filter(({ action }) => action);

function draw(state: BarState, { longTitles, tight, nameless, folded = 0 }: Style): string {
  const { areas, path, alertBadge } = state;
  const numbered = numberedAreas(state);
  const shown = numbered.slice(0, numbered.length - folded);
  const underMore = areas.filter((area) => !shown.includes(area));
  const titleOf = (area: Area) => (longTitles ? area.title() : (area.shortTitle ?? area.title)());
  const badgeOf = (some: readonly Area[]) =>
    alertBadge && some.some((area) => area.path === PATHS.alerts) ? ` ${alertBadge}` : '';
  const margin = tight ? '' : ' ';
  const item = (digit: string | undefined, title: string, badge: string, isOpen: boolean) =>
    isOpen
      ? theme.strong(theme.primary(`[${digit} ${title}${badge}]`))
      : `${margin}${theme.primary(digit ?? '')} ${title}${badge}${margin}`;

  const items = shown.map((area) => item(digitOf(area), titleOf(area), badgeOf([area]), area.path === path));
  if (underMore.length > 0) {
    const open = underMore.find((area) => area.path === path);
    const digit = SHELL_KEYS.bindings.more.keys[0];
    items.push(item(digit, open ? titleOf(open) : t('More'), badgeOf(underMore), open !== undefined));
  }
  const bar = items.join(tight ? ' ' : '').trimEnd();
  const subtitle = longTitles && path.startsWith('/admin') ? ` ${t('admin home')}` : '';
  return nameless ? bar : `${theme.strong('Handrail')}${subtitle} ${bar}`;
}

function fullestStyle(state: BarState, width: number): Style {
  const folding = numberedAreas(state).map((_, folded) => ({ tight: true, nameless: true, folded }));
  const styles: Style[] = [{ longTitles: true }, {}, { tight: true }, ...folding];
  return styles.find((style) => cellWidth(draw(state, style)) <= width) ?? styles.at(-1) ?? {};
}

/** The fullest bar that fits. An area has its name in it or moves under More, and is never a bare digit. */
export const areaBar = (state: BarState, width: number): string => draw(state, fullestStyle(state, width));

/** Those without a digit come first, so that each keeps its number in the menu at any width. */
export function areasUnderMore(state: BarState, width: number): Area[] {
  const numbered = numberedAreas(state);
  const { folded = 0 } = fullestStyle(state, width);
  return [...state.areas.filter(({ action }) => !action), ...numbered.slice(numbered.length - folded)];
}

/** The room that the bar needs to be shown at ease. */
export const easyBarWidth = (state: BarState): number => cellWidth(draw(state, {}));
