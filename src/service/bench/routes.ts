import {
  compareRuns,
  deleteRun,
  deleteSuite,
  listCases,
  listRuns,
  listSuites,
  type Run,
  scoreCases,
} from '../../api/bench/bench.ts';
import { describeScorer } from '../../api/bench/scorers.ts';
import { removeRun, runsOf, scoresOf } from '../../store/bench/runs.ts';
import { casesNumbered, findSuites, removeSuite, requireSuite } from '../../store/bench/suites.ts';
import { missing } from '../../store/errors.ts';
import type { ScopedStore } from '../../store/store.ts';
import { reportRoute } from '../engines/report-route.ts';
import { route } from '../route.ts';

async function requireRuns(store: ScopedStore, suiteId: string, ids: readonly string[]): Promise<Run[]> {
  const runs = await runsOf(store, suiteId);
  return ids.map((id) => {
    const run = runs.find((each) => each.id === id);
    if (!run) throw missing('Run', id);
    return run;
  });
}

export const routes = [
  route(listSuites, ({ store }) => findSuites(store)),
  route(deleteSuite, ({ store, params }) => removeSuite(store, params.suite_id)),
  route(listRuns, async ({ store, params }) => runsOf(store, (await requireSuite(store, params.suite_id)).id)),
  route(deleteRun, async ({ store, params }) =>
    removeRun(store, (await requireSuite(store, params.suite_id)).id, params.run_id),
  ),
  route(scoreCases, async (context) => ({
    scores: await (await import('./scoring.ts')).scoresFor(context, context.body),
  })),

  route(listCases, async ({ store, params, query: { page, page_size, run_ids } }) => {
    const { id, num_test_cases: count } = await requireSuite(store, params.suite_id);
    await requireRuns(store, id, run_ids);
    const numbers = Array.from(
      { length: Math.max(0, Math.min(page_size, count - page * page_size)) },
      (_, at) => page * page_size + at,
    );
    return { count, test_cases: await casesNumbered(store, id, run_ids, numbers) };
  }),

  reportRoute(compareRuns, async ({ store, params, query: { page, page_size, run_ids } }) => {
    const { pairedDifference, worstFirst } = await import('../../bench/comparison.ts');
    const { id, num_test_cases: count, scoring_method } = await requireSuite(store, params.suite_id);
    const runs = await requireRuns(store, id, run_ids);
    const scores = await Promise.all(run_ids.map((run) => scoresOf(store, run, count)));
    const sign = describeScorer(scoring_method.name).lowerIsBetter ? -1 : 1;
    const [base = new Float64Array(), ...others] = scores;
    return {
      count,
      runs,
      differences: others.map((other, at) => ({
        run_id: run_ids[at + 1] ?? '',
        ...pairedDifference(base, other, sign),
      })),
      test_cases: await casesNumbered(
        store,
        id,
        run_ids,
        worstFirst(scores, sign, (page + 1) * page_size).slice(page * page_size),
      ),
    };
  }),
];
