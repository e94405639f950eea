import type { Permitted } from '../../connectors/kind.ts';
import { permittedIn } from '../../sources/allowed.ts';
import { projectIdOf } from '../../store/schedule.ts';
import type { ScopedStore } from '../../store/store.ts';
import type { Outbound } from '../outbound.ts';

/** What this project's connectors may use. An embedded service is its user's own, and may use anything. */
export async function permittedFor(store: ScopedStore, { bounds }: Outbound): Promise<Permitted> {
  if (!bounds) return { folders: undefined, awsBuckets: undefined, command: 'serve' };
  return permittedIn(await projectIdOf(store), bounds, 'serve');
}
