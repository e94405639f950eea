import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { InferenceFilter } from '../../api/inferences/inferences.ts';
import { t } from '../../text/translate.ts';
import type { Selection } from '../../workflows/inferences/query/fields.ts';
import { filterOf, resolveSelection } from '../../workflows/inferences/query/resolve.ts';
import type { Scanning } from '../../workflows/inferences/scanned-stats.ts';
import { useSession } from '../shell/session.ts';

/** Some figures of a selection. Where the server has none and its log is read, `unloaded` says how far that has come. */
export function useFigures<Figures>(
  selection: Selection,
  key: readonly unknown[],
  load: (filter: InferenceFilter, scanning: Scanning) => Promise<Figures>,
) {
  const { client } = useSession();
  const [scanned, setScanned] = useState(0);
  const failure = t('Failed to load the statistics');
  const query = useQuery({
    queryKey: ['stats', selection, ...key],
    meta: { failure },
    async queryFn({ signal }) {
      setScanned(0);
      const found = await resolveSelection(client, selection, signal);
      return { found, figures: await load(filterOf(selection, found, Date.now()), { signal, onProgress: setScanned }) };
    },
  });
  const data = query.isError ? undefined : query.data;
  const busy = scanned > 0 ? t('Searching: {{scanned}} read. Ctrl+C stops.', { scanned }) : undefined;
  return { figures: data?.figures, found: data?.found, unloaded: { query, failure, busy } };
}
