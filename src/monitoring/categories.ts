import { categoryKey } from '../api/monitoring/model-values.ts';

// Programs spell one category in several ways, such as True and true, or 10 and 10.0. Rows keep their spelling.

/** Gives for each spelling the first of these that means the same. */
export function commonSpelling(texts: Iterable<string>): (text: string) => string {
  const first = new Map<string, string>();
  for (const text of texts) if (!first.has(categoryKey(text))) first.set(categoryKey(text), text);
  return (text) => first.get(categoryKey(text)) ?? text;
}

export function mergedCounts(counts: ReadonlyMap<string, number>, spelling = categoryKey): Map<string, number> {
  const merged = new Map<string, number>();
  for (const [text, count] of counts) merged.set(spelling(text), (merged.get(spelling(text)) ?? 0) + count);
  return merged;
}
