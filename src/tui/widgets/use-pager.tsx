import { useEffect, useState } from 'react';
import { cellWidth } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { t } from '../../text/translate.ts';
import { useKeys } from '../keys/use-keys.ts';
import { pageIn, wholeNumberIn } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { Dialog } from './dialog.tsx';
import { DIALOG_KEYS, PAGE_KEYS } from './keys.ts';
import { spread } from './lines.tsx';
import { Menu } from './menu.tsx';
import { useOverlays } from './overlays.tsx';
import { pageBar } from './page-bar.ts';
import { ShortField } from './short-field.tsx';

const WARNING_MS = 1000;

function GoToPage({ pages, onGo, onClose }: { pages: number | undefined; onGo(page: number): void; onClose(): void }) {
  const [digits, setDigits] = useState('');
  const [warning, setWarning] = useState(false);
  useEffect(() => {
    const timer = warning ? setTimeout(() => setWarning(false), WARNING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [warning]);
  useKeys(DIALOG_KEYS, {
    close: onClose,
    accept() {
      const page = Number(digits);
      if (page < 1 || page > (pages ?? page)) return setWarning(true);
      onClose();
      onGo(page - 1);
    },
  });
  const note = warning ? theme.warning(t('Page not found')) : pages && theme.muted(t('1 to {{pages}}', { pages }));
  return (
    <Dialog title={t('Go to page')} width={28} lines={['']} note={note || undefined}>
      <ShortField kind="digits" value={digits} onChange={setDigits} />
    </Dialog>
  );
}

export type PageSize = number | 'fit';

interface Paging {
  readonly page: number;
  /** Unknown until the count has come. */
  readonly pages: number | undefined;
  readonly hasNext: boolean;
  readonly size: PageSize;
  readonly sizes: readonly PageSize[];
  onPage(page: number): void;
  onSize(size: PageSize): void;
}

/** The paging keys of a list. Gives its page bar. */
export function usePager({ page, pages, hasNext, size, sizes, onPage, onSize }: Paging, width: number): string {
  const overlays = useOverlays();
  const name = (choice: PageSize) => (choice === 'fit' ? t('fit the window') : String(choice));
  const items = sizes.map((choice) => ({ label: name(choice), run: () => onSize(choice) }));
  useKeys(PAGE_KEYS, {
    previous: page > 0 && (() => onPage(Math.min(page, pages ?? page) - 1)),
    next: hasNext && (() => onPage(page + 1)),
    jump: () => overlays.open((close) => <GoToPage pages={pages} onGo={onPage} onClose={close} />),
    size: () =>
      overlays.open((close) => (
        <Menu title={t('Rows per page')} items={items} initial={sizes.indexOf(size)} onClose={close} />
      )),
  });
  const legend = theme.muted(`[ ] ${t('page')}  z ${t('Rows per page')}: ${name(size)}`);
  return spread(pageBar(page, pages, hasNext, width - cellWidth(legend) - 2), legend, width);
}

const SIZES = [5, 10, 20, 50];

/** Paging that is kept in the location, for a list of a known length. */
export function useLocatedPages(
  count: number | undefined,
  width: number,
): { page: number; pageSize: number; bar: string } {
  const { location, change } = useNavigation();
  const query = new URLSearchParams(location.query);
  const [page, pageSize] = [
    pageIn(query),
    wholeNumberIn(query, 'pageSize', { lowest: 1, highest: 1000, fallback: 50 }),
  ];
  const pages = count === undefined ? undefined : Math.max(1, Math.ceil(count / pageSize));
  const onPage = (to: number) => change({ page: to }, { replace: true });
  const onSize = (size: PageSize) => change({ page: 0, pageSize: size }, { replace: true });
  return {
    page,
    pageSize,
    bar: usePager(
      { page, pages, hasNext: page + 1 < (pages ?? 0), size: pageSize, sizes: SIZES, onPage, onSize },
      width,
    ),
  };
}
