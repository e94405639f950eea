interface Window {
  readonly text: string;
  /** Where it starts in the whole text. */
  readonly start: number;
}

const BREAKS = [/\n\s*/g, /[.!?;。！？]\s+|[。！？]/g, /\s+/g];

/** The best place to cut in the last half of a stretch: after a line, a sentence or a word, and never inside a character. */
function cutIn(text: string, from: number, to: number): number {
  const half = from + Math.ceil((to - from) / 2);
  for (const pattern of BREAKS) {
    const last = [...text.slice(half, to).matchAll(pattern)].at(-1);
    if (last) return half + last.index + last[0].length;
  }
  return /[\uDC00-\uDFFF]/.test(text.charAt(to)) ? to - 1 : to;
}

/** Pieces of at most `size` that cover the whole text. Each repeats up to `overlap` of the one before, a quarter at most. */
export function windowsOf(text: string, size: number, overlap = 0): Window[] {
  const windows: Window[] = [];
  const repeated = Math.min(overlap, Math.floor(size / 4));
  let start = 0;
  while (text.length - start > size) {
    const end = cutIn(text, start, start + size);
    windows.push({ text: text.slice(start, end), start });
    start = repeated > 1 ? cutIn(text, end - repeated, end - (repeated >> 1)) : end;
  }
  return [...windows, { text: text.slice(start), start }];
}
