import type { InferenceFilter } from '../../api/inferences.ts';
import { t } from '../../text/translate.ts';
import type { Handlers } from '../keys/bindings.ts';
import { commandLine } from '../shell/command-line.ts';
import type { QueryChanges } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useProfileState } from '../shell/use-profile-state.ts';
import { Checklist } from '../widgets/checklist.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { SearchField } from '../widgets/search-field.tsx';
import { COLUMNS, visibleColumns } from './columns.ts';
import { DateRangeForm } from './date-range.tsx';
import { FilterForm, NO_FILTERS } from './filter-form.tsx';
import type { INFERENCE_KEYS } from './keys.ts';
import { commandFlagsOf, type InferenceView } from './view.ts';

/** The keys that change which inferences are shown, and how. */
export function useViewKeys(
  view: InferenceView,
  found: InferenceFilter | undefined,
): Handlers<keyof typeof INFERENCE_KEYS.bindings> {
  const { change } = useNavigation();
  const { target, copy } = useSession();
  const [state, saveState] = useProfileState();
  const { open } = useOverlays();
  const { selection } = view;
  const narrow = (changes: QueryChanges) => change({ page: 0, ...changes });
  const placeholder = t('Inference, conversation or user id, or text');
  return {
    search: () =>
      open((close) => (
        <SearchField
          initial={selection.search}
          placeholder={placeholder}
          onAccept={(searchQuery) => narrow({ searchQuery })}
          onClose={close}
        />
      )),
    filter: () => open((close) => <FilterForm filters={selection.filters} onApply={narrow} onClose={close} />),
    dates: () => open((close) => <DateRangeForm selection={selection} onApply={narrow} onClose={close} />),
    sort: () => narrow({ sort: view.sort === 'desc' ? 'asc' : 'desc' }),
    clear: () => narrow({ ...NO_FILTERS, searchQuery: undefined }),
    command: () =>
      copy(
        commandLine(target, ['inference', 'list'], commandFlagsOf(view, found ?? { search: selection.search })),
        t('the command'),
      ),
    columns: () =>
      open((close) => (
        <Checklist
          title={t('Columns')}
          options={COLUMNS.map(({ key, label }) => ({ value: key, label: t(label) }))}
          initial={visibleColumns(state?.columns)}
          refuse={(ticked) => (ticked.length === 0 ? t('Keep at least one column') : undefined)}
          onChange={(columns) => saveState({ columns })}
          onClose={close}
        />
      )),
  };
}
