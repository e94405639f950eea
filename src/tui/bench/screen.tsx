import { useQuery } from '@tanstack/react-query';
import { deleteSuite, type Suite } from '../../api/bench/bench.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField, quoted } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { formatTime } from '../../time/time-format.ts';
import { allSuites } from '../../workflows/bench/suites.ts';
import { isNamedBy } from '../../workflows/naming.ts';
import { useKeys } from '../keys/use-keys.ts';
import { type AreaCode, tabPlaces } from '../shell/area-code.ts';
import { commandLine } from '../shell/command-line.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useDelete } from '../shell/use-delete.tsx';
import { Lines, useBody } from '../widgets/lines.tsx';
import { Notice, Unloaded } from '../widgets/notice.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useTable } from '../widgets/use-table.ts';
import { CreateSuite } from './create-suite.tsx';
import * as keys from './keys.ts';
import { BENCH_KEYS } from './keys.ts';
import { SuiteView, suiteTabs } from './suite.tsx';
import { useRunKey } from './use-run-key.tsx';

function SuiteList({ suites }: { suites: readonly Suite[] }) {
  const { client, target, may, copy } = useSession();
  const { location, change } = useNavigation();
  const askedTab = new URLSearchParams(location.query).get('tab');
  const ask = useDelete();
  const { width, height } = useBody();
  const { lines, row } = useTable({
    rows: suites,
    idOf: ({ id }) => id,
    size: { width, height: height - 1 },
    columns: [
      { title: t('Name'), width: 14, grows: true, cell: ({ name }) => cleanField(name) },
      { title: t('Scoring method'), width: 19, cell: ({ scoring_method }) => cleanField(scoring_method.name) },
      { title: t('Cases'), width: 7, cell: (suite) => String(suite.num_test_cases) },
      { title: t('Runs'), width: 4, cell: (suite) => String(suite.num_runs) },
      {
        title: t('Last run'),
        width: 19,
        cell: ({ last_run_time }) => (last_run_time === null ? t('N/A') : formatTime(last_run_time, 'long')),
      },
    ],
  });
  const { open } = useOverlays();
  useRunKey(row);
  useKeys(BENCH_KEYS, {
    add:
      may('bench:write') &&
      (() =>
        open((close) => (
          <CreateSuite suites={suites} onCreated={({ id }) => change({ suite: id, tab: 'runs' })} onClose={close} />
        ))),
    open: row && (() => change({ suite: row.id, tab: askedTab ?? (row.num_runs > 0 ? 'runs' : undefined) })),
    remove:
      row &&
      may('bench:write') &&
      (() =>
        ask({
          title: t('Delete suite'),
          question: t('Delete the suite {{name}} and its runs?', { name: cleanField(quoted(row.name)) }),
          remove: (signal) => client.call(deleteSuite, { params: { suite_id: row.id } }, signal),
        })),
    copy: row && (() => copy(row.id, t('the id'))),
    command: () => copy(commandLine(target, ['bench', 'suite', 'list'], {}), t('the command')),
  });
  if (suites.length > 0) return <Lines lines={[theme.strong(t('Test suites')), ...lines]} />;
  const advice = [
    t('A suite holds prompts, and scores each new model against them.'),
    '',
    may('bench:write') ? t('Press n to add one.') : '',
  ];
  return <Notice heading={t('No test suites yet')} text={advice} size={{ width, height }} />;
}

function BenchScreen() {
  const { client } = useSession();
  const size = useBody();
  const wanted = new URLSearchParams(useNavigation().location.query).get('suite');
  const failure = t('Failed to load the test suites');
  const query = useQuery({
    queryKey: ['suites'],
    meta: { failure },
    queryFn: ({ signal }) => allSuites(client, signal),
  });
  if (!query.data || query.isError) return <Unloaded query={query} failure={failure} size={size} />;
  if (!wanted) return <SuiteList suites={query.data} />;
  const suite = query.data.find((each) => isNamedBy(each, wanted));
  return suite ? (
    <SuiteView key={suite.id} suite={suite} />
  ) : (
    <Notice heading={t('Suite not found')} text={[t('Press Esc to go back.')]} size={size} />
  );
}

export const BENCH_AREA: AreaCode = {
  Screen: BenchScreen,
  keys,
  tabs: () => tabPlaces(suiteTabs()),
  named: async ({ client }, signal) =>
    (await allSuites(client, signal)).map(({ id, name }) => ({ title: name, kind: t('suite'), query: { suite: id } })),
};
