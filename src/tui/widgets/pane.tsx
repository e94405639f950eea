import { useKeys } from '../keys/use-keys.ts';
import { Dialog, useDialogRoom } from './dialog.tsx';
import { scrollNote } from './frame.ts';
import { PANE_KEYS } from './keys.ts';
import { useScroll } from './use-list.ts';

interface PaneProps {
  readonly title: string;
  readonly width: number | 'side';
  readonly lines: readonly string[];
  /** Whenever this changes, that line is brought to the top. */
  readonly at?: number;
  onClose(): void;
}

/** A dialog of text to read, which scrolls when it is long. */
export function ScrollPane({ title, width, lines, at = 0, onClose }: PaneProps) {
  const { height } = useDialogRoom(width);
  const top = useScroll(lines.length, height, `${title} ${at}`, at);
  useKeys(PANE_KEYS, { close: onClose });
  return (
    <Dialog
      title={title}
      width={width}
      lines={lines.slice(top, top + height)}
      note={scrollNote(top, height, lines.length)}
    />
  );
}
