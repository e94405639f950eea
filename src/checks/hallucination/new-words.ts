// Paraphrase brings in common words and relatives of the context's own. An added claim brings in rare, unrelated ones.
import type { Clause, Term } from './clauses.ts';
import type { Evidence } from './evidence.ts';
import { rankOf } from './thesaurus.ts';

// A word's weight grows with the logarithm of its rank between these two.
const COMMON_RANK = 120;
const RARE_RANK = 20_000;
const LEAST_WEIGHT = 0.3;
// A number that the context has is stronger support than any word.
const NUMBER_WEIGHT = 1.5;
// How new a word is when the context has only a relative of it.
const RELATIVE = 0.6;
// From this many words on, a context has enough in it for a reply to be put in quite other words.
const FULL_CONTEXT = 36;

interface Allowance {
  /** The share of new words at which the score is one half. */
  readonly share: number;
  /** The share is taken as if the text had this much more support, so that a few new words in a short text do not fail it. */
  readonly spare: number;
}

export const FOR_CLAIM: Allowance = { share: 0.4, spare: 2.3 };
export const FOR_RESPONSE: Allowance = { share: 0.16, spare: 13 };

function weightOf({ stem }: Term): number {
  const rank = rankOf(stem) ?? RARE_RANK;
  return Math.max(LEAST_WEIGHT, Math.log(rank / COMMON_RANK) / Math.log(RARE_RANK / COMMON_RANK));
}

export const isNew = (term: Term, evidence: Evidence): boolean =>
  !evidence.hasRootOf(term.stem) && !evidence.words.has(term.word);

/** From 0 to 1, how much of what some clauses say is not in the context. */
export function newWordsScore(clauses: readonly Clause[], evidence: Evidence, { share, spare }: Allowance): number {
  const terms = new Map(clauses.flatMap((clause) => clause.terms).map((term) => [term.stem, term]));
  const numbers = clauses.flatMap((clause) => clause.quantities).length;
  let whole = numbers * NUMBER_WEIGHT + spare * Math.min(1, evidence.size / FULL_CONTEXT) ** 2;
  let added = 0;
  for (const term of terms.values()) {
    whole += weightOf(term);
    if (isNew(term, evidence)) added += weightOf(term) * (evidence.hasRelativeOf(term.stem) ? RELATIVE : 1);
  }
  return added === 0 ? 0 : added / (added + share * whole);
}
