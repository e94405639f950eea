import { createContext, type ReactNode, useContext, useLayoutEffect, useMemo, useState } from 'react';
import { DepthContext } from '../keys/use-keys.ts';

type Render = (close: () => void) => ReactNode;

export interface Overlays {
  /** The overlay owns the keys until it closes. `onGone` hears of that, however it comes about. */
  open(render: Render, onGone?: () => void): void;
  closeAll(): void;
}

export const OverlayContext = createContext<Overlays>({ open: () => undefined, closeAll: () => undefined });

export const useOverlays = (): Overlays => useContext(OverlayContext);

function Layer({ depth, onGone, children }: { depth: number; onGone?: () => void; children: ReactNode }) {
  useLayoutEffect(() => onGone, [onGone]);
  return <DepthContext value={depth}>{children}</DepthContext>;
}

let nextKey = 0;

/** The stack of open overlays, and what to draw for it after the screen. */
export function useOverlayStack(): { overlays: Overlays; drawn: ReactNode } {
  const [stack, setStack] = useState<{ key: number; node: ReactNode; onGone?: () => void }[]>([]);
  const overlays = useMemo<Overlays>(
    () => ({
      open(render, onGone) {
        const key = nextKey++;
        const node = render(() => setStack((open) => open.filter((overlay) => overlay.key !== key)));
        setStack((open) => [...open, { key, node, onGone }]);
      },
      closeAll: () => setStack([]),
    }),
    [],
  );
  const drawn = stack.map(({ key, node, onGone }, index) => (
    <Layer key={key} depth={index + 1} onGone={onGone}>
      {node}
    </Layer>
  ));
  return { overlays, drawn };
}
