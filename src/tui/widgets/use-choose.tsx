import { cleanField } from '../../text/clean.ts';
import { Menu } from './menu.tsx';
import { useOverlays } from './overlays.tsx';

/** Gives a function that makes a key's action: a menu of names. */
export function useChoose() {
  const { open } = useOverlays();
  return <T extends string>(
    title: string,
    names: readonly T[],
    current: string | undefined,
    onChoose: (name: T) => void,
    labelOf: (name: T) => string = cleanField,
  ) =>
    names.length > 0 &&
    (() =>
      open((close) => (
        <Menu
          title={title}
          items={names.map((name) => ({ label: labelOf(name), run: () => onChoose(name) }))}
          initial={names.indexOf(current as T)}
          onClose={close}
        />
      )));
}
