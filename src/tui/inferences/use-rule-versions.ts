import { useQuery } from '@tanstack/react-query';
import { type Inference, resultsOf } from '../../api/inferences/inferences.ts';
import type { RuleVersion } from '../../api/tasks/revisions.ts';
import { useSession } from '../shell/session.ts';

/** The rules that checked an inference, as they were then, by id. Rows that the same rules checked share one request. */
export function useRuleVersions(row: Inference): ReadonlyMap<string, RuleVersion> | undefined {
  const { client } = useSession();
  return useQuery({
    queryKey: ['rule-versions', resultsOf(row).map(({ id }) => id)],
    meta: { background: true },
    queryFn: async ({ signal }) =>
      (await import('../../workflows/policy/revisions.ts')).rulesAsLogged(client, row, signal),
  }).data;
}
