let segmenter: Intl.Segmenter | undefined;

// Node's segmenter copies its whole input for every segment, so long text goes through in pieces.
const PIECE = 256;

const PLAIN = /^[\x20-\x7e]*$/;

/** The characters of a text as a reader counts them. */
export function* graphemes(text: string): Generator<string> {
  let at = 0;
  while (at < text.length) {
    const splitsPair = (text.codePointAt(at + PIECE - 1) ?? 0) > 0xffff;
    const piece = text.slice(at, at + PIECE + (splitsPair ? 1 : 0));
    const parts = PLAIN.test(piece) ? [...piece] : segment(piece);
    // The last one may go on in the next piece.
    if (at + piece.length < text.length && parts.length > 1) parts.pop();
    for (const part of parts) {
      at += part.length;
      yield part;
    }
  }
}

function segment(piece: string): string[] {
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(piece), (part) => part.segment);
}
