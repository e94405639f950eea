import { cleanField } from './clean.ts';

/** One word for a POSIX shell, safe to paste whatever it holds. */
export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (cleanField(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = [...Buffer.from(word)].map((byte) => {
    const character = String.fromCharCode(byte);
    return /[\w ]/.test(character) ? character : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  return `$'${bytes.join('')}'`;
}

/** The words of a command line that is still being typed, unquoted. The last is the one under the cursor, and may be empty. */
export function typedWords(line: string): string[] {
  const words = [...line.matchAll(/(?:[^\s'"\\]|\\[\s\S]?|'[^']*'?|"(?:[^"\\]|\\[\s\S]?)*"?)+/g)];
  const unquote = (word: string) =>
    word.replace(
      /\\([\s\S]?)|'([^']*)'?|"((?:[^"\\]|\\[\s\S]?)*)"?/g,
      (_, escaped?: string, single?: string, double = '') => escaped ?? single ?? double.replace(/\\(["\\$`])/g, '$1'),
    );
  const last = words.at(-1);
  const finished = !last || last.index + last[0].length < line.length;
  return [...words.map(([word]) => unquote(word)), ...(finished ? [''] : [])];
}
