import { useQuery } from '@tanstack/react-query';
import type { PlainRow } from '../../sheets/sheet.ts';
import { useKeys } from '../keys/use-keys.ts';
import { Dialog, useDialogRoom } from './dialog.tsx';
import { cellsOf, flatLines } from './flat-lines.ts';
import { PANE_KEYS } from './keys.ts';
import { padded } from './lines.tsx';
import { ScrollPane } from './pane.tsx';

const WIDEST = 140;
/** A ruled cell has a bar and two spaces. */
const RULING_CELLS = 3;

interface TableDialogProps {
  readonly title: string;
  readonly rows: readonly PlainRow[];
  onClose(): void;
}

function RuledTable({
  title,
  cells,
  width,
  onClose,
}: {
  title: string;
  cells: string[][];
  width: number;
  onClose(): void;
}) {
  const { data } = useQuery({
    queryKey: ['fixed table'],
    staleTime: 'static',
    meta: { background: true },
    queryFn: async () => ({ Table: await (await import('./fixed-table.tsx')).loadFixedTable() }),
  });
  useKeys(PANE_KEYS, { close: onClose });
  const [names = [], ...body] = cells;
  const rows = body.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] ?? ''])));
  return (
    <Dialog title={title} width={Math.max(width, title.length + 2)} lines={padded([], 2 * cells.length + 1)}>
      {data && <data.Table rows={rows} />}
    </Dialog>
  );
}

/** A table over the screen. It is ruled where it fits whole and is plain ASCII, which ink-table needs. Otherwise it scrolls. */
export function TableDialog({ title, rows, onClose }: TableDialogProps) {
  const room = useDialogRoom(WIDEST);
  const cells = cellsOf(rows);
  const widths = (cells[0] ?? []).map((_, at) => Math.max(...cells.map((row) => row[at]?.length ?? 0)));
  const width = widths.reduce((sum, each) => sum + each + RULING_CELLS, 1);
  const fits = width <= room.width && 2 * cells.length + 1 <= room.height;
  if (fits && !/[^ -~]/.test(cells.join()))
    return <RuledTable title={title} cells={cells} width={width} onClose={onClose} />;
  return <ScrollPane title={title} width={WIDEST} lines={flatLines(rows, room.width)} onClose={onClose} />;
}
