import {
  type CaseResult,
  type CaseRow,
  listCases,
  listRuns,
  listSuites,
  type NewRun,
  type NewSuite,
  type Run,
  type Suite,
  type TestCase,
} from '../../api/bench/bench.ts';
import { callOffered } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { requestsOf, uploadBatch } from '../batches.ts';
import { pick } from '../naming.ts';

const PAGE_SIZE = 1000;

export function allSuites(client: Client, signal?: AbortSignal): Promise<Suite[]> {
  return callOffered(client, listSuites, 'Bench', signal);
}

export const findSuite = async (client: Client, reference: string): Promise<Suite> =>
  pick('suite', reference, await allSuites(client), 'See: handrail bench suite list');

export const runsIn = (client: Client, { id }: Pick<Suite, 'id'>, signal?: AbortSignal): Promise<Run[]> =>
  client.call(listRuns, { params: { suite_id: id } }, signal);

export async function findRuns(client: Client, suite: Suite, references: readonly string[]): Promise<Run[]> {
  const runs = await runsIn(client, suite);
  return references.map((reference) => pick('run', reference, runs, 'See: handrail bench suite view'));
}

export async function allCases(client: Client, suite: Suite, run_ids: string[] = []): Promise<CaseRow[]> {
  const cases: CaseRow[] = [];
  for (let page = 0; page * PAGE_SIZE < suite.num_test_cases; page++)
    cases.push(
      ...(
        await client.call(listCases, { params: { suite_id: suite.id }, query: { page, page_size: PAGE_SIZE, run_ids } })
      ).test_cases,
    );
  return cases;
}

export async function createSuite(client: Client, suite: NewSuite, cases: readonly TestCase[]): Promise<Suite> {
  return findSuite(client, (await uploadBatch(client, 'bench-suite', requestsOf(cases), () => suite)).id ?? '');
}

export async function addCases(client: Client, { id }: Suite, cases: readonly TestCase[]): Promise<Suite> {
  await uploadBatch(client, 'bench-cases', requestsOf(cases), () => ({ suite_id: id }));
  return findSuite(client, id);
}

export async function storeRun(client: Client, run: NewRun, results: readonly CaseResult[]): Promise<Run> {
  const { id = '' } = await uploadBatch(client, 'bench-run', requestsOf(results), () => run);
  return pick('run', id, await runsIn(client, { id: run.suite_id }), 'It was deleted meanwhile.');
}
