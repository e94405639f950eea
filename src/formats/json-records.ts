import { messageOf } from '../text/input-error.ts';
import { columnName, type FileRecord, lineError } from './record.ts';

/** The text of each outermost object with its first line: JSON Lines, an array of objects, or objects over several lines. */
function* objectsIn(text: string, source: string): Generator<{ line: number; json: string }> {
  let line = 1;
  let depth = 0;
  let inString = false;
  let start = { line, at: 0 };
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    const breaksLine = character === '\n' || (character === '\r' && text[at + 1] !== '\n');
    if (inString) {
      if (breaksLine) throw lineError(source, line, 'a string is not closed. In JSON, write a line break as \\n.');
      if (character === '\\') at++;
      inString = character !== '"';
    } else if (breaksLine) line++;
    else if (character === '{') {
      if (depth++ === 0) start = { line, at };
    } else if (depth > 0) {
      inString = character === '"';
      if (character === '}' && --depth === 0) yield { line: start.line, json: text.slice(start.at, at + 1) };
    } else if (!/[\s,[\]]/.test(character))
      throw lineError(source, line, 'expected a JSON object, such as {"prompt": "..."}.');
  }
  if (depth > 0) throw lineError(source, start.line, 'the object is not closed.');
}

export function jsonRecords(text: string, source: string): FileRecord[] {
  return Array.from(objectsIn(text, source), ({ line, json }) => {
    try {
      return {
        line,
        values: new Map(Object.entries(JSON.parse(json)).map(([key, value]) => [columnName(key), value])),
      };
    } catch (error) {
      throw lineError(source, line, `not valid JSON (${messageOf(error).replace(/ in JSON at position.*/s, '')}).`);
    }
  });
}
