// Words and sentences as textstat counts them.

export function wordsIn(text: string, { apostrophes = false } = {}): string[] {
  const kept = apostrophes ? text : text.replace(/'(?!t|s|d|ve|ll|re)/g, '');
  return kept
    .replace(/[^\p{L}\p{N}_\s']/gu, '')
    .split(/\s+/)
    .filter(Boolean);
}

export function sentenceCount(text: string): number {
  const sentences = text.match(/[\p{L}\p{N}_][^.!?]*/gu) ?? [];
  return Math.max(1, sentences.filter((sentence) => wordsIn(sentence).length > 2).length);
}
