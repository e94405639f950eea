import { createContext, type ReactNode, useContext, useMemo, useState } from 'react';
import { DepthContext } from '../keys/use-keys.ts';

type Render = (close: () => void) => ReactNode;

export interface Overlays {
  /** The overlay owns the keys until it closes. */
  open(render: Render): void;
  closeAll(): void;
}

export const OverlayContext = createContext<Overlays>({ open: () => undefined, closeAll: () => undefined });

export const useOverlays = (): Overlays => useContext(OverlayContext);

let nextKey = 0;

/** The stack of open overlays, and what to draw for it after the screen. */
export function useOverlayStack(): { overlays: Overlays; drawn: ReactNode } {
  const [stack, setStack] = useState<{ key: number; node: ReactNode }[]>([]);
  const overlays = useMemo<Overlays>(
    () => ({
      open(render) {
        const key = nextKey++;
        const node = render(() => setStack((open) => open.filter((overlay) => overlay.key !== key)));
        setStack((open) => [...open, { key, node }]);
      },
      closeAll: () => setStack([]),
    }),
    [],
  );
  const drawn = stack.map(({ key, node }, index) => (
    <DepthContext key={key} value={index + 1}>
      {node}
    </DepthContext>
  ));
  return { overlays, drawn };
}
