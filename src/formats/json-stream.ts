import { TextDecoder } from 'node:util';
import { InputError } from '../text/input-error.ts';
import { decodeText } from './decode.ts';
import { jsonObjects, ObjectScanner } from './json-records.ts';
import { unfenced } from './records.ts';
import { chunksIn, type Reading, sourceName } from './source.ts';

const WHOLE_BYTES = 8 * 2 ** 20;

/** The objects in a JSON or JSON Lines file of any size. A small one may be saved in any way; a large one is Unicode. */
export async function* eachJsonObject(path: string, reading: Reading): AsyncGenerator<{ line: number; value: object }> {
  const source = sourceName(path);
  const scanner = new ObjectScanner(source);
  const head: Buffer[] = [];
  let size = 0;
  let decoder: TextDecoder | undefined;
  const decode = (bytes?: Buffer) => {
    try {
      return decoder?.decode(bytes, { stream: bytes !== undefined }) ?? '';
    } catch {
      throw new InputError(`${source} is not valid ${decoder?.encoding.toUpperCase()}.`);
    }
  };
  for await (const chunk of chunksIn(path, reading)) {
    head.push(chunk);
    size += chunk.length;
    if (size <= WHOLE_BYTES) continue;
    const bytes = Buffer.concat(head.splice(0));
    decoder ??= new TextDecoder(bytes.readUInt16BE(0) === 0xfffe ? 'utf-16le' : 'utf-8', { fatal: true });
    yield* scanner.take(decode(bytes));
  }
  if (decoder) {
    yield* scanner.take(decode());
    scanner.end();
  } else yield* jsonObjects(unfenced(await decodeText(Buffer.concat(head), source)), source);
}
