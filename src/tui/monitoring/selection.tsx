import { OPERATORS, ROLLUPS, type Rollup, type Selection } from '../../api/monitoring/model-reports.ts';
import { OWN_COLUMNS } from '../../api/monitoring/model-schema.ts';
import type { Model } from '../../api/monitoring/models.ts';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { readRange } from '../../time/time-range.ts';
import { filterText, readFilter } from '../../workflows/monitoring/filters.ts';
import { useKeys } from '../keys/use-keys.ts';
import { type CommandFlags, commandLine } from '../shell/command-line.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { FieldsForm } from '../widgets/fields-form.tsx';
import type { Size } from '../widgets/lines.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useChoose } from '../widgets/use-choose.tsx';
import { MODEL_KEYS } from './keys.ts';

const WINDOWS = ['7d', '14d', '30d'];

export interface PartProps {
  readonly model: Model;
  readonly size: Size;
}

/** The location's settings, and a way to change them in place. */
export function useSettings() {
  const { location, change } = useNavigation();
  const query = new URLSearchParams(location.query);
  return {
    query,
    oneOf: <T extends string>(key: string, names: readonly T[], fallback = names[0] as T) =>
      names.find((name) => name === query.get(key)) ?? fallback,
    set: (changes: Parameters<typeof change>[0]) => change({ ...changes, page: undefined }, { replace: true }),
  };
}

export function useRollup({ ingestion_type }: Model) {
  const { oneOf, set } = useSettings();
  const by: Rollup = oneOf('by', ROLLUPS, ingestion_type === 'batch' ? 'batch' : 'day');
  return { by, chooseBy: useChoose()(t('A point for each'), ROLLUPS, by, (chosen) => set({ by: chosen }), t) };
}

/** The range and the filters, which a model's tabs share, with their keys. `command` is what shows the same in a shell. */
export function useSelection(model: Model, command: readonly string[], flags: CommandFlags = {}) {
  const { target, copy } = useSession();
  const { open } = useOverlays();
  const choose = useChoose();
  const { query, set } = useSettings();
  const [since, until] = [query.get('since') ?? undefined, query.get('until') ?? undefined];
  const filter = query.getAll('filter');
  const names = [
    ...model.schema.attributes.filter(({ kind }) => kind !== 'list').map(({ name }) => name),
    OWN_COLUMNS.anomaly,
    OWN_COLUMNS.batch,
    OWN_COLUMNS.id,
  ];
  const [all, custom] = [t('All time'), t('Custom...')];
  const askRange = () =>
    open((close) => (
      <FieldsForm
        title={t('Time range')}
        verb={t('Apply')}
        fields={[
          { id: 'since', label: t('From'), initial: since, hint: '2026-03-08, 2026-03-08T14:30, 90d' },
          { id: 'until', label: t('To'), initial: until },
        ]}
        onSubmit={(values) => {
          const range = { since: values.since || undefined, until: values.until || undefined };
          readRange(range.since, range.until, Date.now());
          set(range);
        }}
        onClose={close}
      />
    ));
  const askFilter = (attribute: string) =>
    open((close) => (
      <FieldsForm
        title={t('Filter by {{name}}', { name: cleanField(attribute) })}
        verb={t('Add')}
        fields={[
          { id: 'operator', label: t('Operator'), options: Object.values(OPERATORS) },
          { id: 'value', label: t('Value'), hint: t('For a list, put commas between the values') },
        ]}
        onSubmit={({ operator, value = '' }) => {
          if (!value.trim()) throw new Error(t('Please enter a value'));
          set({ filter: [...filter, filterText(readFilter(`${attribute} ${operator} ${value}`))] });
        }}
        onClose={close}
      />
    ));
  useKeys(MODEL_KEYS, {
    range: choose(t('Time range'), [all, ...WINDOWS, custom], since, (name) =>
      name === custom ? askRange() : set({ since: name === all ? undefined : name, until: undefined }),
    ),
    filter: choose(t('Filter by'), names, undefined, askFilter),
    unfilter: choose(t('Remove a filter'), filter, undefined, (gone) =>
      set({ filter: filter.filter((each) => each !== gone) }),
    ),
    command: () =>
      copy(
        commandLine(target, ['model', command[0] ?? '', model.name, ...command.slice(1)], {
          ...flags,
          since,
          until,
          filter,
        }),
        t('the command'),
      ),
  });
  const range = until ? `${since ?? ''} .. ${until}` : since ? t('since {{time}}', { time: since }) : all;
  return {
    id: [model.id, command, flags, since, until, filter],
    params: { model_id: model.id },
    /** Throws if the location holds what is no range or filter. */
    read(): Selection {
      const { start, end } = readRange(since, until, Date.now());
      return { start_time: start, end_time: end, filters: filter.map(readFilter) };
    },
    line: (width: number, ...more: string[]) =>
      theme.muted(truncate([...more, range, ...filter].map(cleanField).join('  |  '), width)),
  };
}
