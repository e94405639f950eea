import { useQueries } from '@tanstack/react-query';
import { useContext, useMemo } from 'react';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import type { Offer } from '../keys/router.ts';
import { RouterContext } from '../keys/use-keys.ts';
import { useOverlays } from '../widgets/overlays.tsx';
import type { AreaCode, Place, PlaceAction } from './area-code.ts';
import { type Area, digitOf } from './areas.ts';
import { placeAt } from './location.ts';
import { useNavigation } from './navigation.ts';
import type { Entry } from './palette-match.ts';
import { loadArea } from './screen.tsx';
import { useSession } from './session.ts';

interface Part {
  readonly area: Area;
  readonly code?: AreaCode;
  readonly things?: readonly Place[];
}

/** Where the palette was opened: what the keys could do there, and what the user menu has. */
export interface Here {
  readonly areas: readonly Area[];
  readonly offers: readonly Offer[];
  readonly menu: readonly Entry[];
}

/** Each area's code, and the names of its things. They come one by one, and the palette is usable meanwhile. */
function useParts(areas: readonly Area[]): { parts: readonly Part[]; loading: boolean } {
  const session = useSession();
  const codeQuery = (area: Area) => ({
    queryKey: ['area code', area.path],
    staleTime: 'static' as const,
    meta: { background: true },
    queryFn: async (): Promise<Part> => ({ area, code: await loadArea(area) }),
  });
  const namesQuery = (area: Area) => ({
    queryKey: ['area names', area.path],
    meta: { background: true, failure: `${area.title()}: ${t('Failed to load')}` },
    queryFn: async ({ signal }: { signal: AbortSignal }): Promise<Part> => ({
      area,
      things: await (await loadArea(area)).named?.(session, signal),
    }),
  });
  return useQueries({ queries: [...areas.map(codeQuery), ...areas.map(namesQuery)], combine: partsOf });
}

const partsOf = (results: readonly { data?: Part; isFetching: boolean }[]) => ({
  parts: results.flatMap(({ data }) => data ?? []),
  loading: results.some(({ isFetching }) => isFetching),
});

/** All that the palette finds: what can be done here, every area, tab and named thing, then other screens' actions. */
export function usePaletteEntries({ areas, offers, menu }: Here): { entries: readonly Entry[]; loading: boolean } {
  const session = useSession();
  const navigation = useNavigation();
  const overlays = useOverlays();
  const router = useContext(RouterContext);
  const { parts, loading } = useParts(areas);

  const entries = useMemo(() => {
    const goTo = (area: Area, place?: Place) => () => {
      overlays.closeAll();
      if (place) navigation.go(placeAt(area.path, place.query));
      else navigation.visit(area.path);
    };
    const placeEntry = (area: Area, place: Place): Entry => ({
      label: cleanField(place.title),
      note: place.kind ?? area.title(),
      run: goTo(area, place),
    });
    // An action on a row is never taken on whichever row happens to come first: the user is shown the way to it.
    const actionEntry = ({ label, key, needsNoRow }: PlaceAction, note: string, arrive: () => void): Entry => ({
      label,
      note,
      key,
      run() {
        arrive();
        if (needsNoRow) router.pressWhenOffered(key);
        else
          session.toasts.show(
            'warning',
            t('{{place}}: press {{key}} for "{{action}}"', { place: note, key, action: label }),
          );
      },
    });
    const isOffered = (table: object, label: string) =>
      offers.some((offer) => offer.table === table && offer.binding.label === label);

    const tabs = parts.flatMap(({ area, code }) => (code?.tabs?.(session) ?? []).map((place) => ({ area, place })));
    const tabActions = tabs.flatMap(({ area, place }) =>
      (place.actions ?? []).map((action) =>
        actionEntry(action, `${area.title()} ${theme.glyphs.pointer} ${place.title}`, goTo(area, place)),
      ),
    );
    const keyActions = parts.flatMap(({ area, code }) =>
      Object.values(code?.keys ?? {}).flatMap((table) =>
        Object.values(table.bindings)
          .filter(({ motion, label }) => !motion && !isOffered(table, label))
          .map(({ label, keys: [key = ''], needsNoRow }) =>
            actionEntry({ label: t(label), key, needsNoRow }, t(table.title), goTo(area)),
          ),
      ),
    );
    return [
      ...areas.map((area) => ({ label: area.title(), note: t('screen'), key: digitOf(area), run: goTo(area) })),
      ...offers.flatMap(({ binding, run }) =>
        binding.motion ? [] : { label: t(binding.label), key: binding.keys[0], run },
      ),
      ...menu,
      ...tabs
        .filter(({ area, place }) => place.title !== area.title())
        .map(({ area, place }) => placeEntry(area, place)),
      ...parts.flatMap(({ area, things = [] }) => things.map((place) => placeEntry(area, place))),
      ...tabActions,
      ...keyActions,
    ];
  }, [areas, offers, menu, parts, session, navigation, overlays, router]);
  return { entries, loading };
}
