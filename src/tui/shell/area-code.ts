import type { ComponentType } from 'react';
import type { KeyTable } from '../keys/bindings.ts';
import type { QueryChanges } from './location.ts';
import type { Session } from './session.ts';

/** Somewhere in an area: a tab, or a thing with a name. */
export interface Place {
  readonly title: string;
  /** What sort of thing it is, for one with a name. */
  readonly kind?: string;
  readonly query: QueryChanges;
  /** What can be done there besides what the area's key tables say. */
  readonly actions?: readonly PlaceAction[];
}

export interface PlaceAction {
  readonly label: string;
  /** The key that does it, or that opens the menu which has it. */
  readonly key: string;
  /** It acts on no row, so the palette may press the key. */
  readonly needsNoRow?: boolean;
}

/** What an area's screen file exports. The palette finds all that is declared here. */
export interface AreaCode {
  readonly Screen: ComponentType;
  /** The whole of the area's `keys.ts`, so that a new table is found too. */
  readonly keys?: Readonly<Record<string, KeyTable>>;
  tabs?(session: Session): readonly Place[];
  named?(session: Session, signal: AbortSignal): Promise<readonly Place[]>;
}

/** Tabs that are chosen by one parameter of the location. */
export const tabPlaces = (titles: Readonly<Record<string, string>>, parameter = 'tab'): Place[] =>
  Object.entries(titles).map(([id, title]) => ({ title, query: { [parameter]: id } }));
