import { kindOf } from '../../connectors/registry.ts';
import { type DatasetReader, readerOf } from '../../sources/findings.ts';
import { openSource } from '../../sources/open-source.ts';
import type { StoredConnector } from '../../store/connectors/connectors.ts';
import type { ScopedStore } from '../../store/store.ts';
import type { JobContext } from '../jobs/context.ts';
import type { OutboundServices } from '../outbound-services.ts';
import { permittedFor } from './permitted.ts';

type Reach = OutboundServices & { readonly store: ScopedStore; readonly signal: AbortSignal };

/** Only a job can sync. */
export async function openReader(
  { connector: { settings }, sealed }: StoredConnector,
  { outbound, vault, store, signal }: Reach,
  job?: JobContext,
): Promise<DatasetReader> {
  const { source } = kindOf(settings);
  const secret = sealed ? vault.open(sealed) : undefined;
  function requireJob(): JobContext {
    if (!job) throw new Error('A sync needs a job.');
    return job;
  }
  if (source.holds === 'inferences') {
    const { inferenceReader } = await import('./inference-reader.ts');
    return inferenceReader(source.address(settings), secret, outbound, signal, requireJob);
  }
  const permitted = await permittedFor(store, outbound);
  const rows = await openSource(settings, { secret, signal, permitted, transport: outbound.transport });
  return readerOf(rows, async (dataset) => (await import('./destination.ts')).destinationIn(requireJob(), dataset));
}
