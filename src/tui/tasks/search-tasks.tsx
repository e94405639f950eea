import { useEffect, useState } from 'react';
import { t } from '../../text/translate.ts';
import { useNavigation } from '../shell/navigation.ts';
import { SearchField } from '../widgets/search-field.tsx';

const DEBOUNCE_MS = 300;

/** The list follows the typing. Enter keeps the search, and Esc puts back the one before. */
export function SearchTasks({ initial, onClose }: { initial: string; onClose(): void }) {
  const { change } = useNavigation();
  const [typed, setTyped] = useState<string>();
  const [search] = useState(() => (searchQuery: string) => change({ searchQuery, page: undefined }, { replace: true }));
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => search(typed), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [typed, search]);
  return (
    <SearchField
      initial={initial}
      placeholder={t('Task name')}
      onChange={setTyped}
      onAccept={search}
      onCancel={() => typed !== undefined && search(initial)}
      onClose={onClose}
    />
  );
}
