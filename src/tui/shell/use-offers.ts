import { useQuery } from '@tanstack/react-query';
import type { Operation } from '../../api/operation.ts';
import { offers } from '../../client/capabilities.ts';
import { useSession } from './session.ts';

/** Whether the server is known to have an operation. */
export function useOffers(operation: Operation): boolean {
  const { client } = useSession();
  const { data } = useQuery({
    queryKey: ['offers', operation.id],
    enabled: !client.embedded,
    queryFn: () => offers(client, operation),
  });
  return client.embedded || data === true;
}
