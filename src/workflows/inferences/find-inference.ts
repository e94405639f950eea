import { isShortId, UUID } from '../../api/ids.ts';
import { type Inference, type InferenceFilter, queryInferences } from '../../api/inferences/inferences.ts';
import { offers } from '../../client/capabilities.ts';
import type { Client } from '../../client/client.ts';
import { NotFoundError } from '../../client/errors.ts';
import { quoted } from '../../text/clean.ts';
import { isNamedBy, pick } from '../naming.ts';
import { pageOfLog } from './log.ts';

// An Arthur engine cannot look up a short id, so it is looked for among this many of the newest rows.
const RECENT_ROWS = 1000;

async function withId(client: Client, reference: string, signal?: AbortSignal): Promise<Inference[]> {
  const newest = (filter: InferenceFilter, size: number) =>
    pageOfLog(client, filter, 0, size, { sort: 'desc', signal });
  if (UUID.test(reference)) return newest({ inference_id: reference.toLowerCase() }, 1);
  if (!isShortId(reference)) return [];
  if (await offers(client, queryInferences, 'short_id')) return newest({ short_id: reference }, 20);
  return (await newest({}, RECENT_ROWS)).filter((inference) => isNamedBy(inference, reference));
}

export async function findInference(client: Client, reference: string): Promise<Inference> {
  const found = await withId(client, reference);
  const onlyRecent = found.length === 0 && isShortId(reference) && !(await offers(client, queryInferences, 'short_id'));
  if (onlyRecent)
    throw new NotFoundError(
      `The short id ${quoted(reference)} is not among the newest ${RECENT_ROWS} inferences, which is as far as this server is searched. Give the whole id.`,
    );
  return pick('inference', reference, found, 'See: handrail inference list');
}

/** What a searched word is: the id of an inference, a conversation or a user if there is one, and otherwise text. */
export async function interpretSearch(client: Client, word: string, signal?: AbortSignal): Promise<InferenceFilter> {
  const [inference, ...others] = await withId(client, word, signal);
  if (inference) return others.length > 0 ? { short_id: word } : { inference_id: inference.id };
  for (const filter of [{ conversation_id: word }, { user_id: word }]) {
    if ((await pageOfLog(client, filter, 0, 1, { sort: 'desc', signal })).length > 0) return filter;
  }
  return { search: word };
}
