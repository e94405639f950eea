import { jsonObjects, ObjectScanner } from './json-records.ts';
import { chunksIn, type Reading, sourceName } from './source.ts';
import { peek, textPieces } from './text-stream.ts';

type Found = { line: number; value: object };

export async function* objectsIn(pieces: AsyncIterable<string>, source: string): AsyncGenerator<Found> {
  const { first, all } = await peek(pieces, ({ length }) => length > 1);
  if (first.length === 1) return yield* jsonObjects(first[0] ?? '', source);
  const scanner = new ObjectScanner(source);
  for await (const piece of all) yield* scanner.take(piece);
  scanner.end();
}

/** The objects in a JSON or JSON Lines file of any size. */
export const eachJsonObject = (path: string, reading: Reading): AsyncGenerator<Found> =>
  objectsIn(textPieces(chunksIn(path, reading), sourceName(path)), sourceName(path));
