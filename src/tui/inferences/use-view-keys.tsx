import type { Inference, InferenceFilter } from '../../api/inferences/inferences.ts';
import { t } from '../../text/translate.ts';
import type { Selection } from '../../workflows/inferences/query/fields.ts';
import type { Handlers } from '../keys/bindings.ts';
import { commandLine } from '../shell/command-line.ts';
import type { QueryChanges } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useOverlays } from '../widgets/overlays.tsx';
import { DateRangeForm } from './date-range.tsx';
import { FilterForm, NO_FILTERS } from './filter-form.tsx';
import type { VIEW_KEYS } from './keys.ts';
import { QueryField } from './query-field.tsx';
import { SavedViewList } from './saved-views.tsx';
import { useNamedTasks } from './use-names.ts';
import { changesFor, commandFlagsOf, type InferenceView } from './view.ts';

const NO_ROWS: readonly Inference[] = [];

/** The keys that change which inferences are shown. `row` is the selected one of `rows`. */
export function useViewKeys(
  view: InferenceView,
  found: InferenceFilter | undefined,
  rows = NO_ROWS,
  row?: Inference,
): Handlers<keyof typeof VIEW_KEYS.bindings> {
  const { change } = useNavigation();
  const { target, copy } = useSession();
  const { open } = useOverlays();
  const { selection } = view;
  const named = useNamedTasks(selection);
  const narrow = (changes: QueryChanges) => change({ page: 0, ...changes });
  const select = (chosen: Selection) => narrow(changesFor(chosen));

  /** Pressed again, the key takes its filter off. */
  function toggle(key: keyof InferenceFilter, value: string | null | undefined) {
    const inForce = selection.filters[key];
    if (inForce?.length === 1 && (!value || inForce[0] === value)) return () => narrow({ [key]: undefined });
    return value ? () => narrow({ [key]: value }) : undefined;
  }
  // A task that the query names is the row's task too.
  const task = found?.task_ids?.join() === row?.task_id ? selection.filters.task_ids?.[0] : undefined;

  return {
    search: () => open((close) => <QueryField selection={named} rows={rows} onAccept={select} onClose={close} />),
    failures: toggle('result', 'Fail'),
    sameUser: toggle('user_id', row?.user_id),
    sameTask: toggle('task_ids', task ?? row?.task_id),
    sameConversation: toggle('conversation_id', row?.conversation_id),
    views: () => open((close) => <SavedViewList selection={selection} onChoose={select} onClose={close} />),
    filter: () => open((close) => <FilterForm filters={named.filters} onApply={narrow} onClose={close} />),
    dates: () => open((close) => <DateRangeForm selection={selection} onApply={narrow} onClose={close} />),
    clear: () => narrow({ ...NO_FILTERS, searchQuery: undefined }),
    command: () =>
      copy(
        commandLine(
          target,
          ['inference', view.overview ? 'stats' : 'list'],
          commandFlagsOf(view, found ?? { search: selection.search }),
        ),
        t('the command'),
      ),
  };
}
