import type { ReactNode } from 'react';
import type { Client } from '../../client/client.ts';
import { truncate } from '../../drawing/cells.ts';
import type { Action, Named, Sheet } from '../../sheets/sheet.ts';
import { t } from '../../text/translate.ts';
import { useKeys } from '../keys/use-keys.ts';
import type { AreaCode, PlaceAction } from '../shell/area-code.ts';
import { type Session, useSession } from '../shell/session.ts';
import { SHEET_KEYS } from './keys.ts';
import { Lines, type Size, useBody } from './lines.tsx';
import { SheetTable } from './sheet-table.tsx';
import { useTabs } from './use-tabs.ts';

type ActionSummary = Pick<Action<Named>, 'summary' | 'key' | 'permission' | 'needsNoRow'>;

interface Tab {
  readonly title: string;
  /** For the palette. */
  readonly actions?: readonly ActionSummary[];
  /** The rows that the palette finds by their names. */
  named?(client: Client, signal: AbortSignal): Promise<readonly { id: string; name: string }[]>;
  draw(size: Size): ReactNode;
}

/** One that is false is left out. */
type Tabs = Readonly<Record<string, Tab | false>>;

export const sheetTab = <Row extends Named>(title: string, sheet: Sheet<Row>): Tab => ({
  title,
  actions: sheet.actions,
  draw: (size) => <SheetTable key={sheet.noun} sheet={sheet} size={size} />,
});

export const namedSheetTab = <Row extends Named & { name: string }>(title: string, sheet: Sheet<Row>): Tab => ({
  ...sheetTab(title, sheet),
  named: (client, signal) => sheet.list(client, {}, signal),
});

const offered = (tabs: Tabs) => Object.entries(tabs).flatMap(([id, tab]) => (tab ? [{ id, ...tab }] : []));

function SheetTabs({ tabs }: { tabs: Tabs }) {
  const size = useBody();
  const titles = Object.fromEntries(offered(tabs).map(({ id, title }) => [id, title]));
  const { tab, line, ...turns } = useTabs(titles, size.width, ['row']);
  useKeys(SHEET_KEYS, turns);
  const current = tabs[tab];
  return (
    <>
      <Lines lines={[truncate(line, size.width)]} />
      {current ? current.draw({ ...size, height: size.height - 1 }) : null}
    </>
  );
}

const placeAction = ({ summary, key, needsNoRow }: ActionSummary): PlaceAction => ({
  label: t(summary),
  key: SHEET_KEYS.bindings[key ?? 'actions'].keys[0] ?? '',
  needsNoRow: needsNoRow && key !== undefined,
});

/** A whole screen of tabs, which the palette finds with their actions. */
export function areaOfTabs(tabsOf: (session: Session) => Tabs): AreaCode {
  return {
    // biome-ignore lint/correctness/noComponentHookFactories: each area calls this once, when its code loads
    Screen: () => <SheetTabs tabs={tabsOf(useSession())} />,
    tabs: (session) =>
      offered(tabsOf(session)).map(({ id, title, actions = [] }) => ({
        title,
        query: { tab: id },
        actions: actions.filter(({ permission }) => !permission || session.may(permission)).map(placeAction),
      })),
    async named(session, signal) {
      const ofTabs = offered(tabsOf(session)).map(async ({ id: tab, title, named }) => {
        const rows = (await named?.(session.client, signal)) ?? [];
        return rows.map(({ id, name }) => ({ title: name, kind: title, query: { tab, row: id } }));
      });
      return (await Promise.all(ofTabs)).flat();
    },
  };
}
