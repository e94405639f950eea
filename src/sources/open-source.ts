import type { ConnectorAccess, Permitted } from '../connectors/kind.ts';
import { type ConnectorSettings, kindOf } from '../connectors/registry.ts';
import type { Transport } from '../net/transport.ts';
import type { RowSource } from './source.ts';

interface Reach {
  readonly secret: string | undefined;
  readonly permitted: Permitted;
  readonly transport: Transport;
  readonly signal: AbortSignal;
}

export async function openSource(settings: ConnectorSettings, { transport, ...rest }: Reach): Promise<RowSource> {
  const { source } = kindOf(settings);
  const access: ConnectorAccess = {
    ...rest,
    request: (url, request) => transport(url, { ...request, followRedirects: false }),
  };
  switch (source.holds) {
    case 'files':
      return (await import('./file-source.ts')).fileSource(await source.open(settings, access), access.signal);
    case 'tables':
      return (await import('./table-source.ts')).tableSource(await source.open(settings, access));
    case 'inferences':
      throw new Error('A guardrail server holds neither files nor tables.');
  }
}
