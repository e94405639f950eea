import type { Source } from '../../../store/chat/documents.ts';
import { keyOfPassage, passagesWith, rankByWords, type StoredPassage } from '../../../store/chat/passages.ts';
import type { ScopedStore } from '../../../store/store.ts';
import { FUNCTION_WORDS, wordsOf } from '../../../text/words.ts';
import type { Engines } from '../../engines/engines.ts';

const PASSAGES = 3;
const OVERVIEW_PASSAGES = 6;
const CANDIDATES = 20;
const QUERY_WORDS = 200;
// How gently a lower place counts for less, when two rankings are joined.
const RANK_DAMPING = 5;
const ABOUT_ALL = /summar|overview|tl;?dr|key points|main points|r[eé]sum|zusammenfass|总结|摘要|要約|\babout\W*$/gi;
const NO_SUBJECT =
  /^(summar\w*|overview|tl|dr|tldr|key|main|points|documents?|docs?|files?|uploaded|please|give|write|short|brief\w*|tell)$/;

interface Retrieved {
  readonly passages: StoredPassage[];
  /** How many of the first ones answer the prompt. The rest only fill up. */
  readonly matching: number;
}

/** Every document's opening, and then passages spread evenly through each. */
async function overview(store: ScopedStore, sources: readonly Source[], most: number): Promise<number[]> {
  const rounds = Math.ceil(most / sources.length);
  const keys = new Set<number>();
  for (let round = 0; round < rounds; round++) {
    for (const { id, passages } of sources.slice(-most)) {
      const key = await keyOfPassage(store, id, Math.floor((passages * round) / rounds));
      if (key !== undefined) keys.add(key);
    }
  }
  return [...keys].slice(0, most);
}

/** Reciprocal rank fusion. */
function joined(...rankings: (readonly number[])[]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of rankings)
    for (const [place, key] of ranking.entries()) scores.set(key, (scores.get(key) ?? 0) + 1 / (RANK_DAMPING + place));
  return [...scores].sort((a, b) => b[1] - a[1]).map(([key]) => key);
}

/** The passages of some documents that bear on a prompt: by words, and by meaning too where there is a model for that. */
export async function retrieve(
  store: ScopedStore,
  engines: Engines,
  sources: readonly Source[],
  prompt: string,
): Promise<Retrieved> {
  if (sources.length === 0) return { passages: [], matching: 0 };
  const ids = sources.map(({ id }) => id);
  const wantsSummary = prompt.search(ABOUT_ALL) >= 0;
  const words = [...new Set(wordsOf(prompt))].filter(
    (word) => !FUNCTION_WORDS.has(word) && !(wantsSummary && NO_SUBJECT.test(word)),
  );
  const byWords = await rankByWords(store, ids, words.slice(-QUERY_WORDS), CANDIDATES);
  if (wantsSummary && byWords.length === 0) {
    const passages = await passagesWith(store, await overview(store, sources, OVERVIEW_PASSAGES));
    return { passages, matching: passages.length };
  }
  const model = engines.model('embeddings');
  const byMeaning = model
    ? await (await import('./meaning.ts')).rankByMeaning(store, engines.helperFor(model), model, {
        ids,
        prompt,
        first: byWords,
      })
    : [];
  const best = joined(byWords, byMeaning.slice(0, CANDIDATES)).slice(0, PASSAGES);
  const keys = new Set([...best, ...(best.length < PASSAGES ? await overview(store, sources, PASSAGES) : [])]);
  return { passages: await passagesWith(store, [...keys].slice(0, PASSAGES)), matching: best.length };
}
