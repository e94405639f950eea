export const UUID = /^[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/i;

const SHORT_LENGTH = 8;

/** The random end of an id: the start of a time-ordered UUID is the same for hours. */
export function shortId(id: string): string {
  return id.slice(-SHORT_LENGTH);
}

export function isShortId(text: string): boolean {
  return text.length === SHORT_LENGTH && /^[\da-f]+$/i.test(text);
}
