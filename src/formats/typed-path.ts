import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { typedWords } from '../text/shell-words.ts';

/** The path that someone typed or dropped: as it stands if that exists, else without its quotes and escapes. */
export function typedPath(typed: string): string {
  const text = typed.trim();
  if (existsSync(text)) return text;
  if (/^file:\/\/\/[^%]*(%(?!2f)[\da-f]{2}[^%]*)*$/i.test(text)) return fileURLToPath(text);
  const quotedOrEscaped = /^['"]/.test(text) || (process.platform !== 'win32' && text.includes('\\'));
  return (quotedOrEscaped ? (typedWords(text)[0] ?? '') : text).replace(/^~(?=\/|$)/, homedir);
}

/** A typed path as far as it can be completed, and the names that it could go on with. */
export function completePath(typed: string): { path: string; names: string[] } {
  const path = typedPath(typed);
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const start = path.slice(folder.length);
  try {
    const names = readdirSync(folder || '.')
      .filter((name) => name.startsWith(start) && (start !== '' || !name.startsWith('.')))
      .sort();
    const [first = start, last = start] = [names[0], names.at(-1)];
    let shared = '';
    for (const character of first) {
      if (!last.startsWith(shared + character)) break;
      shared += character;
    }
    const isFolder = names.length === 1 && statSync(join(folder, first)).isDirectory();
    return { path: folder + shared + (isFolder ? '/' : ''), names };
  } catch {
    return { path, names: [] };
  }
}
